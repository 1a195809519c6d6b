package simulator_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/simulator"
)

// longCases has cases that last 500 arrivals on average.
const longCases = "{arrivals: fixed(1h), timers: {timer: exponential(500h)}, attributes: {era: {values: {old: 1}, visible: true}}}"

func TestExportsAreCutsOfTheWholeLog(t *testing.T) {
	const warmUp, cases = 1000, 2000
	s := simulator.Scenario{Model: sketch(t, "start A timer B end", longCases), WarmUp: warmUp, Cases: cases}
	opens := time.Date(2024, time.January, 1, warmUp, 0, 0, 0, time.UTC)
	changes, closes := opens.Add(800*time.Hour), opens.Add(cases*time.Hour)
	s.Drifts = []simulator.Drift{
		{At: simulator.Place{Date: changes}, Running: true, Edits: parseEdits(t, "set: {durations: {B: 2m}}")},
		{At: at(900), Edits: parseEdits(t, "set: {attributes: {era: {values: {new: 1}}}}")},
	}
	// A long export of closed cases has the whole history of those that matter.
	all := s
	all.Export, all.Cases = simulator.Closed, 5*cases
	whole := run(t, &all, simulator.Options{}).Log

	for _, s.Export = range []simulator.Export{simulator.Whole, simulator.CutEnd, simulator.CutBoth, simulator.Completed, simulator.Closed} {
		var want [][]eventlog.Event
		for c := range whole.Len() {
			es := events(whole, c)
			began, ended := es[0].Start, es[1].Complete
			early, open := began.Before(opens), ended.After(closes)
			if s.Export == simulator.CutEnd || s.Export == simulator.CutBoth {
				es = slices.DeleteFunc(es, func(e eventlog.Event) bool { return e.Start.Before(opens) || e.Complete.After(closes) })
			}
			if len(es) > 0 && began.Before(closes) && map[simulator.Export]bool{
				simulator.Whole: !early, simulator.CutEnd: !early, simulator.CutBoth: true, simulator.Completed: !early && !open, simulator.Closed: !open,
			}[s.Export] {
				want = append(want, es)
			}
		}
		slices.SortStableFunc(want, func(a, b []eventlog.Event) int { return a[0].Start.Compare(b[0].Start) })
		result := run(t, &s, simulator.Options{})
		l := result.Log
		if l.Len() != len(want) || result.Truth.Cases != len(want) {
			t.Fatalf("%s has %d cases, want %d", s.Export, l.Len(), len(want))
		}
		firstNew, earlier := -1, 0
		for c := range want {
			if !slices.Equal(events(l, c), want[c]) || l.Finished(c).UTC().Before(opens) {
				t.Fatalf("%s: case %d is %v, want %v", s.Export, c, events(l, c), want[c])
			}
			if firstNew < 0 && labelled("new")(l, c) == 1 {
				firstNew = c
			}
			earlier += int(indicator(want[c][0].Start.Before(changes)))
		}
		if got := result.Truth.Changes; len(got) != 2 || got[0].Position != earlier || got[1].Position != firstNew || !got[0].Time.Equal(changes) {
			t.Errorf("%s: the truth is %+v, want positions %d and %d", s.Export, got, earlier, firstNew)
		}
	}
}

// By Little's law, 500 cases are running at any time of the steady state, and
// they end as fast as others arrive.
func TestLongCasesStartInTheirSteadyState(t *testing.T) {
	start := time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)
	for _, export := range []simulator.Export{simulator.CutBoth, simulator.Closed} {
		s := &simulator.Scenario{Model: sketch(t, "start A timer B end", longCases), Cases: 2000, Export: export}
		l := run(t, s, simulator.Options{}).Log
		var ended [4]float64
		running := 0.0
		for c := range l.Len() {
			if strings.HasSuffix(trace(l, c), "B") {
				ended[min(int(l.Finished(c).UTC().Sub(start).Hours()/500), 3)]++
			}
			running += indicator(trace(l, c) == "B" || l.Began(c).UTC().Before(start))
		}
		near(t, string(export)+": cases from before the period", running, 500, 70)
		for i, n := range ended {
			near(t, fmt.Sprint(export, ": ends in quarter ", i), n, 500, 70)
		}
	}
}

