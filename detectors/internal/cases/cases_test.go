package cases

import (
	"slices"
	"testing"

	"github.com/driftbench/driftbench/eventlog"
)

const hour = eventlog.Time(3600e6)

// The activities.
const opens, works, closes = 0, 1, 2

// A witness keeps the trace with which each case ended, in that order.
type witness struct {
	*Tracker
	traces [][]int32
}

func watch(t *testing.T) *witness {
	w := &witness{Tracker: NewTracker(&eventlog.Log{})}
	w.Begin, w.Event = func(*Case) {}, func(*Case) {}
	w.End = func(c *Case) {
		if c.Index != len(w.traces) {
			t.Fatalf("case %d ends after %d others", c.Index, len(w.traces))
		}
		var trace []int32
		for _, e := range c.Events {
			if trace = append(trace, e.Activity); e.Values[0] != float64(c.Index) {
				t.Fatalf("case %d has a value of case %v", c.Index, e.Values[0])
			}
		}
		w.traces = append(w.traces, trace)
	}
	return w
}

func (w *witness) take(c int, activity int32, at eventlog.Time) {
	w.Take(&eventlog.Record{Case: uint64(c), Time: at, Activity: activity, Start: eventlog.NoTime, Complete: at, Values: []float64{float64(c)}})
}

// play begins a case each hour, with a step every five. Every tenth never closes.
func (w *witness) play(cases int) {
	for now := range cases {
		for step := range int32(3) {
			if c := now - 5*int(step); c >= 0 && (step < closes || c%10 != 0) {
				w.take(c, step, eventlog.Time(now)*hour)
			}
		}
	}
}

func TestCasesEndWholeAndInOrder(t *testing.T) {
	w := watch(t)
	w.play(3 * fewestKept)
	for c, trace := range w.traces {
		if want := []int32{opens, works, closes}[:2+min(c%10, 1)]; !slices.Equal(trace, want) {
			t.Fatalf("case %d ended as %v", c, trace)
		}
	}
	if running := w.Begun - len(w.traces); running < 10 || running > 50 {
		t.Errorf("%d cases are taken to be running", running)
	}
	if len(w.open) > fewestKept+100 || w.Knows(10) || !w.Knows(uint64(w.Begun-fewestKept/2)) {
		t.Errorf("%d cases are kept", len(w.open))
	}
}

func TestACaseThatComesBackGoesOnUnlessItWasLetGo(t *testing.T) {
	w := watch(t)
	w.play(2 * fewestKept)
	begun, previous := w.Begun, eventlog.NoName
	w.Event = func(c *Case) { previous = c.Events[max(len(c.Events)-2, 0)].Activity }
	if w.take(begun-1001, works, w.Now); w.Begun != begun || previous != closes {
		t.Errorf("%d cases, and the step before was %d", w.Begun, previous)
	}
	if w.take(1, works, w.Now); w.Begun != begun+1 {
		t.Errorf("%d cases", w.Begun)
	}
}

func TestPositionsAndDatesAgree(t *testing.T) {
	w := watch(t)
	w.play(dated + 100)
	for _, c := range []int{100, 5000, dated + 99} {
		if seen, _ := w.Dates(c); seen != eventlog.Time(c)*hour || w.Position(seen) != c || w.Position(seen+1) != c+1 {
			t.Errorf("case %d was seen at %d, which is position %d", c, seen, w.Position(seen))
		}
	}
}

func TestAGiantCaseKeepsItsLatestEvents(t *testing.T) {
	w := watch(t)
	w.Event = func(c *Case) {
		if len(c.Events) > mostEvents || c.Events[len(c.Events)-1].Complete != w.Now {
			t.Fatalf("%d events", len(c.Events))
		}
	}
	for i := range 3 * mostEvents {
		w.take(0, works, eventlog.Time(i))
	}
}

func TestCasesWithNoTimesEndWhenTheySaySo(t *testing.T) {
	w := watch(t)
	for c := range 3 {
		for step := range int32(2) {
			w.Take(&eventlog.Record{Case: uint64(c), Time: eventlog.NoTime, Last: step == works, Activity: step, Values: []float64{float64(c)}})
		}
		if len(w.traces) != c+1 || len(w.traces[c]) != 2 || w.Knows(uint64(c)) {
			t.Errorf("after case %d: %v", c, w.traces)
		}
	}
}
