package simulator_test

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/simulator"
)

// A job is what a log says of task B in a case that does A first. People are
// known by the number in their name.
type job struct {
	ready, start, complete time.Time
	giver, person          int
	isUrgent               bool
}

func jobsOf(l *eventlog.Log) []job {
	numberOf := func(e int) int {
		_, digits, _ := strings.Cut(l.Resources.Name(l.Resource[e]), "-")
		n, _ := strconv.Atoi(digits)
		return n
	}
	jobs := make([]job, l.Len())
	for c := range jobs {
		a, end := l.Span(c)
		b := end - 1
		jobs[c] = job{l.Complete[b-1].UTC(), l.Start[b].UTC(), l.Complete[b].UTC(), numberOf(a), numberOf(b), end-a > 2}
	}
	return jobs
}

// A gauge is a number for one job, or NaN, given the jobs around it in order.
type gauge func(j job, around []job) float64

func (g gauge) mean(jobs []job, from, to, reach int) float64 {
	return measure(func(_ *eventlog.Log, c int) float64 {
		return g(jobs[c], jobs[max(c-reach, 0):min(c+reach, len(jobs))])
	}).mean(nil, from, to)
}

// rivals counts the jobs that waited when j started, by when they had come.
func rivals(j job, around []job) (older, newer int) {
	for i := range around {
		if o := &around[i]; o.start.After(j.start) && o.ready.Before(j.ready) {
			older++
		} else if o.start.After(j.start) && o.ready.Before(j.start) {
			newer++
		}
	}
	return older, newer
}

func onlyIf(applies bool, x float64) float64 {
	if !applies {
		return math.NaN()
	}
	return x
}

func tookNewest(j job, around []job) float64 {
	older, newer := rivals(j, around)
	return onlyIf(older+newer > 0, indicator(newer == 0))
}

// tookAny has the mean 1 for random picks, and 0 for first-in ones.
func tookAny(j job, around []job) float64 {
	older, newer := rivals(j, around)
	return onlyIf(older+newer > 0, 2*float64(older)/float64(older+newer))
}

// tookUrgent looks at the picks where the oldest job was not urgent, and one was.
func tookUrgent(j job, around []job) float64 {
	oldest, urgent := j, j.isUrgent
	for i := range around {
		if o := &around[i]; o.start.After(j.start) && o.ready.Before(j.start) {
			if urgent = urgent || o.isUrgent; o.ready.Before(oldest.ready) {
				oldest = *o
			}
		}
	}
	return onlyIf(urgent && !oldest.isUrgent, indicator(j.isUrgent))
}

func batchSize(j job, around []job) (size float64) {
	for i := range around {
		size += indicator(around[i].start.Equal(j.start))
	}
	return size
}

func waitOfFirst(j job, around []job) float64 {
	isLater := slices.ContainsFunc(around, func(o job) bool { return o.start.Equal(j.start) && o.ready.Before(j.ready) })
	return onlyIf(!isLater, waitOf(j, nil))
}

func waitOf(j job, _ []job) float64 { return j.start.Sub(j.ready).Minutes() }

// placesOn measures whether B went to the one who sits so far from who did A.
func placesOn(places int) gauge {
	return func(j job, _ []job) float64 { return indicator((j.giver+places-j.person)%5 == 0) }
}

// seenInShift counts who worked in the same twelve hours.
func seenInShift(j job, around []job) (count float64) {
	var seen [11]bool
	for i := range around {
		if o := &around[i]; o.start.Unix()/43200 == j.start.Unix()/43200 && !seen[o.person] {
			seen[o.person], count = true, count+1
		}
	}
	return count
}

const (
	busyClerk  = "pools: {clerk: 1}, who: {B: clerk}, durations: {B: exponential(8m)}"
	fiveClerks = "pools: {clerk: 5}, who: {A: clerk, B: clerk}, durations: {'*': 1s}"
	twoShifts  = "pools: {clerk: {size: 2, shifts: [Mon-Sun 0-12, Mon-Sun 12-24]}}, who: {B: clerk}, durations: {B: 1s}"
	urgency    = `priorities: {B: {when: done("U"), then: 1}}`
)

