package emd

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/internal/editdist"
)

// A trait is something that an edit gives to a trace or takes from it.
type trait struct {
	kind     traitKind
	activity int32
	detail   int32
}

type traitKind int

const (
	occurs   traitKind = iota // the activity happens at least detail times
	precedes                  // it first happens before activity detail does
	takes                     // one of its events is in time bin detail
)

func (t trait) compare(u trait) int {
	return cmp.Or(cmp.Compare(t.kind, u.kind), cmp.Compare(t.activity, u.activity), cmp.Compare(t.detail, u.detail))
}

// activities returns the activities that the trait speaks of.
func (t trait) activities() []int32 {
	if t.kind == precedes {
		return []int32{t.activity, t.detail}
	}
	return []int32{t.activity}
}

// of reports whether a trace has the trait, and whether it could have: order and
// time say nothing about a trace that lacks the activity.
func (t trait) of(trace editdist.Trace) (has, could bool) {
	first := slices.Index(trace.Activities, t.activity)
	switch t.kind {
	case occurs:
		return count(trace, t.activity) >= t.detail, true
	case precedes:
		other := slices.Index(trace.Activities, t.detail)
		return first >= 0 && first < other, first >= 0 && other >= 0
	}
	for e, bin := range trace.Bins {
		has = has || trace.Activities[e] == t.activity && int32(bin) == t.detail
	}
	return has, first >= 0
}

func count(trace editdist.Trace, activity int32) (n int32) {
	for _, a := range trace.Activities {
		if a == activity {
			n++
		}
	}
	return n
}

// differs reports whether one of two traces has the trait, and the other might and has not.
func (t trait) differs(a, b editdist.Trace) bool {
	inA, couldA := t.of(a)
	inB, couldB := t.of(b)
	return couldA && couldB && inA != inB
}

// editedTraits returns the traits in which two traces differ through some edits.
func editedTraits(a, b editdist.Trace, edits []editdist.Edit) []trait {
	var traits []trait
	for _, edit := range edits {
		traits = appendTraitsAt(appendTraitsAt(traits, a, edit.A), b, edit.B)
	}
	slices.SortFunc(traits, trait.compare)
	return slices.DeleteFunc(slices.Compact(traits), func(t trait) bool { return !t.differs(a, b) })
}

// appendTraitsAt adds the traits that event e gives a trace, unless e is -1.
func appendTraitsAt(traits []trait, trace editdist.Trace, e int) []trait {
	if e < 0 {
		return traits
	}
	activity := trace.Activities[e]
	traits = append(traits, trait{occurs, activity, 1}, trait{occurs, activity, count(trace, activity)})
	if trace.Bins != nil {
		traits = append(traits, trait{takes, activity, int32(trace.Bins[e])})
	}
	for _, other := range trace.Activities[max(e-1, 0):min(e+2, trace.Len())] {
		if other != activity {
			traits = append(traits, trait{precedes, min(activity, other), max(activity, other)})
		}
	}
	return traits
}
