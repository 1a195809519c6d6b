package simulator_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/simulator"
)

// office has one of everything that a drift can change. F is done first of the
// parallel pair in half of the cases, and B is slow in a quarter of them.
func office(t testing.TB) *models.Model {
	return sketch(t, "start A B xor1 C xor2 timer E and1 F and2 xor3 H xor4 I end; xor1 D xor2; and1 G and2; xor3 xor4", `
pools: {clerk: 4, boss: 2}
who: {A: clerk, B: clerk, I: boss}
attributes:
  amount: {number: "normal(100, 10)", visible: true}
  hard: {values: {true: 0.25, false: 0.75}}
timers: {timer: 1h}
durations:
  B: [{when: hard, then: 5m}, 1m]
  F: exponential(1m)
  G: exponential(1m)`)
}

func at(n int) simulator.Place { return simulator.Place{Case: n} }

func cases(n int) simulator.Length { return simulator.Length{Cases: n} }

func amount(l *eventlog.Log, c int) float64 { return l.CaseAttributes[0].Values[c] }

func slowB(l *eventlog.Log, c int) float64 { return indicator(service("B")(l, c) > 200) }

// checkTwin requires the cases that ended before the first change to be the
// same in the twin, and some later one not to be.
func checkTwin(t *testing.T, s *simulator.Scenario, result simulator.Result) {
	t.Helper()
	l, twin := result.Log, run(t, s, simulator.Options{Twin: true})
	if len(twin.Truth.Changes) > 0 {
		t.Errorf("the twin has the changes %v", twin.Truth.Changes)
	}
	change, compared := result.Truth.Changes[0], 0
	same := func(c int) bool {
		return l.IDs[c] == twin.Log.IDs[c] && slices.Equal(events(l, c), events(twin.Log, c)) && amount(l, c) == amount(twin.Log, c)
	}
	for c := range change.Position {
		if l.Finished(c).UTC().Before(change.Time) {
			if compared++; !same(c) {
				t.Fatalf("case %d ended before the change, and differs in the twin", c)
			}
		}
	}
	if compared < change.Position*9/10 {
		t.Errorf("only %d cases ended before the change", compared)
	}
	for c := change.Position; c < l.Len(); c++ {
		if !same(c) {
			return
		}
	}
	t.Error("the twin is the same after the change")
}

