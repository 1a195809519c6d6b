package simulator_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

func simulate(t *testing.T, cases int, paths, parameters string) simulator.Result {
	t.Helper()
	return run(t, &simulator.Scenario{Model: sketch(t, paths, parameters), Cases: cases}, simulator.Options{Seed: 1})
}

// erlangC is the chance that a case waits in an M/M/c queue with this offered load.
func erlangC(servers int, offered float64) float64 {
	blocked := 1.0
	for n := 1; n <= servers; n++ {
		blocked = offered * blocked / (float64(n) + offered*blocked)
	}
	return blocked / (1 - offered/float64(servers)*(1-blocked))
}

func TestWaitingAgreesWithErlangC(t *testing.T) { checkErlangC(t, 20, 10_000) }

func TestWaitingAgreesWithErlangCClosely(t *testing.T) {
	testenv.Long(t)
	checkErlangC(t, 50, 200_000)
}

// checkErlangC takes its standard errors from independent runs, as the waits
// within one are not independent.
func checkErlangC(t *testing.T, runs, cases int) {
	for _, queue := range []struct{ servers, minutes int }{{1, 5}, {3, 21}, {70, 600}} {
		s := &simulator.Scenario{Cases: cases, WarmUp: 1000, Model: sketch(t, "start A B end", fmt.Sprintf(
			"{pools: {clerk: %d}, who: {B: clerk}, durations: {B: exponential(%dm)}}", queue.servers, queue.minutes))}
		waited := ofEvent("B", func(l *eventlog.Log, c, e int) float64 { return indicator(l.Waiting(c, e) > 0) })
		var waits, shares, loads []float64
		for seed := range uint64(runs) {
			r := run(t, s, simulator.Options{Seed: seed})
			waits, shares, loads = append(waits, waiting("B").mean(r.Log, 0, cases)), append(shares, waited.mean(r.Log, 0, cases)), append(loads, r.Load)
		}
		check := func(what string, values []float64, want float64) {
			mean, sd := stat.MeanStdDev(values, nil)
			t.Logf("M/M/%d: %s is %.4g ± %.2g, and in theory %.4g", queue.servers, what, mean, stat.StdErr(sd, float64(runs)), want)
			near(t, what, mean, want, 3.5*stat.StdErr(sd, float64(runs)))
		}
		offered, servers := float64(queue.minutes)/10, float64(queue.servers)
		chance := erlangC(queue.servers, offered)
		check("the mean wait", waits, chance*float64(queue.minutes*60)/(servers-offered))
		check("the share that waits", shares, chance)
		check("the load", loads, offered/servers)
	}
}

func TestBranchShares(t *testing.T) {
	const cases = 40_000
	for name, c := range map[string]struct {
		paths, parameters string
		want              map[string]float64 // by trace
	}{
		"exclusive": {"start xor A end; xor B end; xor C end", "branches: {xor: {A: 0.1, B: 0.3, C: 0.6}}",
			map[string]float64{"A": 0.1, "B": 0.3, "C": 0.6}},
		"loop": {"start xor1 A xor2 B end; xor2 xor1", "branches: {B: 0.6}",
			map[string]float64{"AB": 0.6, "AAB": 0.24, "AAAB": 0.096}},
		"parallel": {"start and1 A and2 C end; and1 B and2", "durations: {A: exponential(1m), B: exponential(3m)}",
			map[string]float64{"ABC": 0.75, "BAC": 0.25}},
		"inclusive draws again if it took none": {"start or1 A or2 C end; or1 B or2", "{branches: {or1: {A: 0.5, B: 0.2}}, durations: {B: 2m}}",
			map[string]float64{"AC": 0.4 / 0.6, "BC": 0.1 / 0.6, "ABC": 0.1 / 0.6}},
		"an inclusive join stops waiting for a token that ends": {"start and A or C end; and B xor or; xor end", "durations: {B: 2m}",
			map[string]float64{"ABC": 1}},
		"timers race": {"start race timer1 A end; race timer2 B end", "timers: {timer1: exponential(1h), timer2: 1h}",
			map[string]float64{"A": 1 - 1/math.E, "B": 1 / math.E}},
		"a tie is random": {"start race timer1 A end; race timer2 B end", "timers: {timer1: 1h, timer2: 1h}",
			map[string]float64{"A": 0.5, "B": 0.5}},
		"a condition races a timer": {"start and A end; and race timer1 B end; race timer2 C end",
			`{durations: {A: "uniform(0, 4h)", B: 1d}, timers: {timer1: 1h, timer2: {until: done("A")}}}`,
			map[string]float64{"AB": 0.75, "AC": 0.25}},
		"terminate abandons work": {"start and A stop; and B C end",
			`{arrivals: fixed(1h), pools: {clerk: 1}, who: {B: clerk, C: clerk}, durations: {A: "uniform(0, 4m)"}}`,
			map[string]float64{"A": 0.25, "BA": 0.25, "BCA": 0.5}},
		"an attribute steers": {"start xor A end; xor B end",
			`{attributes: {size: {values: {big: 0.2, small: 0.8}}}, branches: {A: [{when: size == "big", then: 1}, 0.25]}}`,
			map[string]float64{"A": 0.4, "B": 0.6}},
		"a case's past steers": {"start xor1 A xor2 B end; xor2 xor1",
			`{durations: {A: "uniform(0, 2m)"}, branches: {B: [{when: count("A") == 2 or took("A") > 90, then: 1}, 0]}}`,
			map[string]float64{"AB": 0.25, "AAB": 0.75}},
	} {
		t.Run(name, func(t *testing.T) {
			l, counts := simulate(t, cases, c.paths, c.parameters).Log, map[string]float64{}
			for i := range cases {
				counts[trace(l, i)]++
			}
			for variant, p := range c.want {
				near(t, variant, counts[variant]/cases, p, 4*math.Sqrt(p*(1-p)/cases))
			}
		})
	}
}

