package signal_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/driftbench/driftbench/detectors/signal"
	"github.com/driftbench/driftbench/eventlog"
)

func event(activity string, start, complete int64) eventlog.Event {
	return eventlog.Event{Activity: activity, Start: time.Unix(start, 0), Complete: time.Unix(complete, 0)}
}

func smallLog() *eventlog.Log {
	log := &eventlog.Log{}
	log.Append("1", event("a", 0, 10), event("b", 15, 35))
	log.Append("2", event("a", 100, 104))
	log.Append("3", event("a", 130, 132), event("b", 133, 137), event("b", 140, 150))
	nan := math.NaN()
	log.CaseAttributes = []eventlog.Attribute{{Name: "amount", Kind: eventlog.Number, Values: []float64{5, nan, 7}}}
	log.EventAttributes = []eventlog.Attribute{{Name: "cost", Kind: eventlog.Integer, Values: []float64{1, 3, nan, 2, 4, 9}}}
	return log
}

func TestValuesByHand(t *testing.T) {
	nan := math.NaN()
	for s, want := range map[signal.Signal][]float64{
		{Kind: signal.CycleTime}:                                   {35, 4, 20},
		{Kind: signal.InterArrival}:                                {nan, 100, 30},
		{Kind: signal.Service}:                                     {15, 4, 16.0 / 3},
		{Kind: signal.Service, Activity: "b"}:                      {20, nan, 7},
		{Kind: signal.Waiting, Activity: "b"}:                      {5, nan, 2},
		{Kind: signal.Sojourn, Activity: "b"}:                      {25, nan, 9},
		{Kind: signal.Presence, Activity: "b"}:                     {1, 0, 1},
		{Kind: signal.Length}:                                      {2, 1, 3},
		{Kind: signal.Attribute, Attribute: "amount"}:              {5, nan, 7},
		{Kind: signal.Attribute, Attribute: "cost"}:                {2, nan, 5},
		{Kind: signal.Attribute, Attribute: "cost", Activity: "a"}: {1, nan, 2},
	} {
		got, err := s.Values(smallLog())
		if err != nil || !cmp.Equal(got, want, cmpopts.EquateNaNs()) {
			t.Errorf("%s: got %v, %v; want %v", s, got, err, want)
		}
	}
}

// After 12 cases of a, b the guess after a stays b until c has followed 13 times.
// Of the three steps of a case, the one after c counts from its 11th time.
func TestPredictionErrorByHand(t *testing.T) {
	log := &eventlog.Log{}
	for c := range 26 {
		log.Append("", eventlog.Event{Activity: "a"}, eventlog.Event{Activity: []string{"b", "c"}[min(c/12, 1)]})
	}
	got, err := signal.Signal{Kind: signal.PredictionError}.Values(log)
	if err != nil {
		t.Fatal(err)
	}
	for c, want := range map[int]float64{9: math.NaN(), 10: 0, 11: 0, 12: 0.5, 21: 0.5, 22: 1.0 / 3, 24: 1.0 / 3, 25: 0} {
		if !cmp.Equal(got[c], want, cmpopts.EquateNaNs()) {
			t.Errorf("case %d: got %g, want %g", c, got[c], want)
		}
	}
}

func TestSignalsThatALogCannotHave(t *testing.T) {
	untimed, completeOnly := &eventlog.Log{}, &eventlog.Log{}
	untimed.Append("1", eventlog.Event{Activity: "a"})
	completeOnly.Append("1", eventlog.Event{Activity: "a", Complete: time.Unix(1, 0)})
	for want, test := range map[string]struct {
		signal.Signal
		log *eventlog.Log
	}{
		"needs times":           {signal.Signal{Kind: signal.CycleTime}, untimed},
		"needs start times":     {signal.Signal{Kind: signal.Waiting}, completeOnly},
		`did you mean "b"`:      {signal.Signal{Kind: signal.Presence, Activity: "B"}, smallLog()},
		`did you mean "amount"`: {signal.Signal{Kind: signal.Attribute, Attribute: "amout"}, smallLog()},
		"remove the activity":   {signal.Signal{Kind: signal.Attribute, Attribute: "amount", Activity: "a"}, smallLog()},
		"unknown signal":        {signal.Signal{}, smallLog()},
	} {
		if _, err := test.Values(test.log); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
