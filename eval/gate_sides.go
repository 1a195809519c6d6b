package eval

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
)

// A side holds one detector's result on each log of one run.
type side map[LogID]Tally

func (g Gate) sides(jobs []Job) map[string]side {
	sides := map[string]side{}
	for _, e := range g.Rule.Rank(jobs) {
		name := e.Name
		if e.Order == drift.FileOrder {
			name += fileOrderSuffix
		}
		sides[name] = side{}
		for _, job := range e.Jobs {
			sides[name][job.LogID] = g.Rule.ScoreJob(job).Tally
		}
	}
	return sides
}

// likeWithLike returns the current jobs without Begun, if the baseline has alarms
// and none of them has it.
func likeWithLike(baseline, current []Job) []Job {
	has := func(is func(drift.Detection) bool) bool {
		return slices.ContainsFunc(baseline, func(job Job) bool { return slices.ContainsFunc(job.Detections, is) })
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

const fileOrderSuffix = " (file order)"

func (s side) logs() []LogID { return slices.SortedFunc(maps.Keys(s), LogID.Compare) }

// kinds returns the side's logs without their seeds.
func (s side) kinds() map[LogID]bool {
	kinds := map[LogID]bool{}
	for id := range s {
		kinds[id.unseeded()] = true
	}
	return kinds
}

func (id LogID) unseeded() LogID {
	id.Seed = 0
	return id
}

// pool adds up a side by scenario. Under "" it adds up all the logs of the
// given kinds, so that a new scenario does not move the overall figures.
func (s side) pool(kinds map[LogID]bool) map[string]Tally {
	known := map[string]bool{}
	for id := range kinds {
		known[id.Scenario] = true
	}
	pooled := map[string]Tally{}
	add := func(scenario string, log Tally) {
		t := pooled[scenario]
		t.Add(log)
		pooled[scenario] = t
	}
	for _, id := range s.logs() {
		compared := len(kinds) == 0 || kinds[id.unseeded()]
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
	if !slices.ContainsFunc(run.Jobs(), func(job Job) bool { return !job.Tuning }) {
		return fmt.Errorf("the %s has no reported jobs; run it with at least one seed", name)
	}
	return nil
}

// covers reports what the baseline has and the current run lacks, seeds apart.
func covers(after, before map[string]side) error {
	missing, lacks := 0, map[string]bool{}
	for name, logs := range before {
		kinds := after[name].kinds()
		for id := range logs {
			switch {
			case kinds[id.unseeded()]:
				continue
			case len(kinds) == 0:
				lacks["detector "+name] = true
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
		missing, firstFew(slices.Sorted(maps.Keys(lacks))))
}

func firstFew(items []string) string {
	const few = 5
	if len(items) > few {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:few], ", "), len(items)-few)
	}
	return strings.Join(items, ", ")
}
