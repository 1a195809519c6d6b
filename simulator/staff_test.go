package simulator_test

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/simulator"
)

func TestBatchesThatCannotFillEnd(t *testing.T) {
	for _, c := range []struct {
		name, batch, change string
		mostDays            float64
	}{
		{"more than will ever come", "100000", "", 50},
		{"the last of the log", "7", "", 1},
		{"batching ends", "7", "set: {batches: {B: none}}", 1},
		{"the task goes", "7", "remove: B", 15},
	} {
		s := &simulator.Scenario{Cases: 2000, Model: sketch(t, "start A B end", "batches: {B: "+c.batch+"}")}
		if c.change != "" {
			s.Drifts = []simulator.Drift{{At: simulator.Place{Case: 500}, Edits: parseEdits(t, c.change)}}
		}
		l, longest := run(t, s, simulator.Options{}).Log, 0.0
		for i := range 2000 {
			if waited := waiting("B")(l, i); waited > longest {
				longest = waited
			}
		}
		if days := longest / 86400; l.Len() != 2000 || days == 0 || days > c.mostDays {
			t.Errorf("%s: %d cases, of which one waited %.3g days", c.name, l.Len(), days)
		}
	}
}

func TestBatchGoesOnWithoutWithdrawnItems(t *testing.T) {
	// Case n arrives at minute 10n and reaches B a minute later. The first is
	// ended while it gathers, while it is done, or when it is over.
	for _, c := range []struct{ batch, endedAfter, want string }{
		{"3", "15m", "31-41 31-41 31-41"},
		{"3", "25m", "21-31 21-31 51-61"},
		{"{size: 3, sequential: true}", "25m", "26-36 36-46 51-61"},
		{"{size: 3, sequential: true}", "35m", "31-41 41-51 51-61"},
	} {
		s := &simulator.Scenario{Cases: 4, Model: sketch(t, "start A and1 B end; and1 timer stop", `{arrivals: fixed(10m),
			pools: {clerk: 1}, who: {B: clerk}, durations: {B: 10m}, timers: {timer: `+c.endedAfter+`}, batches: {B: `+c.batch+`}}`)}
		s.Drifts = []simulator.Drift{{At: simulator.Place{Case: 1}, Edits: parseEdits(t, "set: {timers: {timer: 1d}}")}}
		var got []string
		l := run(t, s, simulator.Options{}).Log
		for i := 1; i < 4; i++ {
			b := events(l, i)[1]
			got = append(got, fmt.Sprintf("%d-%d", b.Start.Minute(), 60*b.Complete.Hour()+b.Complete.Minute()))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("batch %s, ended after %s: the others do B in the minutes %s, want %s", c.batch, c.endedAfter, got, c.want)
		}
	}
}

func TestRotaMovesShiftsAtLocalMidnight(t *testing.T) {
	tokyo := time.FixedZone("", 9*3600)
	l := simulate(t, 9000, "start A B end", `{zone: Asia/Tokyo, who: {B: clerk}, durations: {B: 1s},
		pools: {clerk: {size: 6, rota: 2w, shifts: [Mon-Sun 0-12, Mon-Sun 12-24, off]}}}`).Log
	monday := time.Date(2024, 1, 1, 0, 0, 0, 0, tokyo) // of week 2817, from 1970-01-05
	for _, j := range jobsOf(l) {
		turn := (2817 + int(j.start.Sub(monday).Hours()/168)) / 2
		if shift := j.start.In(tokyo).Hour() / 12; (j.person-1+turn)%3 != shift {
			t.Fatalf("clerk-%d works at %v", j.person, j.start.In(tokyo))
		}
	}
}

func TestBatchPeriodCountsInLocalTime(t *testing.T) {
	berlin, err := time.LoadLocation("Europe/Berlin")
	if err != nil {
		t.Fatal(err)
	}
	for _, j := range jobsOf(simulate(t, 3000, "start A B end", "{zone: Europe/Berlin, holidays: Jan 6, arrivals: 3h, batches: {B: {every: 1d}}}").Log) {
		if start := j.start.In(berlin); start.Hour() != 0 || waitOf(j, nil) > 25*60 {
			t.Fatalf("a task that came at %v starts at %v", j.ready, start)
		}
	}
}

func TestWorkPausesBetweenShifts(t *testing.T) {
	// The first clerk has 4 hours on Monday, none on Tuesday, and 8 on Wednesday.
	s := &simulator.Scenario{Cases: 1, Start: time.Date(1970, 1, 5, 0, 0, 0, 0, time.UTC), Model: sketch(t, "start A B end", `{arrivals: fixed(9w),
		who: {B: clerk}, durations: {B: 15h}, pools: {clerk: {size: 1, rota: 1d, shifts: [Mon-Sun 8-12, off, Mon-Sun 14-22]}}}`)}
	j := jobsOf(run(t, s, simulator.Options{}).Log)[0]
	if got := j.start.Format("Mon 15:04") + j.complete.Format(" Mon 15:04"); got != "Mon 08:00 Thu 11:00" {
		t.Errorf("the task takes from and to %s", got)
	}
}

