package signal

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/cases"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A monitor gives the cases of one process to a watch for each signal. A case that an
// export has cut short is never seen to be over, and so gives no value.
type monitor struct {
	detector *detector
	signals  []Signal

	*cases.Tracker
	watches []*watch
	// Of the latest record.
	found []drift.Detection
	err   error
}

// Start implements [detectors.Live].
func (m *monitor) Start(header *eventlog.Log) (detectors.Monitor, error) {
	for _, signal := range m.signals {
		value, err := signal.reader(header)
		if err != nil {
			return nil, err
		}
		w := &watch{detector: m.detector, signal: signal, value: value}
		w.restart(0)
		m.watches = append(m.watches, w)
	}
	m.Tracker = cases.NewTracker(header)
	m.Begin = func(c *cases.Case) { m.read(c, true) }
	m.Event = func(*cases.Case) {}
	m.End = func(c *cases.Case) { m.read(c, false) }
	return m, nil
}

// Take implements [detectors.Monitor].
func (m *monitor) Take(r *eventlog.Record) ([]drift.Detection, error) {
	m.found = nil
	m.Tracker.Take(r)
	return m.found, m.err
}

// readColumn is [detectors.Replay] for a plain column of numbers, whose cases need
// not be put together.
func (m *monitor) readColumn(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	if _, err := m.Start(log.Header()); err != nil {
		return detectors.Result{}, err
	}
	w := m.watches[0]
	column := log.CaseAttributes[slices.IndexFunc(log.CaseAttributes, w.signal.isOf)].Values
	for i := 0; i < len(column) && (i%remembered != 0 || ctx.Err() == nil); i++ {
		if alarm, err := w.take(i, column[i]); err != nil {
			return detectors.Result{}, err
		} else if alarm {
			d := w.detection()
			d.Alarm = i + 1
			m.found = append(m.found, d)
		}
	}
	result := m.Result()
	result.Detections = m.found
	return result, ctx.Err()
}

// read gives a case to the watches that take it as it arrives, or to the others. After
// an alarm the rest start afresh, so that a change to several signals is reported once.
func (m *monitor) read(c *cases.Case, arrives bool) {
	var alarmed *watch
	for _, w := range m.watches {
		if arrives != (w.signal.Kind == InterArrival && m.Timed) || m.err != nil {
			continue
		}
		var alarm bool
		if alarm, m.err = w.read(&c.Case); alarm && alarmed == nil {
			alarmed = w
		}
	}
	if alarmed == nil {
		return
	}
	if d := alarmed.detection(); !m.isOpening(d.Position) {
		_, began := m.Dates(d.Position)
		d.Alarm, d.Time = m.Begun, began.UTC()
		m.found = append(m.found, d)
	}
	for _, w := range m.watches {
		// An old predictor would catch up slowly, and that would look like a second change.
		if w != alarmed || w.signal.Kind == PredictionError {
			w.restart(c.Index + 1)
		}
	}
}

// isOpening reports whether a change may be the last of the cases that an export's
// period began in.
func (m *monitor) isOpening(position int) bool {
	return m.Timed && position < m.Position(m.Opened+m.Ages.Longest(adjust.Rare))
}

// Result implements [detectors.Monitor].
func (m *monitor) Result() (result detectors.Result) {
	for _, w := range m.watches {
		result.Curves = append(result.Curves, w.curve.of(w.signal))
		result.NearMisses = append(result.NearMisses, w.curve.nearMisses()...)
	}
	return result
}
