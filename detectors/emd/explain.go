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
	// A shift is listed from this many standard errors, and this part of the strongest.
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
}

// An editedMove is a move between two variants, with what it does to them.
type editedMove struct {
	move
	forks  []fork
	traits []trait
}

// explain gives a detection its causes, perspective and shape, from the cases
// of its two windows.
func (s *space) explain(ctx context.Context, d *drift.Detection, cases []int32, w wording) error {
	moves, err := s.flow(ctx, cases[:len(cases)/2], cases[len(cases)/2:])
	if err != nil {
		return err
	}
	x := explanation{space: s, wording: w, cases: cases}
	for _, m := range moves {
		if a, b := s.variants[m.from], s.variants[m.to]; m.from != m.to && a.Len()*b.Len() <= mostPairs {
			if err := ctx.Err(); err != nil {
				return err
			}
			edits := s.edits.Align(a, b)
			x.moves = append(x.moves, editedMove{m, forksOf(a, b, edits), editedTraits(a, b, edits)})
		}
	}
	shifts := distinct(x.shifts())
	if len(shifts) == 0 {
		d.Shape, d.Perspective, d.Causes = drift.Sudden, drift.ControlFlow, x.busiestFork(x.moves, nil)
		return nil
	}
	first := shifts[0]
	d.Shape, d.Perspective = first.shape(), first.perspective()
	d.Causes = append(x.describe(shifts), x.busiestFork(x.carriers(first), first.trait.activities())...)
	return nil
}

// shifts returns those of the most edited traits, strongest first. If the
// strongest is far stronger among some cases than any is among all, what changed
// is a dependency, and that comes first.
func (x explanation) shifts() []shift {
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
		s := x.shiftOf(t)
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
		conditions = append(conditions, x.shiftOf(t))
	}
	return conditions
}

func commonest(counts map[trait]int) []trait {
	traits := slices.SortedFunc(maps.Keys(counts), func(a, b trait) int { return cmp.Or(counts[b]-counts[a], a.compare(b)) })
	return traits[:min(len(traits), mostTraits)]
}

// distinct keeps the strong shifts that name no activity of a stronger one.
func distinct(shifts []shift) []shift {
	var kept []shift
	var named []int32
	for _, s := range shifts {
		if s.strength < leastStrength || s.strength < leastPart*shifts[0].strength {
			break
		}
		if !slices.ContainsFunc(s.activities(), func(a int32) bool { return slices.Contains(named, a) }) {
			kept, named = append(kept, s), append(named, s.activities()...)
		}
	}
	return kept
}

// carriers returns the moves that make a shift.
func (x explanation) carriers(s shift) []editedMove {
	return slices.DeleteFunc(slices.Clone(x.moves), func(m editedMove) bool {
		gained, _ := s.of(x.variants[m.to])
		return !slices.Contains(m.traits, s.trait) || gained != (s.after > s.before) || !s.admits(x.variants[m.from])
	})
}

func (x explanation) shiftOf(t trait) shift {
	s := shift{trait: t, has: make([]bool, len(x.cases)), could: make([]bool, len(x.cases))}
	for i, v := range x.cases {
		s.has[i], s.could[i] = t.of(x.variants[v])
	}
	return s.under(nil)
}
