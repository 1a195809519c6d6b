package features

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// variablesOf plays a whole log to one family.
func variablesOf(t *testing.T, log *eventlog.Log, family *Family) map[string]*Variable {
	t.Helper()
	table, replay := NewTable(log.Len()), Replay{Log: log, To: log.Len(), Skipped: NewSet(log.Len())}
	observer, _ := family.Start(Setting{Log: log, Local: func(t eventlog.Time) eventlog.Time { return t }}, table)
	replay.Teach([]Observer{observer})
	play := replay.ByCase
	if family.AcrossCases {
		play = replay.ByTime
	}
	if err := play(t.Context(), []Observer{observer}); err != nil {
		t.Fatal(err)
	}
	all, _ := table.Variables(replay.Played(), new(CaseLists))
	byName := map[string]*Variable{}
	for _, v := range all {
		byName[v.Name] = v
	}
	return byName
}

func minute(n int) time.Time { return time.Unix(int64(1e9+60*n), 0) }

func TestSharesHoldInTheCasesThatTheirNamesSay(t *testing.T) {
	random, log := rand.New(rand.NewPCG(1, 1)), &eventlog.Log{}
	var traces []string
	for c := range 9000 {
		var events []eventlog.Event
		trace := ""
		for i := range 1 + random.IntN(5) {
			letter := string("aaaaaaaabbbbbbbbccccccccd"[random.IntN(24+c%50/49)]) // d is rare enough for a list of words
			trace, events = trace+letter, append(events, eventlog.Event{Activity: letter, Complete: minute(c + 40*i)})
		}
		log.Append(strconv.Itoa(c), events...)
		traces = append(traces, trace)
	}
	all := map[string]*Variable{}
	for _, family := range []*Family{occurrence, succession, order} {
		maps.Copy(all, variablesOf(t, log, family))
	}
	before := func(a, b string) func(string) (bool, bool) {
		return func(s string) (bool, bool) {
			return strings.Contains(s, a) && strings.Contains(s, b), strings.Index(s, a) < strings.Index(s, b)
		}
	}
	checks := map[string]func(string) (among, hit bool){
		"d":                           func(s string) (bool, bool) { return true, strings.Contains(s, "d") },
		"A case ends with b":          func(s string) (bool, bool) { return true, s[len(s)-1] == 'b' },
		"a is directly followed by c": func(s string) (bool, bool) { return strings.Contains(s[:len(s)-1], "a"), strings.Contains(s, "ac") },
		"a comes before b":            before("a", "b"),
	}
	if all["a comes before b"] == nil {
		delete(checks, "a comes before b")
		checks["b comes before a"] = before("b", "a")
	}
	for name, check := range checks {
		for c, trace := range traces {
			if among, hit := check(trace); all[name].Among.Has(c) != among || among && all[name].Hits.Has(c) != hit {
				t.Fatalf("%s is wrong for case %d, %s", name, c, trace)
			}
		}
	}
}

func TestABatchCountsOnce(t *testing.T) {
	log := &eventlog.Log{}
	for c := range 200 {
		batch := c / 10
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "bake", Resource: "oven", Start: minute(100 * batch), Complete: minute(101*batch + 1)})
	}
	v := variablesOf(t, log, service)["Service time of bake"]
	for i, c := range v.Cases {
		if seconds := float64(v.Values[i]) + v.Origin; len(v.Cases) != 20 || int(c) != 10*i || seconds != float64(60*(i+1)) {
			t.Fatalf("of %d values, one is %g s in case %d", len(v.Cases), seconds, c)
		}
	}
}

func TestAReplayByTimeIsInOrderAndWhole(t *testing.T) {
	random, log := rand.New(rand.NewPCG(2, 2)), &eventlog.Log{}
	for c := range 500 {
		second := c + random.IntN(90)
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "a", Complete: minute(c)}, eventlog.Event{Activity: "b", Complete: minute(second)},
			eventlog.Event{Activity: "c", Complete: minute(second + random.IntN(90))})
	}
	var seen []eventlog.Time
	note := Observer{Event: func(c *Case) { seen = append(seen, c.Events[len(c.Events)-1].Complete) }}
	if err := (Replay{Log: log, To: log.Len(), Skipped: NewSet(log.Len())}).ByTime(t.Context(), []Observer{note}); err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(seen, slices.Sorted(slices.Values(log.Complete))) {
		t.Errorf("the %d events came as %v", log.Events(), seen)
	}
}