func TestEveryKindOfChange(t *testing.T) {
	const half = 2500
	flow, clock, staff, data, depend := drift.ControlFlow, drift.Time, drift.Resource, drift.Data, drift.Dependency
	for _, c := range []struct {
		edit          string
		measure       measure
		before, after float64
		perspective   drift.Perspective
		subject       string
	}{
		{"set: {branches: {C: 0.8}}", has("C"), 0.5, 0.8, flow, "C"},
		{"set: {branches: {C: [{when: amount > 100, then: 1}, 0.5]}}", has("C"), 0.5, 0.75, flow, "amount"},
		{"insert: {activity: X, after: A}", has("AXB"), 0, 1, flow, "X"},
		{"insert: {activity: X, after: A, probability: 0.3}", has("AXB"), 0, 0.3, flow, "X"},
		{"insert: {activity: X, parallel_to: E, duration: \"uniform(0, 2m)\"}", has("XE"), 0, 0.5, flow, "X"},
		{"remove: B", has("B"), 1, 0, flow, "B"},
		{"remove: C", has("BE"), 0, 0.5, flow, "C"},
		{"remove: F", has("EG"), 0.5, 1, flow, "F"},
		{"move: {activity: B, after: I}", has("IB"), 0, 1, flow, "B"},
		{"swap: [A, B]", has("BA"), 0, 1, flow, "A"},
		{"substitute: {activity: B, with: X}", has("AX"), 0, 1, flow, "X"},
		{"duplicate: {activity: A, after: I}", has("IA"), 0, 1, flow, "A"},
		{"skippable: {activity: B, probability: 0.3}", has("B"), 1, 0.7, flow, "B"},
		{"loopable: {activity: B, probability: 0.3}", has("BB"), 0, 0.3, flow, "B"},
		{"parallel: [C, D]", given(has("C"), has("D")), 0, 1, flow, "D"},
		{"choice: [A, B]", has("A"), 1, 0.5, flow, "B"},
		{"sequence: [G, F]", has("GF"), 0.5, 1, flow, "G"},
		{"sequence: [C, D]", has("CD"), 0, 1, flow, "C"},
		{"set: {arrivals: 5m}", gap, 600, 300, clock, "arrivals"},
		{"set: {durations: {F: x2}}", service("F"), 60, 120, clock, "F"},
		{"set: {timers: {timer: 2h}}", waiting("E"), 3600, 7200, clock, "E"},
		{"set: {pools: {clerk: 2}}", doneBy("A", "clerk-4"), 0.25, 0, staff, "A"},
		{"set: {pools: {boss: {speed: 2}}}", service("I"), 60, 30, staff, "I"},
		{"set: {who: {B: boss}}", doneBy("B", "boss-1"), 0, 0.5, staff, "B"},
		{"set: {attributes: {amount: \"normal(150, 10)\"}}", amount, 100, 150, data, "amount"},
		{"depend: {activity: H, on: C, probability: 0.9}", given(has("C"), has("H")), 0.5, 0.9, depend, "C"},
		{"depend: {activity: H, on: C, probability: 0.8}", has("H"), 0.5, 0.5, depend, "H"},
		{"depend: {activity: H, when: hard}", given(slowB, has("H")), 0.5, 1, depend, "B"},
		{"depend: {activity: H, when: hard, probability: 0}", has("H"), 0.5, 0.5, depend, "H"},
	} {
		t.Run(c.edit, func(t *testing.T) {
			s := &simulator.Scenario{Model: office(t), Cases: 2 * half, Drifts: []simulator.Drift{{At: at(half), Edits: parseEdits(t, c.edit)}}}
			result := run(t, s, simulator.Options{})
			change := result.Truth.Changes[0]
			if change.Position != half || change.End != half || !slices.Equal(change.Perspectives, []drift.Perspective{c.perspective}) ||
				!slices.Contains(slices.Concat(change.Activities, change.Attributes), c.subject) && change.Arrivals != (c.subject == "arrivals") ||
				change.Description == "" {
				t.Errorf("the truth is %+v", change)
			}
			tolerance := func(want float64) float64 { // none for always and never
				if want > 1 {
					return 0.07 * want
				}
				return 0.1 * math.Sqrt(want*(1-want))
			}
			near(t, "before", c.measure.mean(result.Log, 0, half), c.before, tolerance(c.before))
			near(t, "after", c.measure.mean(result.Log, half, 2*half), c.after, tolerance(c.after))
			checkTwin(t, s, result)
		})
	}
}

