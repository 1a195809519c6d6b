package signal

import (
	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/eventlog"
)

// An origin is what is known of how a signal's values depend on each other. A
// queue's first spell of congestion comes before a stream detector could have
// measured that, so it has to be told.
type origin int

const (
	independent origin = iota
	queued             // neighbouring cases wait together
	unknown            // an attribute or a plain column may be either
)

func (k Kind) origin() origin {
	switch k {
	case CycleTime, Waiting, Sojourn:
		return queued
	case Attribute:
		return unknown
	}
	return independent
}

// An errorWatch is the stream detector for a predictor's errors. Congestion
// changes which of two parallel branches ends first, and so makes errors
// dependent, but only in a log that has any. So it runs a detector for each
// origin, and drops the quick one if that alarms after congested cases.
type errorWatch struct {
	predictor   *predictor
	quick, wary stream.Detector
	first       int // the predictor's first case
	position    int
}

func (w *errorWatch) Add(x float64) (alarm bool, err error) {
	if w.quick != nil && w.alarms(w.quick, x) {
		if !congested(w.predictor.log, w.first, w.first+w.position) {
			return true, nil
		}
		w.quick = nil
	}
	return w.alarms(w.wary, x), nil
}

func (w *errorWatch) Position() int { return w.position }

func (w *errorWatch) alarms(d stream.Detector, x float64) (alarm bool) {
	// Shares and counts are never refused.
	if k, ok := d.(*stream.Klinkenberg); ok {
		alarm, _ = k.AddOutcome(w.predictor.outcome) // precision and recall need more than the error
	} else {
		alarm, _ = d.Add(x)
	}
	w.position = d.Position()
	return alarm
}

// congestedCorrelation is the correlation of successive cycle times that shows a queue.
const congestedCorrelation = 0.15

// congested reports whether the cases [from, to) are slow together.
func congested(log *eventlog.Log, from, to int) bool {
	var cycles []float64
	for c := from; c < to; c++ {
		if cycle := cycleTime(log, c); cycle >= 0 { // and so not NaN
			cycles = append(cycles, cycle)
		}
	}
	return len(cycles) > 2 && stat.Correlation(cycles[1:], cycles[:len(cycles)-1], nil) > congestedCorrelation
}