func TestFreeResourceIsPickedAtRandom(t *testing.T) {
	l := simulate(t, 20_000, "start A end", "{pools: {junior: 3, senior: {size: 1, speed: 2}}, who: {A: [junior, senior]}, durations: {A: 2s}}").Log
	for _, resource := range []string{"junior-1", "junior-2", "junior-3", "senior"} {
		near(t, resource, doneBy("A", resource).mean(l, 0, l.Len()), 0.25, 0.012)
	}
	near(t, "the senior's service time", given(doneBy("A", "senior"), service("A")).mean(l, 0, l.Len()), 1, 0)
}

func TestNoResourceDoesTwoThingsAtOnce(t *testing.T) {
	s := &simulator.Scenario{Cases: 6000, Model: sketch(t, "start A and1 B and2 xor D end; and1 C and2; xor stop", `
pools: {day: {size: 5, calendar: Mon-Fri 08:00-18:00}, shift: 2}
who: {A: day, B: [day, shift], C: shift, D: [day, shift]}
durations: {A: exponential(5m), B: exponential(9m), C: exponential(9m)}`)}
	s.Drifts = []simulator.Drift{
		{At: simulator.Place{Case: 2000}, Edits: parseEdits(t, "set: {pools: {day: 3}}")},
		{At: simulator.Place{Case: 2050}, Running: true, Edits: parseEdits(t, "set: {pools: {shift: 4}, who: {A: shift}}")},
	}
	l := run(t, s, simulator.Options{}).Log
	var all []eventlog.Event
	for c := range l.Len() {
		all = append(all, events(l, c)...)
	}
	slices.SortFunc(all, func(a, b eventlog.Event) int {
		return cmp.Or(strings.Compare(a.Resource, b.Resource), a.Start.Compare(b.Start), a.Complete.Compare(b.Complete))
	})
	for i, e := range all[1:] {
		if before := all[i]; before.Resource == e.Resource && e.Start.Before(before.Complete) {
			t.Fatalf("%v overlaps %v", before, e)
		}
	}
}