func TestEveryShape(t *testing.T) {
	const part = 2000
	swap, slower := parseEdits(t, "swap: [A, B]"), parseEdits(t, "set: {durations: {E: 161s}}")
	inserts := parseEdits(t, "insert: {activity: X, after: I}", "insert: {activity: Y, after: X}", "insert: {activity: Z, after: Y}")
	added := func(l *eventlog.Log, c int) float64 {
		return float64(len(trace(l, c)) - 1 - strings.Index(trace(l, c), "I"))
	}
	replaced := office(t)
	replaced.Node("A").Name = "X"
	for name, c := range map[string]struct {
		drifts    []simulator.Drift
		measure   measure
		means     [4]float64 // in each quarter of the log
		tolerance float64
		spans     [][2]int
	}{
		"another model": {[]simulator.Drift{{At: at(part), Model: replaced}},
			has("XB"), [4]float64{0, 1, 1, 1}, 0, [][2]int{{part, part}}},
		"gradual": {[]simulator.Drift{{At: at(part), Shape: drift.Gradual, Over: cases(2 * part), Edits: swap}},
			has("BA"), [4]float64{0, 0.25, 0.75, 1}, 0.03, [][2]int{{part, 3 * part}}},
		"gradual and exponential": {[]simulator.Drift{{At: at(part), Shape: drift.Gradual, Exponential: true, Over: cases(2 * part), Edits: swap}},
			has("BA"), [4]float64{0, 0.637, 0.976, 1}, 0.03, [][2]int{{part, 3 * part}}},
		"a ramp": {[]simulator.Drift{{At: at(part), Shape: drift.Incremental, Over: cases(2 * part), Edits: slower}},
			service("E"), [4]float64{60, 85.25, 135.75, 161}, 1, [][2]int{{part, 3 * part}}},
		"edits add up": {[]simulator.Drift{{At: at(part), Shape: drift.Incremental, Over: cases(2 * part), Edits: inserts}},
			added, [4]float64{0, 1, 2, 3}, 0, [][2]int{{part, 3 * part}}},
		"recurring": {[]simulator.Drift{{At: at(part), Shape: drift.Recurring, Every: cases(part), Edits: swap}},
			has("BA"), [4]float64{0, 1, 0, 1}, 0, [][2]int{{part, part}, {2 * part, 2 * part}, {3 * part, 3 * part}}},
		"recurring for a while": {[]simulator.Drift{{At: at(part), Shape: drift.Recurring, Every: cases(part), Over: cases(2 * part), Edits: swap}},
			has("BA"), [4]float64{0, 1, 0, 0}, 0, [][2]int{{part, part}, {2 * part, 2 * part}}},
		"a weak edit reaches some cases": {[]simulator.Drift{{At: at(part), Magnitude: 0.3, Edits: swap}},
			has("BA"), [4]float64{0, 0.3, 0.3, 0.3}, 0.04, [][2]int{{part, part}}},
		"a strong number goes further": {[]simulator.Drift{{At: at(part), Magnitude: 2, Edits: slower}},
			service("E"), [4]float64{60, 262, 262, 262}, 0, [][2]int{{part, part}}},
		"drifts overlap, in the order in which they begin": {[]simulator.Drift{
			{At: at(2 * part), Edits: parseEdits(t, "set: {durations: {E: x2}}")},
			{At: at(part), Shape: drift.Gradual, Over: cases(2 * part), Edits: slower}},
			service("E"), [4]float64{60, 85.25, 271.5, 322}, 6, [][2]int{{part, 3 * part}, {2 * part, 2 * part}}},
	} {
		t.Run(name, func(t *testing.T) {
			s := &simulator.Scenario{Model: office(t), Cases: 4 * part, Drifts: c.drifts}
			result := run(t, s, simulator.Options{})
			if got := spans(result); !slices.Equal(got, c.spans) {
				t.Errorf("the changes span %v, want %v", got, c.spans)
			}
			for i, want := range c.means {
				near(t, "the mean of a quarter", c.measure.mean(result.Log, i*part, (i+1)*part), want, c.tolerance)
			}
			checkTwin(t, s, result)
		})
	}
}

func spans(r simulator.Result) (all [][2]int) {
	for _, c := range r.Truth.Changes {
		all = append(all, [2]int{c.Position, c.End})
	}
	return all
}

func TestDriftLeavesUnrelatedDrawsAlone(t *testing.T) {
	s := &simulator.Scenario{Model: office(t), Cases: 1000, Drifts: []simulator.Drift{
		{At: at(1), Edits: parseEdits(t, "loopable: B", "insert: {activity: X, after: A}", "set: {arrivals: 20m}")},
	}}
	l, twin := run(t, s, simulator.Options{}).Log, run(t, s, simulator.Options{Twin: true}).Log
	for c := range l.Len() {
		for _, m := range []measure{has("C"), has("H"), service("F"), amount} {
			if m(l, c) != m(twin, c) {
				t.Fatalf("case %d: %v, but in the twin %v", c, events(l, c), events(twin, c))
			}
		}
	}
}

func TestPlacement(t *testing.T) {
	swap, date := parseEdits(t, "swap: [A, B]"), time.Date(2024, time.January, 4, 0, 0, 0, 0, time.UTC)
	place := func(d simulator.Drift, o simulator.Options) (*eventlog.Log, drift.Change) {
		d.Edits = swap
		result := run(t, &simulator.Scenario{Model: office(t), Cases: 1000, Drifts: []simulator.Drift{d}}, o)
		l, change := result.Log, result.Truth.Changes[0]
		if has("BA").mean(l, 0, change.Position) != 0 || has("BA").mean(l, change.End, l.Len()) != 1 {
			t.Errorf("the log does not change from %d to %d", change.Position, change.End)
		}
		return l, change
	}

	l, change := place(simulator.Drift{At: simulator.Place{Date: date}, Shape: drift.Gradual, Over: simulator.Length{Time: 24 * time.Hour}}, simulator.Options{})
	for position, day := range map[int]int{change.Position: 4, change.End: 5} {
		if l.Began(position-1).UTC().Day() != day-1 || l.Began(position).UTC().Day() != day || change.Time != date {
			t.Errorf("by date: %+v", change)
		}
	}

	l, change = place(simulator.Drift{At: at(400), Shape: drift.Gradual, Over: cases(200)}, simulator.Options{Cases: 250})
	if l.Len() != 250 || change.Position != 100 || change.End != 150 {
		t.Errorf("with fewer cases: %d cases, %+v", l.Len(), change)
	}

	var positions []int
	for seed := range uint64(30) {
		_, change = place(simulator.Drift{At: at(300), Latest: at(302)}, simulator.Options{Seed: seed})
		positions = append(positions, change.Position)
	}
	if slices.Sort(positions); !slices.Equal(slices.Compact(positions), []int{300, 301, 302}) {
		t.Errorf("at random: %v", positions)
	}
}