// The queue for a task at the end of long cases is M/M/1 at a load of a half,
// from the first case to the last.
func TestLongCasesMeetSteadyQueues(t *testing.T) {
	s := &simulator.Scenario{Cases: 8000, WarmUp: simulator.AutoWarmUp, Model: sketch(t, "start A timer B end",
		"{arrivals: 1h, timers: {timer: 2000h}, pools: {p: 1}, who: {A: p, B: p}, durations: {A: exponential(15m), B: exponential(15m)}}")}
	l := run(t, s, simulator.Options{}).Log
	wait := measure(func(l *eventlog.Log, c int) float64 { return waiting("B")(l, c) - 2000*3600 })
	near(t, "the wait of the last cases", wait.mean(l, 6000, 8000), 900, 250)
	busy := 0.0
	for e := range l.Events() {
		busy += indicator(l.Complete[e].Since(l.Began(0)) < 2000*3600) * l.Service(e)
	}
	near(t, "the logged cases' part of the first 2,000 hours", busy/(2000*3600), 0.25, 0.03)
	near(t, "days from the start to the first case", l.Began(0).UTC().Sub(time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)).Hours()/24, 0, 10)
}

func TestAWarmUpThatFallsShortSaysSo(t *testing.T) {
	s := &simulator.Scenario{Model: sketch(t, "start A timer B end", "{arrivals: fixed(1h), timers: {timer: 30000h}}"), Cases: 10, Export: simulator.Closed}
	warnings := fmt.Sprint(run(t, s, simulator.Options{}).Warnings)
	if !strings.Contains(warnings, "write warm_up: 30001") || !strings.Contains(warnings, "has no case") {
		t.Errorf("the warnings are %s", warnings)
	}
}

func TestExportsAreRead(t *testing.T) {
	for keys, want := range map[string]string{
		"export: Closed, warm_up: Auto": "closed -1",
		"export: cut-end, warm_up: 7":   "cut-end 7",
		"export: closed, cut_off: true": "keep only export",
		"export: complete":              `did you mean "completed"`,
		"warm_up: -1":                   "use 0 to",
		"warm_up: 3d":                   "not a warm-up",
	} {
		s, err := simulator.Parse("file", []byte("{model: insurance, "+keys+"}"))
		got := fmt.Sprint(err)
		if err == nil {
			got = string(s.Export) + " " + strconv.Itoa(s.WarmUp)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s: got %s, want %s", keys, got, want)
		}
	}
}

func TestFormDriftsWhileTheMeanStays(t *testing.T) {
	sd := func(x []float64) float64 { return stat.StdDev(x, nil) }
	between := func(low, high float64) func([]float64) float64 {
		return func(x []float64) (share float64) {
			for _, v := range x {
				share += indicator(low < v && v < high) / float64(len(x))
			}
			return share
		}
	}
	for _, c := range []struct {
		from, to                 string
		magnitude                float64
		statistic                func([]float64) float64
		before, after, tolerance float64
	}{
		{"gamma(100s, 20s)", "spread(2)", 0.5, sd, 20, 30, 1},
		{"gamma(100s, 20s)", "spread(2)", 2, sd, 20, 60, 2},
		{"uniform(80s, 120s)", "tail(5%, 4)", 0.5, between(200, 1e9), 0, 0.025, 0.006},
		{"uniform(80s, 120s)", "tail(5%, 4)", 2, between(450, 1e9), 0, 0.05, 0.008},
		{"normal(100s, 20s)", "modes(0.98)", 0.5, between(95, 105), 0.197, 0.099, 0.015},
		{"normal(100s, 20s)", "modes(0.98)", 1, sd, 20, 20, 0.6},
		{"pareto(100s, 5)", "pareto(100s, 3)", 0.5, between(160, 1e9), 0.03125, 0.0483, 0.007},
		{"weibull(100s, 1)", "weibull(100s, 0.75)", 2, between(450, 1e9), 0.0111, 0.0498, 0.007},
	} {
		s := &simulator.Scenario{Cases: 20_000, Model: sketch(t, "start A end", "durations:\n  A: "+c.from), Drifts: []simulator.Drift{
			{At: at(10_000), Magnitude: c.magnitude, Edits: parseEdits(t, `set: {durations: {A: "`+c.to+`"}}`)},
		}}
		l := run(t, s, simulator.Options{}).Log
		for half, want := range []float64{c.before, c.after} {
			x := make([]float64, 10_000)
			for i := range x {
				x[i] = l.Service(half*10_000 + i)
			}
			near(t, c.to+": the mean", stat.Mean(x, nil), 100, 0.035*sd(x))
			near(t, c.to+": the statistic", c.statistic(x), want, c.tolerance)
		}
	}
}
