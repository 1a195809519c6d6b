package gate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
)

// A side holds one detector's result on each log of one run.
type side map[scoring.LogID]scoring.Tally

func (g Gate) sides(jobs []scoring.Job) map[contestant]side {
	sides := map[contestant]side{}
	for _, e := range g.Rule.Rank(jobs) {
		name := contestant{e.Name, e.Order}
		sides[name] = side{}
		for _, job := range e.Jobs {
			sides[name][job.LogID] = g.Rule.ScoreJob(job).Tally
		}
	}
	return sides
}

// likeWithLike returns the current jobs without Begun, if the baseline has alarms
// and none of them has it.
func likeWithLike(baseline, current []scoring.Job) []scoring.Job {
	has := func(is func(drift.Detection) bool) bool {
		return slices.ContainsFunc(baseline, func(job scoring.Job) bool { return slices.ContainsFunc(job.Detections, is) })
	}
	if has(func(d drift.Detection) bool { return d.Begun > 0 }) || !has(func(d drift.Detection) bool { return d.Alarm > 0 }) {
		return current
	}
	current = slices.Clone(current)
	for i := range current {
		current[i].Detections = slices.Clone(current[i].Detections)
		for j := range current[i].Detections {
			current[i].Detections[j].Begun = 0
		}
	}
	return current
}

// A contestant is a detector or a grid, in one order of cases.
type contestant struct {
	spec  string
	order drift.Order
}

func (c contestant) String() string {
	if c.order == drift.FileOrder {
		return c.spec + " (file order)"
	}
	return c.spec
}

func contestants(sides map[contestant]side) []contestant {
	return slices.SortedFunc(maps.Keys(sides), func(a, b contestant) int { return cmp.Or(cmp.Compare(a.spec, b.spec), cmp.Compare(b.order, a.order)) })
}

func (s side) logs() []scoring.LogID { return slices.SortedFunc(maps.Keys(s), scoring.LogID.Compare) }

// kinds returns the side's logs without their seeds.
func (s side) kinds() map[scoring.LogID]bool {
	kinds := map[scoring.LogID]bool{}
	for id := range s {
		kinds[unseeded(id)] = true
	}
	return kinds
}

func unseeded(id scoring.LogID) scoring.LogID {
	id.Seed = 0
	return id
}

// pool adds up a side by scenario. Under "" it adds up all the logs of the
// given kinds, so that a new scenario does not move the overall figures.
func (s side) pool(kinds map[scoring.LogID]bool) map[string]scoring.Tally {
	known := map[string]bool{}
	for id := range kinds {
		known[id.Scenario] = true
	}
	pooled := map[string]scoring.Tally{}
	add := func(scenario string, log scoring.Tally) {
		t := pooled[scenario]
		t.Add(log)
		pooled[scenario] = t
	}
	for _, id := range s.logs() {
		compared := len(kinds) == 0 || kinds[unseeded(id)]
		if compared {
			add("", s[id])
		}
		if compared || !known[id.Scenario] {
			add(id.Scenario, s[id])
		}
	}
	return pooled
}

func complete(name string, run Results) error {
	done, missing := len(run.Jobs()), len(run.Missing())
	if missing > 0 {
		return fmt.Errorf("the %s is incomplete: %d of its %d jobs are missing; run it again to finish them", name, missing, done+missing)
	}
	if !slices.ContainsFunc(run.Jobs(), func(job scoring.Job) bool { return !job.Tuning }) {
		return fmt.Errorf("the %s has no reported jobs; run it with at least one seed", name)
	}
	return nil
}

// covers reports what the baseline has and the current run lacks, seeds apart.
func covers(after, before map[contestant]side) error {
	missing, lacks := 0, map[string]bool{}
	for name, logs := range before {
		kinds := after[name].kinds()
		for id := range logs {
			switch {
			case kinds[unseeded(id)]:
				continue
			case len(kinds) == 0:
				lacks["detector "+name.String()] = true
			default:
				lacks["scenario "+id.Scenario] = true
			}
			missing++
		}
	}
	if missing == 0 {
		return nil
	}
	return fmt.Errorf("%d jobs of the baseline are missing from the current run, which lacks all or part of %s; run those too, or make a new baseline",
		missing, suggest.Few(slices.Sorted(maps.Keys(lacks))))
}
