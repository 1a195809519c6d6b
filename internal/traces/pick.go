package traces

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models/edits"
)

const (
	// sampleSize is how many cases are looked at to pick an edit.
	sampleSize = 1000
	// mostActivities is how many of the commonest activities an edit may be picked for.
	mostActivities = 16
	// leastReach is the share of the cases that a picked edit must fit, and
	// nearBest how close to the best of its pattern it must come.
	leastReach = 0.1
	nearBest   = 0.75
	// mostAgainst is how often two activities may stand in the other order, relative
	// to the usual one. If both were as common, a swap would change nothing.
	mostAgainst = 0.2
)

// A site is a step, and the share of the cases that it fits.
type site struct {
	step  edits.Step
	reach float64
}

// A survey is evenly spaced cases of a source, as earlier drifts leave them.
type survey struct {
	*Editor
	sample []Trace
	// common are the activities that the most cases have.
	common []int32
}

func (e *Editor) survey() survey {
	s := survey{Editor: e, sample: make([]Trace, min(len(e.Slots), sampleSize))}
	cases, last := make([]int, e.Activities.Len()), make([]int, e.Activities.Len())
	for i := range s.sample {
		t := &s.sample[i]
		e.Load(t, e.Slots[i*len(e.Slots)/len(s.sample)].Case)
		e.Earlier(t)
		for _, event := range t.Events {
			if a := event.Activity; last[a] != i+1 {
				if cases[a]++; cases[a] == 1 {
					s.common = append(s.common, a)
				}
				last[a] = i + 1
			}
		}
	}
	slices.SortStableFunc(s.common, func(a, b int32) int { return cmp.Compare(cases[b], cases[a]) })
	s.common = slices.DeleteFunc(s.common, func(a int32) bool { return e.Activities.Name(a) == "" || e.Activities.Name(a) == "*" })
	s.common = s.common[:min(len(s.common), mostActivities)]
	return s
}

// share returns the part of the cases that pass a test.
func (s survey) share(test func(*Trace) bool) float64 {
	n := 0
	for i := range s.sample {
		if test(&s.sample[i]) {
			n++
		}
	}
	return float64(n) / float64(len(s.sample))
}

// pick chooses one of a random step's patterns, and a site for it.
func (e *Editor) pick(random edits.Step, r *rand.Rand) (edits.Step, error) {
	s := e.survey()
	for _, i := range r.Perm(len(random.Names)) {
		if sites := s.sites(random.Names[i]); len(sites) > 0 {
			step := sites[r.IntN(len(sites))].step
			step.Pos = random.Pos
			return step, nil
		}
	}
	return random, fmt.Errorf("the log has no place for the patterns %s; list others, or name the activities", strings.Join(random.Names, ", "))
}

// sites returns the places at which a pattern reaches the most cases.
func (s survey) sites(pattern string) (sites []site) {
	best := 0.0
	for _, a := range s.common {
		for _, site := range s.sitesAt(pattern, a) {
			sites, best = append(sites, site), max(best, site.reach)
		}
	}
	return slices.DeleteFunc(sites, func(s site) bool { return s.reach < max(nearBest*best, leastReach) })
}

// sitesAt returns the ways to apply a pattern to an activity. Their sizes are
// those that the patterns have in a model.
func (s survey) sitesAt(pattern string, a int32) []site {
	name := s.Activities.Name(a)
	step := edits.Step{Kind: pattern, Names: []string{name}}
	fits := func(t *Trace) bool { return t.Has(a) }
	if slices.Contains([]string{"insert-conditional", "skippable", "loopable"}, pattern) {
		step.Probability = new(0.5)
	}
	switch pattern {
	case "insert", "insert-conditional", "insert-parallel":
		step.Kind, step.Names, step.Place, step.Neighbour = "insert", []string{s.fresh()}, "after", name
		if pattern == "insert-parallel" {
			step.Place = "parallel_to"
		}
	case "substitute":
		step.With = []string{s.fresh()}
	case "loopable":
	case "remove", "skippable":
		fits = func(t *Trace) bool {
			return t.Has(a) && slices.ContainsFunc(t.Events, func(e Event) bool { return e.Activity != a })
		}
	case "duration":
		step.Kind, step.Factor, fits = "durations", 1.5, func(t *Trace) bool { return s.takesTime(t, a) }
	case "who":
		other := s.standIn(a)
		step.With = []string{s.log.Resources.Name(other)}
		fits = func(t *Trace) bool {
			return other != eventlog.NoName && slices.ContainsFunc(t.Events, func(e Event) bool { return e.Activity == a && e.Resource != other })
		}
	case "branch":
		share := s.share(fits)
		if step.Kind, step.Probability = "branches", new(share+0.3); share > 0.5 {
			*step.Probability = share - 0.3
		}
		return []site{{step, min(share, 1-share)}}
	case "swap", "move", "duplicate":
		return s.pairs(step, a)
	default:
		return nil
	}
	return []site{{step, s.share(fits)}}
}

// pairs returns the step with each activity that usually comes later than a.
func (s survey) pairs(step edits.Step, a int32) (sites []site) {
	precedes := func(a, b int32) float64 {
		return s.share(func(t *Trace) bool { return t.Has(a) && t.find(a, 0) < t.find(b, 0) })
	}
	for _, b := range s.common {
		pair, reach := step, precedes(a, b)
		if precedes(b, a) > mostAgainst*reach {
			continue
		}
		if pair.Kind == "swap" {
			pair.Names = []string{step.Names[0], s.Activities.Name(b)}
		} else {
			pair.Place, pair.Neighbour = "after", s.Activities.Name(b)
		}
		sites = append(sites, site{pair, reach})
	}
	return sites
}

// takesTime reports whether a case has an event of an activity with a duration to stretch.
func (s survey) takesTime(t *Trace, a int32) bool {
	for i := t.find(a, 0); i >= 0; i = t.find(a, i+1) {
		if e := t.Events[i]; e.service() > 0 || !e.hasStart && s.wait(t, i) > 0 {
			return true
		}
	}
	return false
}

// standIn returns the resource whose other work most outweighs its work on an activity.
func (s survey) standIn(a int32) int32 {
	const ownWeight = 10
	if s.log.Resources.Len() < 2 {
		return eventlog.NoName
	}
	work := make([]int, s.log.Resources.Len())
	for _, t := range s.sample {
		for _, e := range t.Events {
			switch {
			case e.Resource == eventlog.NoName:
			case e.Activity == a:
				work[e.Resource] -= ownWeight
			default:
				work[e.Resource]++
			}
		}
	}
	return int32(slices.Index(work, slices.Max(work)))
}

// fresh returns a name for a new activity.
func (s survey) fresh() string {
	name := "New Step"
	for n := 2; slices.Contains(s.Activities.All(), name); n++ {
		name = "New Step " + strconv.Itoa(n)
	}
	return name
}
