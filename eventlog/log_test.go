package eventlog_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// ofTraces makes a log with an event for each letter.
func ofTraces(traces ...string) *eventlog.Log {
	log := &eventlog.Log{Order: drift.FileOrder}
	for c, trace := range traces {
		var events []eventlog.Event
		for _, letter := range trace {
			events = append(events, eventlog.Event{Activity: string(letter)})
		}
		log.Append(fmt.Sprint(c), events...)
	}
	return log
}

func ExampleFilter() {
	log := ofTraces("abc", "ac", "ac", "abbc", "abd")
	filtered, numbering, _ := eventlog.Filter{CasesWith: []string{"b"}, CasesWithout: []string{"d"}, Drop: []string{"a"}}.Apply(log)
	fmt.Println(filtered.IDs, filtered.Events())
	fmt.Println(numbering.Filtered(2), numbering.Original(1))
	// Output:
	// [0 3] 5
	// 1 3
}

func TestFilterCarriesPositions(t *testing.T) {
	_, numbering, _ := eventlog.Filter{CasesWith: []string{"b"}}.Apply(ofTraces("a", "b", "a", "b", "b", "a"))
	if from, to := numbering.Filtered(2), numbering.Filtered(6); from != 1 || to != 3 {
		t.Errorf("cases 2 to 6 became %d to %d", from, to)
	}
	found := numbering.OriginalDetections(drift.NewDetections(3, drift.FileOrder, []drift.Detection{{Position: 1, Alarm: 3}}))
	if d := found.Detections[0]; found.Cases != 6 || d.Position != 3 || d.Alarm != 5 || d.End != 0 {
		t.Errorf("detections: %+v", found)
	}
	for analysed, want := range map[[2]int][2]int{{0, 0}: {0, 0}, {0, 3}: {0, 6}, {1, 2}: {3, 4}} {
		found := drift.NewDetections(3, drift.FileOrder, []drift.Detection{{Position: 1, Interval: analysed}})
		found.Analysed = &analysed
		if found = numbering.OriginalDetections(found); *found.Analysed != want || found.Detections[0].Interval != want {
			t.Errorf("%v became %v and %v", analysed, *found.Analysed, found.Detections[0].Interval)
		}
	}
}

func TestFilterRefusesAnUnknownActivity(t *testing.T) {
	if _, _, err := (eventlog.Filter{Keep: []string{"B"}}).Apply(ofTraces("ab")); err == nil || !strings.Contains(err.Error(), `did you mean "b"`) {
		t.Error(err)
	}
}

func second(s int) time.Time { return time.Unix(int64(s), 0) }

func TestTimeOrderIsStableAndUsesStarts(t *testing.T) {
	var log eventlog.Log
	log.Append("late", eventlog.Event{Activity: "a", Complete: second(5)})
	log.Append("untimed", eventlog.Event{Activity: "a"})
	log.Append("tied", eventlog.Event{Activity: "a", Complete: second(5)})
	log.Append("early", eventlog.Event{Activity: "a", Complete: second(7)}, eventlog.Event{Activity: "b", Start: second(1), Complete: second(9)})
	log.CaseAttributes = []eventlog.Attribute{{Name: "n", Kind: eventlog.Number, Values: []float64{0, 1, 2, 3}}}
	sorted := log.Slice(0, log.Len())
	sorted.SortByTime()
	if !slices.Equal(sorted.IDs, []string{"early", "late", "untimed", "tied"}) || len(sorted.Trace(0)) != 2 ||
		!slices.Equal(sorted.CaseAttributes[0].Values, []float64{3, 0, 1, 2}) {
		t.Errorf("got %+v", sorted)
	}
}

func TestDurations(t *testing.T) {
	var log eventlog.Log
	log.Append("1",
		eventlog.Event{Activity: "a", Start: second(1), Complete: second(3)},
		eventlog.Event{Activity: "b", Start: second(4), Complete: second(10)},
		eventlog.Event{Activity: "beside b", Start: second(8), Complete: second(12)},
		eventlog.Event{Activity: "no start", Complete: second(20)})
	nan := math.NaN()
	for e, want := range [][3]float64{{2, 0, 0}, {6, 1, 7}, {4, 5, 2}, {nan, nan, 8}} {
		if got := [3]float64{log.Service(e), log.Waiting(0, e), log.Sojourn(0, e)}; fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("event %d: service, waiting and sojourn are %v, want %v", e, got, want)
		}
	}
}

func TestVariants(t *testing.T) {
	ofCase, first := ofTraces("ab", "", "ab", "ba", "").Variants()
	if !slices.Equal(ofCase, []int32{0, 1, 0, 2, 1}) || !slices.Equal(first, []int{0, 1, 3}) {
		t.Error(ofCase, first)
	}
}