// staffDrifts give what a gauge shows before a change, at half of it, and after
// it. Halfway is NaN for a change that has no numbers.
var staffDrifts = []struct {
	name, model, set    string
	perspective         drift.Perspective
	gauge               gauge
	reach               int
	before, half, after float64
	tolerance           float64
}{
	{"last-in", busyClerk, "pools: {clerk: {queue: last-in}}", drift.Time, tookNewest, 150, 0, 0.5, 1, 0.06},
	{"random", busyClerk, "pools: {clerk: {queue: random}}", drift.Time, tookAny, 60, 0, 0.5, 1, 0.09},
	{"priority queue", strings.Replace(busyClerk, "1", "{size: 1, queue: first-in}", 1) + ", " + urgency, "pools: {clerk: {queue: priority}}", drift.Time, tookUrgent, 60, 0, 0.5, 1, 0.1},
	{"priorities", busyClerk, urgency, drift.Time, tookUrgent, 60, 0, math.NaN(), 1, 0.01},
	{"batches begin", "", "batches: {B: 9}", drift.Time, batchSize, 12, 1, 5, 9, 0.3},
	{"batches end", "batches: {B: 9}", "batches: {B: none}", drift.Time, batchSize, 12, 9, 5, 1, 0.3},
	{"batch wait", "batches: {B: {size: 99, wait: 20m}}", "batches: {B: {wait: 1h}}", drift.Time, waitOfFirst, 20, 20, 40, 60, 1.5},
	{"batch period", "batches: {B: {every: 20m}}", "batches: {B: {every: 1h}}", drift.Time, waitOf, 0, 10, 20, 30, 1.5},
	{"batch schedule", "", "batches: {B: {at: 'Mon-Sun 0:00, 12:00'}}", drift.Time, waitOf, 0, 0, 180, 360, 25},
	{"keep", fiveClerks, "handovers: {B: {keep: 80%}}", drift.Resource, placesOn(0), 0, 0.2, 0.52, 0.84, 0.05},
	{"favourite", fiveClerks, "handovers: {B: favourite}", drift.Resource, placesOn(1), 0, 0.2, 0.6, 1, 0.05},
	{"another favourite", fiveClerks + ", handovers: {B: favourite}", "handovers: {B: {favourite: 1, colleague: 3, from: A}}", drift.Resource, placesOn(3), 0, 0, 0.5, 1, 0.05},
	{"leave", "pools: {clerk: 10}, who: {B: clerk}", "pools: {clerk: {leave: {share: 40%, length: 12h}}}", drift.Resource, seenInShift, 100, 10, 8, 6, 0.8},
	{"replace", fiveClerks, "pools: {clerk: {replace: 4}}", drift.Resource, func(j job, _ []job) float64 { return indicator(j.person > 5) }, 0, 0, 0.4, 0.8, 0.05},
	{
		"shifts", twoShifts, "pools: {clerk: {shifts: [{hours: Mon-Sun 0-18}, {hours: Mon-Sun 18-24}]}}", drift.Resource,
		func(j job, _ []job) float64 { return indicator(j.person == 1) }, 0, 0.5, 0.625, 0.75, 0.05,
	},
	{
		"rota", twoShifts, "pools: {clerk: {rota: 1d}}", drift.Resource,
		func(j job, _ []job) float64 { return indicator(j.person == 1 == (j.start.Hour() < 12)) }, 0, 1, math.NaN(), 0.5, 0.05,
	},
}

func TestStaffHabitsDrift(t *testing.T) {
	const third, margin = 3000, 300
	at, aThird := simulator.Place{Case: third}, simulator.Length{Cases: third}
	for _, h := range staffDrifts {
		m := sketch(t, "start A xor1 U xor2 B end; xor1 xor2", "{branches: {U: 0.3}, "+h.model+"}")
		if !strings.Contains(h.model+h.set, "priorit") {
			m = sketch(t, "start A B end", "{arrivals: 10m, "+h.model+"}")
		}
		// The wants are for the middle and the last third of the log.
		for name, c := range map[string]struct {
			simulator.Drift
			middle, last float64
		}{
			"sudden":      {simulator.Drift{At: at}, h.after, h.after},
			"weak":        {simulator.Drift{At: at, Magnitude: 0.5}, h.half, h.half},
			"by date":     {simulator.Drift{At: simulator.Place{Date: time.Date(2024, 1, 22, 0, 0, 0, 0, time.UTC)}, Running: true}, h.after, h.after},
			"gradual":     {simulator.Drift{At: at, Shape: drift.Gradual, Over: aThird}, math.NaN(), h.after},
			"incremental": {simulator.Drift{At: at, Shape: drift.Incremental, Over: aThird, Running: true}, math.NaN(), h.after},
			"recurring":   {simulator.Drift{At: at, Shape: drift.Recurring, Every: aThird}, h.after, h.before},
		} {
			if c.Edits = parseEdits(t, "set: {"+h.set+"}"); c.Shape == drift.Incremental && math.IsNaN(h.half) {
				continue
			}
			result := run(t, &simulator.Scenario{Model: m, Cases: 3 * third, Drifts: []simulator.Drift{c.Drift}}, simulator.Options{Seed: 1})
			jobs, what := jobsOf(result.Log), h.name+", "+name
			for i, want := range []float64{h.before, c.middle, c.last} {
				got := h.gauge.mean(jobs, i*third+margin, (i+1)*third-margin, h.reach)
				if !math.IsNaN(want) {
					near(t, what+", third "+strconv.Itoa(i+1), got, want, h.tolerance)
				} else if part := (got - h.before) / (h.after - h.before); !(part > 0.05 && part < 0.95) {
					t.Errorf("%s: halfway, the log has gone %.2f of the way", what, part)
				}
			}
			change := result.Truth.Changes[0]
			if !slices.Equal(change.Perspectives, []drift.Perspective{h.perspective}) || !slices.Contains(change.Activities, "B") {
				t.Errorf("%s: the truth has %+v", what, change)
			}
		}
	}
}
