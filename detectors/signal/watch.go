package signal

import (
	"errors"
	"fmt"
	"math"

	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A watch feeds one signal of a log to a stream detector.
type watch struct {
	log    *eventlog.Log
	signal Signal
	start  starter

	value  reader
	stream stream.Detector
	// The cases that have a value, and those values. The stream detector began at
	// index first of them, and the latest change was at index changed.
	cases          []int
	values         []float64
	first, changed int
}

func newWatch(log *eventlog.Log, signal Signal, start starter) (*watch, error) {
	value, err := signal.reader(log)
	if err != nil {
		return nil, err
	}
	w := &watch{log: log, signal: signal, start: start, value: value, cases: make([]int, 0, log.Len()), values: make([]float64, 0, log.Len())}
	w.restart(0)
	return w, nil
}

// restart forgets the values so far, and what a predictor has learnt, before case next.
func (w *watch) restart(next int) {
	w.first, w.changed = len(w.values), len(w.values)
	if w.signal.Kind != PredictionError {
		w.stream = w.start.must(w.signal.Kind.origin())
		return
	}
	p := newPredictor(w.log)
	w.value = p.testThenTrain
	w.stream = &errorWatch{predictor: p, first: next, quick: w.start.must(independent), wary: w.start.must(queued)}
}

// read takes case c, and reports whether it raises an alarm.
func (w *watch) read(c int) (alarm bool, err error) {
	x := w.value(c)
	if math.IsNaN(x) {
		return false, nil
	}
	w.cases, w.values = append(w.cases, c), append(w.values, x)
	if alarm, err = w.stream.Add(x); err == nil {
		return alarm, nil
	}
	if errors.Is(err, stream.ErrNotShare) {
		err = fmt.Errorf("%w; for other values use adwin, cusum, page-hinkley or kifer", err)
	}
	return false, fmt.Errorf("case %d: %s is %g: %w", c+1, w.signal, x, err)
}

// detection describes the alarm that the latest case raised, and notes its change.
func (w *watch) detection() drift.Detection {
	change := w.first + w.stream.Position()
	cause := w.signal.cause(w.values[min(w.changed, change):change], w.values[change:])
	w.changed = change
	return drift.Detection{
		Position: w.cases[change], Alarm: w.cases[len(w.cases)-1] + 1,
		Perspective: w.signal.Kind.perspective(), Causes: []drift.Cause{cause},
	}
}
