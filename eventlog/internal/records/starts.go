package records

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// A start is let go once between one and two times mostStarts wait with it, or
// mostAlike of its own activity in its case.
const mostStarts, mostAlike = 1 << 18, 1000

// starts holds the start rows of a feed that await a completion, in two generations.
type starts struct {
	young, old map[startKey][]Row
	// Unpaired counts, by reason, the rows that are part of no event.
	Unpaired map[string]int
}

type startKey struct {
	of uint64
	instance
}

// Pair takes the rows in order of time, as a [pairing] does those of a case. It
// reports whether r is now an event.
func (s *starts) Pair(r *Row) bool {
	if r.state == unstated && s.young == nil || r.state == unknown {
		return true
	}
	if s.young == nil || len(s.young) == mostStarts {
		s.drop(neverCompleted, len(s.old))
		s.young, s.old = map[startKey][]Row{}, s.young
	}
	key := startKey{r.Case, instance(r.Activity) + instance(r.instance)}
	waiting := s.young[key]
	if older := s.old[key]; older != nil {
		waiting = append(older, waiting...)
		delete(s.old, key)
	}
	switch {
	case r.state == started && len(waiting) == mostAlike:
		s.drop(neverCompleted, 1)
	case r.state == started:
		start := *r
		start.CaseValues, start.Values = slices.Clone(r.CaseValues), slices.Clone(r.Values)
		waiting = append(waiting, start)
	case r.state < otherState && len(waiting) > 0:
		i := max(slices.IndexFunc(waiting, func(start Row) bool { return start.Resource == r.Resource }), 0)
		if r.join(&waiting[i]); r.state == aborted {
			s.drop(neverCompleted, 1)
		}
		waiting = slices.Delete(waiting, i, i+1)
	}
	if len(waiting) > 0 {
		s.young[key] = waiting
	} else {
		delete(s.young, key)
	}
	if r.state > started {
		s.drop(inOtherState, 1)
	}
	return r.state < started
}

func (s *starts) drop(reason string, rows int) {
	if s.Unpaired == nil {
		s.Unpaired = map[string]int{}
	}
	if rows > 0 {
		s.Unpaired[reason] += rows
	}
}

// join gives a completion its start's time, and the values that it lacks.
func (r *Row) join(start *Row) {
	if r.Start = start.Complete; r.Resource == eventlog.NoName {
		r.Resource = start.Resource
	}
	for _, pair := range [...][2][]float64{{r.CaseValues, start.CaseValues}, {r.Values, start.Values}} {
		for i, own := range pair[0] {
			if math.IsNaN(own) {
				pair[0][i] = pair[1][i]
			}
		}
	}
}

// Started yields the case of each start that waits.
func (s *starts) Started(yield func(uint64) bool) {
	for _, generation := range [...]map[startKey][]Row{s.young, s.old} {
		for key := range generation {
			if !yield(key.of) {
				return
			}
		}
	}
}
