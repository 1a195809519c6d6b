package signal

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/eventlog"
)

// auto leaves the signals to the method and the log.
const auto Kind = "auto"

// What auto watches on a log with times.
var (
	// overview covers how long cases take, how often they come and what happens in them.
	overview = []Kind{CycleTime, InterArrival, PredictionError}
	// errorRate is for the methods that take only values from 0 to 1.
	errorRate = []Kind{PredictionError}
)

// A starter makes a method's stream detector, for values of that origin.
type starter func(origin) (stream.Detector, error)

// must is for settings that [detector.Validate] has accepted.
func (start starter) must(from origin) stream.Detector {
	d, err := start(from)
	if err != nil {
		panic(err)
	}
	return d
}

// A detector runs a stream detector over each of its signals.
type detector struct {
	signal Signal
	usual  []Kind
	start  starter
	// warmup returns how many values come before the first that is tested.
	warmup func() int
}

func newDetector(p *detectors.Params, usual []Kind) *detector {
	d := &detector{signal: Signal{Kind: auto}, usual: usual}
	detectors.Choice(p, &d.signal.Kind, "signal", "what to watch; on a log with times, auto is "+strings.Join(namesOf(usual), " and "),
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
		likely.Kind = d.usual[0]
	}
	_, err := d.start(queued)
	return cmp.Or(likely.validate(), err)
}

// signalsFor settles auto. It looks no further than the first case that has
// events, so that a prefix of the log gets the same signals.
func (d *detector) signalsFor(log *eventlog.Log) ([]Signal, error) {
	if d.signal.Kind != auto {
		return []Signal{d.signal}, nil
	}
	for c := range log.Len() {
		switch {
		case log.Finished(c) != eventlog.NoTime:
			return signalsOf(d.usual), nil
		case len(log.Trace(c)) > 0:
			return signalsOf(errorRate), nil
		}
	}
	switch names := numericNames(log.CaseAttributes); len(names) {
	case 0:
		return signalsOf(errorRate), nil
	case 1:
		return []Signal{{Kind: Attribute, Attribute: names[0]}}, nil
	default:
		return nil, fmt.Errorf("there are several columns of numbers (%s); pick one with attribute=NAME", strings.Join(names, ", "))
	}
}

func signalsOf(kinds []Kind) []Signal {
	signals := make([]Signal, len(kinds))
	for i, kind := range kinds {
		signals[i].Kind = kind
	}
	return signals
}

// Detect implements [detectors.Detector].
func (d *detector) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	signals, err := d.signalsFor(log)
	if err != nil || log.Len() == 0 {
		return detectors.TooShort(0, d.warmup()+1), err
	}
	for _, signal := range signals {
		if err := signal.checkFits(log); err != nil {
			return detectors.Result{}, err
		}
	}
	m := &monitor{detector: d, signals: signals}
	var result detectors.Result
	if log.Events() == 0 && slices.ContainsFunc(log.CaseAttributes, signals[0].isOf) {
		result, err = m.readColumn(ctx, log)
	} else {
		result, err = detectors.Replay(ctx, m, log)
	}
	if err != nil {
		return detectors.Result{}, err
	}
	fullest := slices.MaxFunc(m.watches, func(a, b *watch) int { return a.count - b.count })
	if fullest.count <= d.warmup() {
		return detectors.TooShort(fullest.count, d.warmup()+1), nil
	}
	return result.Needing(fullest.firstTested, 0, log.Len()), nil
}

// Start implements [detectors.Live], for a process with times.
func (d *detector) Start(header *eventlog.Log) (detectors.Monitor, error) {
	m := &monitor{detector: d, signals: []Signal{d.signal}}
	if d.signal.Kind == auto {
		m.signals = signalsOf(d.usual)
	}
	return m.Start(header)
}