func TestWorkKeepsToItsHours(t *testing.T) {
	l := simulate(t, 7, "start A end", "{arrivals: fixed(1d), pools: {clerk: {size: 1, calendar: Mon-Fri 09:00-17:00}}, who: {A: clerk}, durations: {A: 6h}}").Log
	var got []string
	for c := 4; c < 7; c++ {
		e := events(l, c)[0]
		got = append(got, e.Start.Format("Mon 15")+" to "+e.Complete.Format("Mon 15"))
	}
	if want := []string{"Fri 09 to Fri 15", "Mon 09 to Mon 15", "Mon 15 to Tue 13"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestArrivalsKeepToTheirHours(t *testing.T) {
	l := simulate(t, 2000, "start A end", "arrivals: {every: 10m, calendar: Sat 10:00-12:00}").Log
	for c := range l.Len() {
		if at := l.Began(c).UTC(); at.Weekday() != time.Saturday || at.Hour()/2 != 5 {
			t.Fatalf("case %d arrives on %v", c, at)
		}
	}
}

// Without a warm-up the first case never waits, and without the cases that
// follow the log the last would wait less at its second task.
func TestQueuesAreAsFullAtBothEnds(t *testing.T) {
	s := &simulator.Scenario{Cases: 20, WarmUp: 100, Model: sketch(t, "start A B timer C end",
		"{pools: {clerk: 1}, who: {B: clerk, C: clerk}, timers: {timer: 5h}, durations: {B: exponential(6m), C: 1s}}")}
	const runs = 400
	first, last := 0.0, 0.0
	for seed := range uint64(runs) {
		l := run(t, s, simulator.Options{Seed: seed}).Log
		first += waiting("B")(l, 0) / runs
		last += (waiting("C")(l, 19) - 5*3600) / runs
	}
	near(t, "the first case's wait", first, 540, 150)
	near(t, "the last case's wait", last, 540, 150)
}

func TestFaultsNameElementAndCase(t *testing.T) {
	for _, c := range []struct{ paths, parameters, want string }{
		{"start xor A and C end; xor B and", "", `deadlock: case 1 waits at parallel gateway "and"`},
		{"start A timer B end", `timers: {timer: {until: done("B")}}`, `deadlock: case 1 waits at intermediate event "timer"`},
		{"start xor1 A xor2 B end; xor2 xor1", "{branches: {B: 0}, durations: {A: 1ms}}", `endless loop: case 1 has passed task "A"`},
		{"start xor1 xor2 B end; xor2 xor1", "branches: {B: 0}", `endless loop: case 1 has passed exclusive gateway "xor2"`},
		{"start xor1 A xor2 B end; xor2 xor1", "{branches: {B: 0}, pools: {clerk: 1}, who: {A: clerk}}", `endless loop: case 1 has passed task "A"`},
		{"start xor1 A xor2 B end; xor2 xor1", `{branches: {B: [{when: done("B"), then: 1}, 0]}, durations: {A: 1ms}}`, `case 1 has passed task "A" (A) 100001 times`},
		{"start xor1 A and xor1; and B xor1", "", "endless loop: case 1 "},
		{"start A end", "{pools: {clerk: 1}, who: {A: clerk}, durations: {A: 1d}}", `pool "clerk" is overloaded: more than 50 tasks wait when case 52 reaches task "A"`},
		{"start A end", "durations: {A: 1000000w}", `case 1 runs past the year 9999 at task "A"`},
		{"start A end", "arrivals: 100000w", "the arrivals run past the year 9999"},
	} {
		s := &simulator.Scenario{Model: sketch(t, c.paths, c.parameters), Cases: 100, QueueLimit: 50}
		if _, err := s.Run(t.Context(), simulator.Options{}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", c.paths, err, c.want)
		}
	}
}

func TestOverloadIsAWarning(t *testing.T) {
	for minutes, overloaded := range map[int]bool{9: false, 11: true} {
		result := simulate(t, 5000, "start A end", fmt.Sprintf("{pools: {clerk: 1}, who: {A: clerk}, durations: {A: exponential(%dm)}}", minutes))
		if warned := strings.Contains(strings.Join(result.Warnings, ""), `pool "clerk" is overloaded`); warned != overloaded {
			t.Errorf("at a load of %d0%%: %q", minutes, result.Warnings)
		}
	}
}

func TestRunHonoursItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := &simulator.Scenario{Model: sketch(t, "start A end", ""), Cases: 10_000_000}
	if _, err := s.Run(ctx, simulator.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAllTimersLeavesOutEventsThatDoNotWait(t *testing.T) {
	s := halfway(t, "start A timer1 timer2 B end", "timers: {timer1: 1h}", "set: {timers: {'*': 2h}}")
	l := run(t, s, simulator.Options{}).Log
	near(t, "the wait before B", waiting("B").mean(l, 100, 200), 7200, 0)
}