func TestLeaveIsWholeSpansFromTheStart(t *testing.T) {
	const people, days = 300, 21
	result := simulate(t, 3600*days, "start A B end", "{arrivals: fixed(24s), pools: {clerk: {size: 300, leave: 25%}}, who: {B: clerk}}")
	var worked [people][days]bool
	for _, j := range jobsOf(result.Log) {
		worked[j.person-1][min(j.start.Day(), days)-1] = true
	}
	var away [days]float64
	for _, person := range worked {
		spell := 0
		for day, isThere := range person {
			if !isThere {
				away[day], spell = away[day]+1.0/people, spell+1
				continue
			}
			if spell%7 != 0 && spell != day {
				t.Fatalf("someone is away for %d days", spell)
			}
			spell = 0
		}
	}
	for _, day := range []int{0, 7, 14} {
		near(t, "the share that is away", away[day], 0.25, 0.07)
	}
	near(t, "the load", result.Load, 2.5/people/0.75, 1e-4)
	if len(result.Truth.Changes) > 0 {
		t.Errorf("leave is in the truth: %v", result.Truth.Changes)
	}
}

func TestKeptCaseWaitsForItsOwnerUnlessAway(t *testing.T) {
	const model = "{pools: {clerk: {size: 40, leave: %s}}, who: {A: clerk, B: clerk}, durations: {'*': exponential(2h)}, handovers: {'*': keep}}"
	result := simulate(t, 5000, "start A B end", fmt.Sprintf(model, "0"))
	if kept := gauge(func(j job, _ []job) float64 { return indicator(j.giver == j.person) }).mean(jobsOf(result.Log), 0, 5000, 0); kept != 1 || len(result.Warnings) > 0 {
		t.Errorf("%g of the cases are kept, with warnings %q", kept, result.Warnings)
	}
	handedOn := 0
	for _, j := range jobsOf(simulate(t, 5000, "start A B end", fmt.Sprintf(model, "{share: 10%, length: 5d}")).Log) {
		if handedOn += int(indicator(j.giver != j.person)); waitOf(j, nil) > 3*24*60 {
			t.Fatalf("a case waits %.0f minutes for someone on leave", waitOf(j, nil))
		}
	}
	if handedOn == 0 || handedOn > 100 {
		t.Errorf("%d cases were handed on", handedOn)
	}
}

func TestHandoversAcrossPools(t *testing.T) {
	l := simulate(t, 500, "start A X B end", `{pools: {clerk: 4, doctor: 4}, who: {A: clerk, X: doctor, B: clerk}, handovers: {X: favourite, B: keep}}`).Log
	pairs := map[string]bool{}
	for c := range l.Len() {
		e := events(l, c)
		pairs[e[0].Resource+" "+e[1].Resource+" "+e[2].Resource] = true
	}
	want := []string{"clerk-1 doctor-2 clerk-1", "clerk-2 doctor-3 clerk-2", "clerk-3 doctor-4 clerk-3", "clerk-4 doctor-1 clerk-4"}
	if got := slices.Sorted(maps.Keys(pairs)); !slices.Equal(got, want) {
		t.Errorf("cases go %q, want %q", got, want)
	}
}

func TestTasksAtOnceAreServers(t *testing.T) {
	const model = "{pools: {clerk: %s}, who: {B: clerk}, durations: {B: exponential(50m)}}"
	few, many := simulate(t, 3000, "start A B end", fmt.Sprintf(model, "{size: 2, at_once: 3}")), simulate(t, 3000, "start A B end", fmt.Sprintf(model, "6"))
	if !slices.Equal(few.Log.Start, many.Log.Start) || few.Load != many.Load || few.Log.Resources.Len() != 2 {
		t.Errorf("two who do three tasks at once do not work as six do")
	}
}

