package emd

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// cycling has 400 cases that take the traces before in turn, and 400 those after.
// A capital letter is a slow event, and a digit a moderate event of activity m.
func cycling(before, after string) *eventlog.Log {
	log := &eventlog.Log{}
	for c := range 800 {
		traces := strings.Fields(either(c < 400, before, after))
		var events []eventlog.Event
		for _, letter := range strings.Split(traces[c%len(traces)], "") {
			activity, seconds := strings.ToLower(letter), int64(1)
			if letter == "1" {
				activity, seconds = "m", 5
			} else if letter != activity {
				seconds = 9
			}
			events = append(events, eventlog.Event{Activity: activity, Start: time.Unix(int64(60*c)+10-seconds, 0), Complete: time.Unix(int64(60*c)+10, 0)})
		}
		log.Append("", events...)
	}
	return log
}

func TestExplanations(t *testing.T) {
	for _, test := range []struct {
		before, after string
		perspective   drift.Perspective
		activities    string // of the first cause
		causes        []string
	}{
		{"abc", "abc ac", drift.ControlFlow, "b", []string{
			"b deleted: 100% → 50%", "Variants with b after a lose 50% of cases to c: 100% → 50%"}},
		{"a", "abcd", drift.ControlFlow, "bcd", []string{
			"b and 2 others inserted: 0% → 100%", "Variants with nothing after a lose 100% of cases to b: 100% → 0%"}},
		{"bc", "xc", drift.ControlFlow, "bx", []string{
			"b deleted for x: 100% → 0%", "Variants with b first lose 100% of cases to x: 100% → 0%"}},
		{"abcd", "acbd", drift.ControlFlow, "bc", []string{
			"b moved after c: 0% → 100%", "Variants with b after a lose 100% of cases to c: 100% → 0%"}},
		{"ab", "ab abb", drift.ControlFlow, "b", []string{
			"b done 2 or more times: 0% → 50%"}},
		{"abc", "aBC", drift.Time, "bc", []string{
			"b and c are fast: 100% → 0%", "Variants with b (fast) after a lose 100% of cases to b (slow): 100% → 0%"}},
		{"am aM", "am aM a1 a1", drift.Time, "m", []string{
			"m is moderate: 0% → 50%", "Variants with m (fast) after a lose 25% of cases to m (moderate): 50% → 25%"}},
		{"hijzc hijz lzc lz", "hijz hijz lzc lzc", drift.Dependency, "ch", []string{
			"c deleted, when h occurs: 50% → 0%", "Variants with c after z lose 25% of cases to nothing, when h occurs: 25% → 0%"}},
	} {
		found := detectionsOf(t, "emd:time=service,windows=400", cycling(test.before, test.after))
		if len(found) != 1 || len(found[0].Causes) == 0 {
			t.Errorf("%s to %s: got %+v, want one explained detection", test.before, test.after, found)
			continue
		}
		d := found[0]
		var texts []string
		for _, cause := range d.Causes {
			texts = append(texts, cause.Text)
			if !strings.HasSuffix(cause.Text, percent(cause.Before)+" → "+percent(cause.After)) {
				t.Errorf("the figures of %+v are not those of its text", cause)
			}
		}
		named := strings.Join(d.Causes[0].Activities, "")
		if diff := cmp.Diff(test.causes, texts); diff != "" || d.Perspective != test.perspective || d.Shape != drift.Sudden || named != test.activities {
			t.Errorf("%s to %s: a %s change of %s in %s, with causes (-want +got)\n%s", test.before, test.after, d.Shape, d.Perspective, named, diff)
		}
	}
}

func TestTheChangeStandsOutOfANoisyFlow(t *testing.T) {
	log := logOf(1, 1600, func(c int, random *rand.Rand) string {
		concurrent := strings.Split("abcdefg", "")
		random.Shuffle(len(concurrent), func(i, j int) { concurrent[i], concurrent[j] = concurrent[j], concurrent[i] })
		return strings.Join(concurrent, "") + either(c >= 800 && c%2 == 0, "x", "")
	})
	found := detectionsOf(t, "emd:windows=800", log)
	if len(found) != 1 || found[0].Causes[0].Text != "x inserted: 0% → 50%" ||
		slices.ContainsFunc(found[0].Causes, func(c drift.Cause) bool { return !slices.Contains(c.Activities, "x") }) {
		t.Errorf("got %+v, want only causes that name x", found)
	}
}

func TestAMixIsOneGradualChange(t *testing.T) {
	for _, over := range []int{500, 1000, 2000} {
		log := logOf(1, 4000, func(c int, random *rand.Rand) string { return either(c > 1000+random.IntN(over), "ab", "ac") })
		found := detectionsOf(t, "emd", log)
		if len(found) != 1 || found[0].Shape != drift.Gradual || found[0].Position < 950 || max(found[0].Position, found[0].End) > 1050+over {
			t.Errorf("got %+v, want one gradual change between 1000 and %d", found, 1000+over)
		}
	}
}

func TestStepsTheSameWayStayApart(t *testing.T) {
	log := logOf(1, 3000, func(c int, random *rand.Rand) string { return either(random.IntN(2) < c/1000, "ab", "ac") })
	checkPositions(t, detectionsOf(t, "emd", log), 20, 1000, 2000)
}
