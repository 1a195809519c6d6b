// Package signal puts the detectors of package stream to work on event logs. A
// [Signal] gives one number for each case, and a stream detector watches those.
//
// It registers adwin, cusum, page-hinkley, spc, kifer and klinkenberg. They read
// records: a case gives its value when it is seen to be over, or its gap as it arrives.
//
// The predictor guesses that an activity is followed by what has most often followed
// it. A guess counts once the activity has been seen 10 times, and after 100 times
// only a successor that is half as frequent again replaces the guess. The predictor
// starts afresh after an alarm. It cannot see a change that leaves its share of right
// guesses as it was. For klinkenberg's precision and recall, a guess is positive to
// the degree that it has been right before, and should be positive if it is right
// again.
//
// The first spell of congestion comes before anything could have measured it, so
// cycle-time, waiting and sojourn assume dependence=3 from the start. Congestion also
// changes the order of parallel work. So prediction-error assumes the same, and
// klinkenberg widens its band by √3, if successive cycle times are correlated in the
// 256 cases before the change.
package signal

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/features"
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
	if err := s.checkFits(log); err != nil {
		return nil, err
	}
	value, err := s.reader(log)
	if err != nil {
		return nil, err
	}
	values := make([]float64, log.Len())
	whole := features.Replay{Log: log, To: log.Len(), Skipped: features.NewSet(log.Len())}
	return values, whole.ByCase(context.Background(), []features.Observer{{End: func(c *features.Case) { values[c.Index] = value(c) }}})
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

// A reader returns the signal of a case. It is called for each case in turn.
type reader func(c *features.Case) float64

// reader needs only the log's header.
func (s Signal) reader(header *eventlog.Log) (reader, error) {
	activity := eventlog.NoName
	events := picker(func(e *features.Event) bool {
		if activity == eventlog.NoName && s.Activity != "" && header.Activities.Name(e.Activity) == s.Activity {
			activity = e.Activity // a live process names it only when it first occurs
		}
		return s.Activity == "" || e.Activity == activity
	})
	switch s.Kind {
	case CycleTime:
		return cycleTime, nil
	case InterArrival:
		return interArrivals(), nil
	case Service:
		return events.mean(func(all []features.Event, n int) float64 { return all[n].Complete.Since(all[n].Start) }), nil
	case Waiting:
		return events.mean(waiting), nil
	case Sojourn:
		return events.mean(func(all []features.Event, n int) float64 { return all[n].Complete.Since(all[max(n-1, 0)].Complete) }), nil
	case Presence:
		return events.presence, nil
	case Length:
		return func(c *features.Case) float64 { return float64(len(c.Events)) }, nil
	case Attribute:
		return s.attribute(header, events)
	}
	return newPredictor().testThenTrain, nil
}

// checkFits reports why a whole log cannot have the signal, if so.
func (s Signal) checkFits(log *eventlog.Log) error {
	_, known := log.Activities.Code(s.Activity)
	switch err := s.validate(); {
	case err != nil:
		return err
	case s.Kind != Attribute && log.Len() > 0 && log.Events() == 0:
		return fmt.Errorf("signal=%s needs events, and the input has none; for a column of numbers leave the signal out", s.Kind)
	case s.Kind.isTime() && !log.HasTimes():
		return fmt.Errorf("signal=%s needs times, and the log has none; try signal=length or signal=prediction-error", s.Kind)
	case (s.Kind == Service || s.Kind == Waiting) && !log.HasStarts():
		return fmt.Errorf("signal=%s needs start times, and the log has none; try signal=sojourn", s.Kind)
	case s.Activity != "" && !known:
		return suggest.Unknown("activity", s.Activity, log.Activities.All())
	}
	return nil
}

func cycleTime(c *features.Case) float64 { return c.Now.Since(c.Began) }

func interArrivals() reader {
	previous := eventlog.NoTime
	return func(c *features.Case) float64 {
		gap := c.Began.Since(previous)
		previous = c.Began
		return gap
	}
}

// waiting is [eventlog.Log.Waiting] for event n of a case.
func waiting(all []features.Event, n int) float64 {
	start := all[n].Start
	for _, before := range slices.Backward(all[:n]) {
		if before.Complete != eventlog.NoTime && before.Complete <= start {
			return start.Since(before.Complete)
		}
	}
	return start.Since(start)
}

func (s Signal) attribute(header *eventlog.Log, events picker) (reader, error) {
	if i := slices.IndexFunc(header.CaseAttributes, s.isOf); i >= 0 {
		if s.Activity != "" {
			return nil, fmt.Errorf("%q is an attribute of whole cases; remove the activity", s.Attribute)
		}
		return func(c *features.Case) float64 { return c.Values[i] }, nil
	}
	if i := slices.IndexFunc(header.EventAttributes, s.isOf); i >= 0 {
		return events.mean(func(all []features.Event, n int) float64 { return all[n].Values[i] }), nil
	}
	return nil, suggest.Unknown("numeric attribute", s.Attribute, numericNames(slices.Concat(header.CaseAttributes, header.EventAttributes)))
}

// isOf reports whether the signal is of an attribute.
func (s Signal) isOf(a eventlog.Attribute) bool { return a.Name == s.Attribute && isNumeric(a) }

func isNumeric(a eventlog.Attribute) bool { return a.Kind != eventlog.Text && a.Kind != eventlog.Date }

func numericNames(attributes []eventlog.Attribute) (names []string) {
	for _, a := range attributes {
		if isNumeric(a) {
			names = append(names, a.Name)
		}
	}
	return names
}

// A picker says which events of a case count.
type picker func(*features.Event) bool

// mean averages a measure over them.
func (picks picker) mean(measure func(all []features.Event, n int) float64) reader {
	return func(c *features.Case) float64 {
		var values mean
		for n := range c.Events {
			if picks(&c.Events[n]) {
				values.add(measure(c.Events, n))
			}
		}
		return values.value()
	}
}

func (picks picker) presence(c *features.Case) float64 {
	if slices.ContainsFunc(c.Events, func(e features.Event) bool { return picks(&e) }) {
		return 1
	}
	return 0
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