func TestEachDepartureIsInTheTruth(t *testing.T) {
	s := &simulator.Scenario{
		Cases: 20_000, WarmUp: 2000, Model: sketch(t, "start A B end", "{arrivals: 1h, pools: {clerk: {size: 5, turnover: 400%}}, who: {B: clerk}}"),
		Drifts: []simulator.Drift{{At: simulator.Place{Case: 10_000}, Edits: parseEdits(t, "set: {pools: {clerk: {turnover: 1200%}}}")}},
	}
	result := run(t, s, simulator.Options{Seed: 1})
	jobs, late := jobsOf(result.Log), 0.0
	for i, change := range result.Truth.Changes {
		if want := fmt.Sprintf("clerk-%d leaves, and clerk-%d joins", i+1, i+6); change.Description != want {
			t.Fatalf("change %d is %q, want %q", i, change.Description, want)
		}
		before, after := jobs[:change.Position], jobs[change.Position:]
		if slices.ContainsFunc(after, func(j job) bool { return j.person == i+1 }) ||
			slices.ContainsFunc(before, func(j job) bool { return j.person == i+6 && j.start.Before(change.Time) }) {
			t.Fatalf("the log does not have %q at %d", change.Description, change.Position)
		}
		late += indicator(change.Position >= 10_000)
	}
	expected := 5 * 4 * 10_000 / (365.25 * 24)
	near(t, "the early departures", float64(len(result.Truth.Changes))-late, expected, 3*math.Sqrt(expected))
	near(t, "the late departures", late, 3*expected, 3*math.Sqrt(3*expected))
	if twin := run(t, s, simulator.Options{Seed: 1, Twin: true}); len(twin.Truth.Changes) > 0 || twin.Log.Resources.Len() != 5 {
		t.Errorf("the twin has %d changes, and %d people", len(twin.Truth.Changes), twin.Log.Resources.Len())
	}
}

// TestAnyMixOfHabitsKeepsWorkApart also withdraws work in every state.
func TestAnyMixOfHabitsKeepsWorkApart(t *testing.T) {
	habits := func(r *rapid.T) string {
		pick := func(options ...string) string { return rapid.SampledFrom(options).Draw(r, "habit") }
		batch := func() string {
			return pick("none", "3", "{size: 4, sequential: true}", "{size: 0, every: 1h, share: 50%}", "{size: 5, wait: 20m}", "{at: 'Mon-Sun 9:00', sequential: true}")
		}
		return fmt.Sprintf("pools: {clerk: {queue: %s, leave: %s, %s}}, priorities: {%s: 1}, batches: {B: %s, C: %s}, handovers: {'*': %s}",
			pick("first-in", "last-in", "random", "priority", "{random: 0.3, last-in: 0.3}"), pick("none", "{share: 30%, length: 3h}"),
			pick("size: 3", "size: 5, calendar: Mon-Sun 6-22", "size: 6, shifts: [Mon-Sun 0-14, Mon-Sun 10-24, off], rota: 5h", "turnover: 9000%", "replace: 2"),
			pick("A", "B", "C"), batch(), batch(), pick("none", "keep", "{keep: 0.3, favourite: 0.4}", "{favourite: 1, from: A}"))
	}
	rapid.Check(t, func(r *rapid.T) {
		withdraws := rapid.Bool().Draw(r, "withdraws")
		paths := "start A and1 B end; and1 C end; and1 timer " + map[bool]string{true: "stop", false: "end"}[withdraws]
		m := sketch(t, paths, "{pools: {clerk: 4}, who: {'*': clerk}, durations: {'*': 'uniform(1m, 7m)'}, timers: {timer: exponential(40m)}}")
		m, _, err := parseEdits(t, "set: {"+habits(r)+"}")[0].Apply(m, edits.Options{Strength: 1})
		if err != nil {
			r.Fatal(err)
		}
		s := &simulator.Scenario{Model: m, Cases: 200, Drifts: []simulator.Drift{{
			At: simulator.Place{Case: 80}, Running: rapid.Bool().Draw(r, "running"), Edits: parseEdits(t, "set: {durations: {A: x1.1}, "+habits(r)+"}"),
			Magnitude: rapid.SampledFrom([]float64{0.5, 1}).Draw(r, "magnitude"),
		}}}
		result, err := s.Run(t.Context(), simulator.Options{Seed: rapid.Uint64().Draw(r, "seed")})
		if err != nil {
			r.Fatal(err)
		}
		if result.Log.Len() != 200 || !withdraws && result.Events != 600 {
			r.Fatalf("the log has %d cases and %d events", result.Log.Len(), result.Events)
		}
		checkOneTaskAtATime(r, result.Log)
	})
}

// checkOneTaskAtATime allows only the events of one batch to overlap.
func checkOneTaskAtATime(r *rapid.T, l *eventlog.Log) {
	var all []eventlog.Event
	for c := range l.Len() {
		own := events(l, c)
		if slices.ContainsFunc(own[1:], func(e eventlog.Event) bool { return e.Start.Before(own[0].Complete) }) {
			r.Fatalf("a task starts before it is due: %v", own)
		}
		all = append(all, own...)
	}
	slices.SortFunc(all, func(a, b eventlog.Event) int { return a.Start.Compare(b.Start) })
	latest := map[string]eventlog.Event{}
	for _, e := range all {
		last := latest[e.Resource]
		if together := last.Activity == e.Activity && last.Start.Equal(e.Start) && last.Complete.Equal(e.Complete); e.Start.Before(last.Complete) && !together ||
			!strings.HasPrefix(e.Resource, "clerk") {
			r.Fatalf("%v overlaps %v", e, last)
		}
		latest[e.Resource] = e
	}
}
