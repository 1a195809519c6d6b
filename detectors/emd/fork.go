package emd

import (
	"cmp"
	"maps"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/editdist"
)

// A fork is where the two variants of a move part: after the same activity, each
// goes on with another event. Whole variants are too long to show, and often too
// rare to matter alone, so moves are told apart by their forks.
type fork struct {
	after    int32
	from, to event
}

// An event is an activity in a time bin.
type event struct{ activity, bin int32 }

// outside is the activity before the start of a trace, and past its end.
const outside = -1

func eventAt(trace editdist.Trace, e int) event {
	switch {
	case e < 0 || e >= trace.Len():
		return event{outside, 0}
	case trace.Bins == nil:
		return event{trace.Activities[e], 0}
	}
	return event{trace.Activities[e], int32(trace.Bins[e])}
}

// forksOf returns a fork for each run of the edits that turn a into b.
func forksOf(a, b editdist.Trace, edits []editdist.Edit) []fork {
	var forks []fork
	i, j := 0, 0 // the events after the last edit
	for n, edit := range edits {
		kept := max(edit.A-i, edit.B-j)
		i, j = i+kept, j+kept
		f := fork{eventAt(a, i-1).activity, eventAt(a, i), eventAt(b, j)}
		if (n == 0 || kept > 0) && f.from != f.to && !slices.Contains(forks, f) {
			forks = append(forks, f)
		}
		i, j = max(i, edit.A+1), max(j, edit.B+1)
	}
	return forks
}

// takenBy reports whether a trace goes the way that loses cases at the fork.
func (f fork) takenBy(trace editdist.Trace) bool {
	for e := range trace.Len() + 1 {
		if eventAt(trace, e) == f.from && eventAt(trace, e-1).activity == f.after {
			return true
		}
	}
	return false
}

const (
	mostForks = 8    // that are tried for one that has become rarer
	leastLost = 0.02 // the share of cases below which a fork is not worth naming
)

// busiestFork says which variants lose most cases to which in the moves that make
// a shift, with the share of the former in each window. It prefers a fork at the
// shift's activities, and gives nothing if the busiest are as common as before.
func (x explanation) busiestFork(s shift) []drift.Cause {
	moved := map[fork]int{}
	for _, m := range x.moves {
		if s.isMadeBy(x.variants[m.from], x.variants[m.to]) {
			for _, f := range m.forks {
				moved[f] += m.cases
			}
		}
	}
	size, activities := len(x.cases)/2, s.trait.activities()
	rank := func(f fork) int {
		if slices.Contains(activities, f.from.activity) || slices.Contains(activities, f.to.activity) {
			return moved[f] + size
		}
		return moved[f]
	}
	forks := slices.SortedFunc(maps.Keys(moved), func(f, g fork) int {
		return cmp.Or(rank(g)-rank(f), slices.Compare(f.codes(), g.codes()))
	})
	for _, f := range forks[:min(len(forks), mostForks)] {
		var shares [2]float64
		for i, v := range x.cases {
			if s.admits(x.variants[v]) && f.takenBy(x.variants[v]) {
				shares[i/size]++
			}
		}
		before, after, lost := shares[0]/float64(size), shares[1]/float64(size), float64(moved[f])/float64(size)
		if lost >= leastLost && before-after >= lost/2 {
			return []drift.Cause{x.cause(x.loss(s, f, lost), before, after, f.from.activity, f.to.activity)}
		}
	}
	return nil
}

func (f fork) codes() []int32 {
	return []int32{f.after, f.from.activity, f.from.bin, f.to.activity, f.to.bin}
}
