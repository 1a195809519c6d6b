package emd

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/editdist"
)

// A shift is how the share of cases with a trait differs between two windows.
type shift struct {
	trait
	has, could []bool // for each case of both windows
	condition  *shift // if not nil, only the cases that have its trait count

	before, after float64
	strength      float64 // the difference in standard errors
}

// shiftOf counts a trait in the two halves of some cases.
func (s *space) shiftOf(t trait, cases []int32) shift {
	counted := shift{trait: t, has: make([]bool, len(cases)), could: make([]bool, len(cases))}
	for i, v := range cases {
		counted.has[i], counted.could[i] = t.of(s.variants[v])
	}
	return counted.under(nil)
}

// under returns the shift among the cases that meet a condition, which may be nil.
func (s shift) under(condition *shift) shift {
	s.condition = condition
	left, right := s.tally(0, len(s.has)/2), s.tally(len(s.has)/2, len(s.has))
	s.before, s.after, s.strength = left.share(), right.share(), 0
	if both := (tally{left.with + right.with, left.all + right.all}); left.all > 0 && right.all > 0 && s.before != s.after {
		s.strength = math.Abs(s.change()) / math.Sqrt(both.spread()*(1/left.all+1/right.all))
	}
	return s
}

func (s shift) change() float64 { return s.after - s.before }

// admits reports whether a trace meets the shift's condition.
func (s shift) admits(trace editdist.Trace) bool {
	if s.condition == nil {
		return true
	}
	has, _ := s.condition.of(trace)
	return has
}

// activities returns the activities that the shift speaks of.
func (s shift) activities() []int32 {
	if s.condition == nil {
		return s.trait.activities()
	}
	return append(s.trait.activities(), s.condition.activity)
}

// isMadeBy reports whether turning one trace into another adds to the shift.
func (s shift) isMadeBy(from, to editdist.Trace) bool {
	gained, _ := s.of(to)
	return s.differs(from, to) && gained == (s.change() > 0) && s.admits(from)
}

// repeats reports whether two shifts are of one kind and share an activity.
func (s shift) repeats(other shift) bool {
	return s.kind == other.kind && slices.ContainsFunc(s.trait.activities(), func(a int32) bool {
		return slices.Contains(other.trait.activities(), a)
	})
}

// agreement compares shifts in the same count or time bin of two activities. They
// go together if much the same cases have both traits. One activity replaces the
// other if hardly any case has both, and one falls as far as the other rises.
func (s shift) agreement(other shift) (together, replaces bool) {
	if s.kind == precedes || s.condition != nil || other.trait != (trait{s.kind, other.activity, s.detail}) {
		return false, false
	}
	var both, either float64
	for i, has := range s.has {
		switch {
		case has && other.has[i]:
			both, either = both+1, either+1
		case has && other.could[i], other.has[i] && s.could[i]:
			either++
		}
	}
	slack := math.Abs(s.change()) / 6
	alike := max(math.Abs(other.before-s.before), math.Abs(other.after-s.after)) < slack
	offsets := math.Abs(s.change()+other.change()) < slack
	return alike && both > 0.7*either, s.kind == occurs && s.detail == 1 && both < 0.05*either && offsets
}

func (s shift) perspective() drift.Perspective {
	switch {
	case s.condition != nil:
		return drift.Dependency
	case s.kind == takes:
		return drift.Time
	}
	return drift.ControlFlow
}

// shape compares the quarters of the windows that touch with the far halves. A
// sudden change is complete between the former, and a gradual one is not.
func (s shift) shape() drift.Shape {
	size := len(s.has) / 2
	farLeft, left := s.tally(0, size/2), s.tally(size-size/4, size)
	right, farRight := s.tally(size, size+size/4), s.tally(2*size-size/2, 2*size)
	near, far := math.Abs(right.share()-left.share()), math.Abs(farRight.share()-farLeft.share())
	variance := 0.0
	for _, t := range []tally{farLeft, left, right, farRight} {
		variance += t.spread() / max(t.all, 1)
	}
	if near < far*2/3 && far-near > 2.5*math.Sqrt(variance) {
		return drift.Gradual
	}
	return drift.Sudden
}

// A tally counts cases with a trait, among all that could have it.
type tally struct{ with, all float64 }

func (s shift) tally(from, to int) tally {
	var with, all int
	for i := from; i < to; i++ {
		if s.could[i] && (s.condition == nil || s.condition.has[i]) {
			if all++; s.has[i] {
				with++
			}
		}
	}
	return tally{float64(with), float64(all)}
}

func (t tally) share() float64 { return t.with / max(t.all, 1) }

// spread is the variance of one case.
func (t tally) spread() float64 { return t.share() * (1 - t.share()) }
