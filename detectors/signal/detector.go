package signal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// auto leaves the kind of signal to the method and the log.
const auto Kind = "auto"

// A detector runs a stream detector over a signal.
type detector struct {
	signal Signal
	// usual is the method's signal for a log with times.
	usual Kind
	// start makes the stream detector, for a signal of this kind.
	start func(Kind) (stream.Detector, error)
}

func newDetector(p *detectors.Params, usual Kind) *detector {
	d := &detector{signal: Signal{Kind: auto}, usual: usual}
	detectors.Choice(p, &d.signal.Kind, "signal", "what to watch; auto is "+string(usual)+", or the values of a plain column",
		append([]Kind{auto}, kinds...)...)
	p.String(&d.signal.Activity, "activity", "the activity that the signal is about")
	p.String(&d.signal.Attribute, "attribute", "the numeric attribute to watch")
	return d
}

// Validate reports settings that no log could satisfy.
func (d *detector) Validate() error {
	if d.signal.Kind == auto && d.signal.Attribute != "" {
		d.signal.Kind = Attribute
	}
	likely := d.signal
	if likely.Kind == auto {
		likely.Kind = d.usual
	}
	_, err := d.start(likely.Kind)
	return cmp.Or(likely.validate(), err)
}

// signalFor settles auto. It looks no further than the first case that has
// events, so that a prefix of the log gets the same signal.
func (d *detector) signalFor(log *eventlog.Log) (Signal, error) {
	if d.signal.Kind != auto {
		return d.signal, nil
	}
	for c := range log.Len() {
		switch {
		case log.Finished(c) != eventlog.NoTime:
			return Signal{Kind: d.usual}, nil
		case len(log.Trace(c)) > 0:
			return Signal{Kind: PredictionError}, nil
		}
	}
	switch names := numericNames(log.CaseAttributes); len(names) {
	case 0:
		return Signal{Kind: PredictionError}, nil
	case 1:
		return Signal{Kind: Attribute, Attribute: names[0]}, nil
	default:
		return Signal{}, fmt.Errorf("there are several columns of numbers (%s); pick one with attribute=NAME", strings.Join(names, ", "))
	}
}

// Detect implements [detectors.Detector].
func (d *detector) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	signal, err := d.signalFor(log)
	if err != nil || log.Len() == 0 {
		return detectors.Result{}, err
	}
	w := watch{log: log, signal: signal, start: d.start, cases: make([]int, 0, log.Len()), values: make([]float64, 0, log.Len())}
	if err := w.restart(); err != nil {
		return detectors.Result{}, err
	}
	for c := range log.Len() {
		if c%1024 == 0 && ctx.Err() != nil {
			return detectors.Result{}, ctx.Err()
		}
		if err := w.read(c); err != nil {
			return detectors.Result{}, err
		}
	}
	return detectors.Result{Detections: w.found, Curves: []detectors.Curve{signal.curve(w.cases, w.values)}}, nil
}

// A watch is one pass over a log.
type watch struct {
	log    *eventlog.Log
	signal Signal
	start  func(Kind) (stream.Detector, error)

	stream stream.Detector
	value  reader
	add    func(x float64) (alarm bool, err error)
	// The cases that have a value, and those values. The stream detector began at
	// index first of them, and the latest change was at index changed.
	cases          []int
	values         []float64
	first, changed int
	found          []drift.Detection
}

// restart begins with a new stream detector and a new reader.
func (w *watch) restart() (err error) {
	if w.stream, err = w.start(w.signal.Kind); err != nil {
		return err
	}
	w.first, w.add = len(w.values), w.stream.Add
	if k, ok := w.stream.(*stream.Klinkenberg); ok && w.signal.Kind == PredictionError {
		// Precision and recall need the whole outcome, not just its error.
		p := newPredictor(w.log)
		w.value, w.add = p.testThenTrain, func(float64) (bool, error) { return k.AddOutcome(p.outcome) }
		return nil
	}
	w.value, err = w.signal.reader(w.log)
	return err
}

func (w *watch) read(c int) error {
	x := w.value(c)
	if math.IsNaN(x) {
		return nil
	}
	alarm, err := w.add(x)
	if errors.Is(err, stream.ErrNotShare) {
		err = fmt.Errorf("%w; for other values use adwin, cusum, page-hinkley or kifer", err)
	}
	if err != nil {
		return fmt.Errorf("case %d: %s is %g: %w", c+1, w.signal, x, err)
	}
	w.cases, w.values = append(w.cases, c), append(w.values, x)
	if !alarm {
		return nil
	}
	change := w.first + w.stream.Position()
	w.found = append(w.found, drift.Detection{
		Position: w.cases[change], Alarm: c + 1, Perspective: w.signal.Kind.perspective(),
		Causes: []drift.Cause{w.signal.cause(w.values[min(w.changed, change):change], w.values[change:])},
	})
	w.changed = change
	if w.signal.Kind == PredictionError {
		// The old predictor would catch up slowly, and that would look like a second change.
		w.changed = len(w.values)
		return w.restart()
	}
	return nil
}
