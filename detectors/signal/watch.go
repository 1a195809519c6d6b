package signal

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/drift"
)

// remembered is how many values a watch keeps, at least, to place and explain a change.
const remembered = 1 << 16

// A watch feeds one signal of a process to a stream detector.
type watch struct {
	detector *detector
	signal   Signal
	value    reader
	curve    curve
	// count is of all values, and firstTested the case that ended the warm-up.
	count, firstTested int

	// The latest cases that have a value, those values, and their cycle times. The stream
	// detector began at index first of them, and the latest change was at index changed.
	cases          []int
	values, cycles []float64
	first, changed int
	// from is the first case that the stream detector takes.
	from   int
	stream stream.Detector
	// Congestion changes which of two parallel branches ends first, and so makes a
	// predictor's errors dependent, but only in a log that has any. So they also have a
	// detector for independent values, until that alarms after congested cases.
	predictor *predictor
	quick     stream.Detector
	position  int
	cycle     float64 // of the latest case
}

// restart forgets the values so far, and what a predictor has learnt, before case next.
func (w *watch) restart(next int) {
	w.first, w.changed, w.from = len(w.values), len(w.values), max(w.from, next)
	start := w.detector.start
	if w.signal.Kind != PredictionError {
		w.stream = start.must(w.signal.Kind.origin())
		return
	}
	w.predictor = newPredictor()
	w.value, w.quick, w.stream = w.predictor.testThenTrain, start.must(independent), start.must(queued)
}

// read takes a case, and reports whether it raises an alarm.
func (w *watch) read(c *features.Case) (alarm bool, err error) {
	if c.Index < w.from {
		return false, nil
	}
	if w.predictor != nil {
		w.cycle = cycleTime(c)
	}
	return w.take(c.Index, w.value(c))
}

// take is read for the value of a case, or NaN.
func (w *watch) take(index int, x float64) (alarm bool, err error) {
	if math.IsNaN(x) {
		return false, nil
	}
	if len(w.values) == 2*remembered {
		w.cases, w.values, w.cycles = newer(w.cases), newer(w.values), newer(w.cycles)
		w.first, w.changed = w.first-remembered, max(w.changed-remembered, 0)
	}
	w.cases, w.values, w.cycles = append(w.cases, index), append(w.values, x), append(w.cycles, w.cycle)
	if w.count++; w.count == w.detector.warmup()+1 {
		w.firstTested = index
	}
	w.curve.add(index, x, cmp.Or(w.quick, w.stream))
	if w.quick != nil {
		if alarm, _ = w.add(w.quick, x); alarm && !w.wasCongested() { // shares are never refused
			return true, nil
		} else if alarm {
			w.quick = nil
		}
	}
	if alarm, err = w.add(w.stream, x); err == nil {
		return alarm, nil
	}
	if errors.Is(err, stream.ErrNotShare) {
		err = fmt.Errorf("%w; for other values use adwin, cusum, page-hinkley or kifer", err)
	}
	return false, fmt.Errorf("case %d: %s is %g: %w", index+1, w.signal, x, err)
}

func newer[T any](all []T) []T { return all[:copy(all, all[remembered:])] }

func (w *watch) add(d stream.Detector, x float64) (alarm bool, err error) {
	if k, ok := d.(*stream.Klinkenberg); ok && w.predictor != nil {
		alarm, err = k.AddOutcome(w.predictor.outcome) // precision and recall need more than the error
	} else {
		alarm, err = d.Add(x)
	}
	if alarm {
		w.position = max(w.first+d.Position(), 1)
	}
	return alarm, err
}

// congestion is how many cases before a change show whether they were slow together.
// In more of them, the slightest queue would.
const congestion = 256

func (w *watch) wasCongested() bool {
	return adjust.HasMemory(w.cycles[min(max(w.first, w.position-congestion, 0), w.position):w.position])
}

// detection describes the alarm that the latest case raised, and notes its change.
func (w *watch) detection() drift.Detection {
	cause := w.signal.cause(w.values[min(w.changed, w.position-1):w.position], w.values[w.position:])
	w.changed = w.position
	return drift.Detection{Position: w.cases[w.position], Perspective: w.signal.Kind.perspective(), Causes: []drift.Cause{cause}}
}
