package emd

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

const (
	mostTraits = 64      // that are counted in the windows, as edits and as conditions
	mostShifts = 3       // that one detection lists
	mostPairs  = 1 << 22 // of events in two traces that are aligned
	// A further shift is listed from this many standard errors, and this part of the strongest.
	leastStrength, leastPart = 3.5, 0.4
	// A shift under a condition is preferred when it is this many times as strong.
	conditionMargin = 1.5
)

// An explanation reads the optimal flow between two windows. Much of a flow is
// sampling noise, so its edits only propose traits; counting the cases that have
// a trait on either side shows which of them changed.
type explanation struct {
	*space
	wording
	cases []int32 // of both windows
	moves []editedMove
	// shifts are those worth telling, strongest first.
	shifts []shift
}

// An editedMove is a move between two variants, with what its edits do.
type editedMove struct {
	move
	forks  []fork
	traits []trait // that it gives or takes
}

// explain finds what differs between the two halves of some cases.
func (s *space) explain(ctx context.Context, cases []int32, w wording) (*explanation, error) {
	moves, err := s.flow(ctx, cases)
	if err != nil {
		return nil, err
	}
	x := &explanation{space: s, wording: w, cases: cases}
	for _, m := range moves {
		if a, b := s.variants[m.from], s.variants[m.to]; m.from != m.to && a.Len()*b.Len() <= mostPairs {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			edits := s.edits.Align(a, b)
			x.moves = append(x.moves, editedMove{m, forksOf(a, b, edits), editedTraits(a, b, edits)})
		}
	}
	x.shifts = distinct(x.proposed())
	return x, nil
}

// tell gives a detection its causes, perspective and shape. It returns the trait of
// the first cause.
func (x explanation) tell(d *drift.Detection) trait {
	if len(x.shifts) == 0 {
		d.Shape, d.Perspective = drift.Sudden, drift.ControlFlow
		return trait{}
	}
	first := x.shifts[0]
	d.Shape, d.Perspective = first.shape(), first.perspective()
	d.Causes = append(x.describe(x.shifts), x.busiestFork(first)...)
	return first.trait
}

// proposed returns the shifts of the most edited traits, strongest first. If the
// strongest is far stronger among some cases than any is among all, what changed
// is a dependency, and that comes first.
func (x explanation) proposed() []shift {
	edited := map[trait]int{}
	for _, m := range x.moves {
		for _, t := range m.traits {
			edited[t] += m.cases
		}
	}
	conditions := x.conditions()
	var plain []shift
	var conditional shift
	for _, t := range commonest(edited) {
		s := x.shiftOf(t, x.cases)
		plain = append(plain, s)
		for i := range conditions {
			if c := &conditions[i]; t.kind != precedes && c.activity != t.activity {
				if under := s.under(c); under.strength > conditional.strength {
					conditional = under
				}
			}
		}
	}
	slices.SortStableFunc(plain, func(a, b shift) int { return cmp.Compare(b.strength, a.strength) })
	if len(plain) > 0 && conditional.strength > conditionMargin*max(plain[0].strength, leastStrength) {
		return append([]shift{conditional}, plain...)
	}
	return plain
}

// conditions returns the traits that divide the cases most evenly: an activity,
// or an activity in a time bin.
func (x explanation) conditions() []shift {
	events := map[trait]int{}
	for _, v := range x.cases {
		trace := x.variants[v]
		for e, activity := range trace.Activities {
			events[trait{occurs, activity, 1}]++
			if trace.Bins != nil {
				events[trait{takes, activity, int32(trace.Bins[e])}]++
			}
		}
	}
	for t, n := range events {
		events[t] = min(n, len(x.cases)-n)
	}
	var conditions []shift
	for _, t := range commonest(events) {
		conditions = append(conditions, x.shiftOf(t, x.cases))
	}
	return conditions
}

func commonest(counts map[trait]int) []trait {
	traits := slices.SortedFunc(maps.Keys(counts), func(a, b trait) int { return cmp.Or(counts[b]-counts[a], a.compare(b)) })
	return traits[:min(len(traits), mostTraits)]
}

// distinct keeps the first shift if it is one at all, and the strong ones that do
// not say the same kind of thing about an activity as a stronger one.
func distinct(shifts []shift) []shift {
	var kept []shift
	for i, s := range shifts {
		if s.strength == 0 || i > 0 && s.strength < max(leastStrength, leastPart*shifts[0].strength) {
			break
		}
		if !slices.ContainsFunc(kept, s.repeats) {
			kept = append(kept, s)
		}
	}
	return kept
}
