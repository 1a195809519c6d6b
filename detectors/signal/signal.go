// Package signal puts the detectors of package stream to work on event logs. A
// [Signal] gives one number for each case, and a stream detector watches those.
//
// It registers adwin, cusum, page-hinkley, spc, kifer and klinkenberg. They are
// online: neither a case's value nor its scale depends on a later case.
package signal

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A Kind is what a signal measures. Times are in seconds.
type Kind string

// The kinds of signal.
const (
	CycleTime       Kind = "cycle-time"       // from a case's first moment to its last
	InterArrival    Kind = "inter-arrival"    // since the case before began
	Service         Kind = "service"          // see [eventlog.Log.Service]
	Waiting         Kind = "waiting"          // see [eventlog.Log.Waiting]
	Sojourn         Kind = "sojourn"          // see [eventlog.Log.Sojourn]
	Presence        Kind = "presence"         // 1 if the case has the activity, else 0
	Length          Kind = "length"           // the number of events
	Attribute       Kind = "attribute"        // a numeric attribute of the case, or of its events
	PredictionError Kind = "prediction-error" // the share of next activities that were guessed wrong
)

var kinds = []Kind{CycleTime, InterArrival, Service, Waiting, Sojourn, Presence, Length, Attribute, PredictionError}

func namesOf(kinds []Kind) (names []string) {
	for _, kind := range kinds {
		names = append(names, string(kind))
	}
	return names
}

// A Signal says what to measure in each case. What is measured on events is
// averaged over those of the case.
type Signal struct {
	Kind Kind
	// Activity is the one that Presence looks for. For Service, Waiting, Sojourn
	// and an attribute of events it picks the events; if it is empty, all count.
	Activity string
	// Attribute names the attribute, for that kind.
	Attribute string
}

// Values returns the signal for each case, with NaN where a case has none. It is
// an error if the log cannot have the signal at all.
func (s Signal) Values(log *eventlog.Log) ([]float64, error) {
	value, err := s.reader(log)
	if err != nil {
		return nil, err
	}
	values := make([]float64, log.Len())
	for c := range values {
		values[c] = value(c)
	}
	return values, nil
}

func (s Signal) validate() error {
	switch {
	case !slices.Contains(kinds, s.Kind):
		return suggest.Unknown("signal", string(s.Kind), namesOf(kinds))
	case s.Kind == Presence && s.Activity == "":
		return errors.New("signal=presence needs an activity; add activity=NAME")
	case s.Kind == Attribute && s.Attribute == "":
		return errors.New("signal=attribute needs an attribute; add attribute=NAME")
	case s.Kind != Attribute && s.Attribute != "":
		return fmt.Errorf("signal=%s takes no attribute; remove one of the two", s.Kind)
	case s.Activity != "" && !slices.Contains([]Kind{Service, Waiting, Sojourn, Presence, Attribute}, s.Kind):
		return errors.New("an activity goes with signal=service, waiting, sojourn or presence; set one of those")
	}
	return nil
}

func (k Kind) isTime() bool { return k == InterArrival || k == Service || k.origin() == queued }

// A reader returns the signal of case c. It is called for each case in turn.
type reader func(c int) float64

func (s Signal) reader(log *eventlog.Log) (reader, error) {
	if err := cmp.Or(s.validate(), s.checkFits(log)); err != nil {
		return nil, err
	}
	activity, known := log.Activities.Code(s.Activity)
	if s.Activity != "" && !known {
		return nil, suggest.Unknown("activity", s.Activity, log.Activities.All())
	}
	events := eventMeans{log, func(e int) bool { return s.Activity == "" || log.Activity[e] == activity }}
	switch s.Kind {
	case CycleTime:
		return func(c int) float64 { return cycleTime(log, c) }, nil
	case InterArrival:
		return interArrivals(log), nil
	case Service:
		return events.of(func(_, e int) float64 { return log.Service(e) }), nil
	case Waiting:
		return events.of(log.Waiting), nil
	case Sojourn:
		return events.of(log.Sojourn), nil
	case Presence:
		return presence(log, activity), nil
	case Length:
		return func(c int) float64 { return float64(len(log.Trace(c))) }, nil
	case Attribute:
		return s.attribute(log, events)
	}
	return newPredictor(log).testThenTrain, nil
}

func (s Signal) checkFits(log *eventlog.Log) error {
	switch {
	case s.Kind != Attribute && log.Len() > 0 && log.Events() == 0:
		return fmt.Errorf("signal=%s needs events, and the input has none; for a column of numbers leave the signal out", s.Kind)
	case s.Kind.isTime() && !log.HasTimes():
		return fmt.Errorf("signal=%s needs times, and the log has none; try signal=length or signal=prediction-error", s.Kind)
	case (s.Kind == Service || s.Kind == Waiting) && !log.HasStarts():
		return fmt.Errorf("signal=%s needs start times, and the log has none; try signal=sojourn", s.Kind)
	}
	return nil
}

func cycleTime(log *eventlog.Log, c int) float64 { return log.Finished(c).Since(log.Began(c)) }

func interArrivals(log *eventlog.Log) reader {
	previous := eventlog.NoTime
	return func(c int) float64 {
		began := log.Began(c)
		gap := began.Since(previous)
		previous = began
		return gap
	}
}

func presence(log *eventlog.Log, activity int32) reader {
	return func(c int) float64 {
		if slices.Contains(log.Trace(c), activity) {
			return 1
		}
		return 0
	}
}

func (s Signal) attribute(log *eventlog.Log, events eventMeans) (reader, error) {
	named := func(a eventlog.Attribute) bool { return a.Name == s.Attribute && isNumeric(a) }
	if i := slices.IndexFunc(log.CaseAttributes, named); i >= 0 {
		if s.Activity != "" {
			return nil, fmt.Errorf("%q is an attribute of whole cases; remove the activity", s.Attribute)
		}
		return func(c int) float64 { return log.CaseAttributes[i].Values[c] }, nil
	}
	if i := slices.IndexFunc(log.EventAttributes, named); i >= 0 {
		return events.of(func(_, e int) float64 { return log.EventAttributes[i].Values[e] }), nil
	}
	return nil, suggest.Unknown("numeric attribute", s.Attribute, numericNames(slices.Concat(log.CaseAttributes, log.EventAttributes)))
}

func isNumeric(a eventlog.Attribute) bool { return a.Kind != eventlog.Text && a.Kind != eventlog.Date }

func numericNames(attributes []eventlog.Attribute) (names []string) {
	for _, a := range attributes {
		if isNumeric(a) {
			names = append(names, a.Name)
		}
	}
	return names
}

// eventMeans averages a measure over the picked events of each case.
type eventMeans struct {
	log    *eventlog.Log
	picked func(e int) bool
}

func (m eventMeans) of(measure func(c, e int) float64) reader {
	return func(c int) float64 {
		var values mean
		for e, to := m.log.Span(c); e < to; e++ {
			if m.picked(e) {
				values.add(measure(c, e))
			}
		}
		return values.value()
	}
}

// A mean leaves out NaN, and is NaN if nothing else was added.
type mean struct{ sum, n float64 }

func (m *mean) add(x float64) {
	if !math.IsNaN(x) {
		m.sum += x
		m.n++
	}
}

func (m *mean) value() float64 { return m.sum / m.n }