func TestRunningCasesChangeFromTheMomentOn(t *testing.T) {
	for _, place := range []simulator.Place{at(500), {Date: time.Date(2024, time.January, 4, 0, 0, 0, 0, time.UTC)}} {
		s := &simulator.Scenario{Model: office(t), Cases: 1000, Drifts: []simulator.Drift{
			{At: place, Running: true, Edits: parseEdits(t, "insert: {activity: X, before: I}", "set: {durations: {E: 2m}}")},
		}}
		result := run(t, s, simulator.Options{})
		l, change, earlier := result.Log, result.Truth.Changes[0], 0
		for c := range l.Len() {
			if l.Began(c).UTC().Before(change.Time) != (c < change.Position) {
				t.Fatalf("case %d began at %v, but the change is %+v", c, l.Began(c).UTC(), change)
			}
			for _, e := range events(l, c) {
				if changed := service("E")(l, c) == 120; e.Activity == "E" && changed == e.Start.Before(change.Time) || e.Activity == "E" && changed && has("XI")(l, c) == 0 {
					t.Fatalf("case %d is %v, but the change is at %v", c, events(l, c), change.Time)
				}
			}
			if c < change.Position && has("XI")(l, c) == 1 {
				earlier++
			}
		}
		if earlier == 0 {
			t.Error("no running case changed")
		}
		checkTwin(t, s, result)
	}
}

func TestGradualDriftReachesRunningCases(t *testing.T) {
	s := &simulator.Scenario{Cases: 3000, Model: sketch(t, "start A timer B end", "{arrivals: fixed(1m), timers: {timer: 500m}}")}
	s.Drifts = []simulator.Drift{{At: at(1000), Shape: drift.Gradual, Over: cases(1000), Running: true, Edits: parseEdits(t, "substitute: {activity: B, with: X}")}}
	l := run(t, s, simulator.Options{}).Log
	near(t, "before", has("X").mean(l, 0, 498), 0, 0)
	near(t, "the first half", has("X").mean(l, 500, 1000), 0.25, 0.07)
	near(t, "the second half", has("X").mean(l, 1000, 1500), 0.75, 0.07)
	near(t, "after", has("X").mean(l, 1500, 3000), 1, 0)
}

func TestBacklogCarriesAcrossADrift(t *testing.T) {
	wait := func(running bool, c int) float64 {
		s := &simulator.Scenario{Cases: 200, Model: sketch(t, "start A B end", "{arrivals: fixed(10m), pools: {clerk: 1}, who: {B: clerk}, durations: {B: 20m}}")}
		s.Drifts = []simulator.Drift{{At: at(100), Running: running, Edits: parseEdits(t, "set: {pools: {clerk: 100}}")}}
		return waiting("B")(run(t, s, simulator.Options{}).Log, c) / 60
	}
	near(t, "the minutes that case 90 waits for its own clerk", wait(false, 90), 900, 0)
	near(t, "the minutes that it waits if it may use the new ones", wait(true, 90), 99, 0)
}

// Running cases are the hard part: they must never be moved to a version in
// which their tokens cannot join.
func TestEveryCaseEnds(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		s := &simulator.Scenario{Cases: 60, Model: randomModel(r)}
		for range rapid.IntRange(1, 4).Draw(r, "drifts") {
			s.Drifts = append(s.Drifts, simulator.Drift{
				At: at(rapid.IntRange(1, 59).Draw(r, "at")), Running: true, Edits: parseEdits(t, "random: control-flow"),
			})
		}
		result, err := s.Run(t.Context(), simulator.Options{Seed: rapid.Uint64().Draw(r, "seed")})
		if err != nil {
			r.Fatal(err)
		}
		if result.Log.Len() != s.Cases && len(result.Warnings) == 0 {
			r.Fatalf("the log has %d cases", result.Log.Len())
		}
	})
}
