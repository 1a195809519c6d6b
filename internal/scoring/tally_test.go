package scoring_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

var rule = scoring.Rule{Tolerance: scoring.DefaultTolerance}

func ExampleRule_Score() {
	changes := []drift.Change{{Position: 1000}, {Position: 2000, End: 2400}}
	found := []drift.Detection{{Position: 1020, Alarm: 1300}, {Position: 1100, Alarm: 1400}, {Position: 2300, Alarm: 2500}}
	s := scoring.Rule{Tolerance: scoring.DefaultTolerance}.Score(changes, found)
	fmt.Println(s.TP, s.FP, s.FN, s.F1(), s.LocationError.Value(), s.Delay.Value())
	// Output: 2 1 0 0.8 10 400
}

func TestPool(t *testing.T) {
	drifting, steady := drift.NewTruth(3000, drift.TimeOrder, changesAt(1000, 2000)), drift.NewTruth(3000, drift.TimeOrder, nil)
	if silent := rule.Pool([]scoring.Job{{Truth: steady}}); silent.F1().Defined() || silent.FalseAlarms.Value() != 0 {
		t.Errorf("silence on a drift-free log gives %+v", silent)
	}
	got := rule.Pool([]scoring.Job{
		{Truth: drifting, Detections: foundAt(990, 2030)},
		{Truth: drifting, Detections: foundAt(1000), Failure: "crashed"},
		{Truth: steady},
		{Truth: steady, Detections: foundAt(5, 6)},
		{Truth: steady, Failure: "crashed"},
	})
	want := scoring.Tally{Logs: 5, Failed: 2, TP: 2, FP: 2, FN: 2, LocationError: scoring.Mean{Sum: 40, N: 2}, FalseAlarms: scoring.Mean{Sum: 2, N: 3}}
	if got != want {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func TestDelayInLogTime(t *testing.T) {
	noon := time.Date(2024, 1, 1, 12, 0, 0, 0, time.UTC)
	s := rule.Score([]drift.Change{{Position: 10, Time: noon}}, []drift.Detection{{Position: 10, Alarm: 30, AlarmTime: noon.Add(time.Hour)}})
	if s.Delay.Value() != 20 || s.DelaySeconds.Value() != 3600 {
		t.Errorf("got %+v", s.Tally)
	}
}

func TestExplanationScore(t *testing.T) {
	about := func(activity string) drift.Cause {
		return drift.Cause{Subject: drift.Subject{Activities: []string{activity}}}
	}
	changes := []drift.Change{{Position: 10, Subject: about("pay").Subject}}
	for want, causes := range map[string][]drift.Cause{
		"1":   {about("a"), about("b"), about("pay")},
		"0":   {about("a"), about("b"), {Subject: drift.Subject{Arrivals: true}}, about("pay")},
		"NaN": nil,
	} {
		got := rule.Score(changes, []drift.Detection{{Position: 10, Causes: causes}}).ExplanationScore()
		if fmt.Sprint(got) != want {
			t.Errorf("causes %v score %v, want %s", causes, got, want)
		}
	}
}
