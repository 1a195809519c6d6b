package window

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// AlphaRuns has one item for each case, its run as the cdrift study defines it.
// Two activities are concurrent if each directly follows the other anywhere in
// the log, so one that follows itself is concurrent with itself. An event
// precedes the later ones that are not concurrent with it, and a run is the set
// of pairs of activities in the transitive reduction of that order.
func AlphaRuns(ctx context.Context, log *eventlog.Log) (Feature, error) {
	_, firstCase := log.Variants()
	follows := map[[2]int32]bool{}
	for _, c := range firstCase {
		trace := log.Trace(c)
		for i := 1; i < len(trace); i++ {
			follows[[2]int32{trace[i-1], trace[i]}] = true
		}
	}
	activities := log.Activities.Len()
	r := reduction{concurrent: make([][]int32, activities), beside: slices.Repeat([]int32{-1}, activities), numbers: steps{}}
	for step := range follows {
		if a, b := step[0], step[1]; follows[[2]int32{b, a}] {
			r.concurrent[a] = append(r.concurrent[a], b)
		}
	}
	return runsBy(ctx, log, r.edges)
}

// A reduction finds the edges of a trace's transitive reduction. Whatever an
// event precedes, the earlier events of its activity precede too. So it is
// enough to know the order among the latest events of the activities.
type reduction struct {
	concurrent [][]int32 // by activity
	beside     []int32   // by activity, the latest one in a trace that is concurrent with it
	numbers    steps

	activities []int32 // of the trace, ascending; an activity's index here is its slot
	recent     []int   // slots, by their latest event
	// ancestors has a row of bits for each slot: the slots whose latest events come before its own.
	ancestors, row []uint64
	run            []int32
}

// edges returns the pairs of activities, numbered and ascending. The slice is valid until the next call.
func (r *reduction) edges(trace []int32) []int32 {
	r.activities = append(r.activities[:0], trace...)
	slices.Sort(r.activities)
	r.activities = slices.Compact(r.activities)
	words := len(r.activities)/64 + 1
	r.ancestors = slices.Grow(r.ancestors[:0], words*len(r.activities))[:words*len(r.activities)]
	r.recent, r.run = r.recent[:0], r.run[:0]
	for _, b := range trace {
		for _, a := range r.concurrent[b] {
			r.beside[a] = b
		}
		slot, _ := slices.BinarySearch(r.activities, b)
		r.row = append(r.row[:0], make([]uint64, words)...)
		for _, earlier := range slices.Backward(r.recent) {
			a, ancestors := r.activities[earlier], r.ancestors[earlier*words:][:words]
			if r.row[earlier/64]&bit(earlier) == 0 && r.beside[a] != b {
				r.run = append(r.run, r.numbers.item(a, b))
				for i, word := range ancestors {
					r.row[i] |= word
				}
				r.row[earlier/64] |= bit(earlier)
			}
			ancestors[slot/64] &^= bit(slot) // this event becomes the slot's latest
		}
		r.row[slot/64] &^= bit(slot)
		copy(r.ancestors[slot*words:], r.row)
		if i := slices.Index(r.recent, slot); i >= 0 {
			r.recent = slices.Delete(r.recent, i, i+1)
		}
		r.recent = append(r.recent, slot)
	}
	slices.Sort(r.run)
	return slices.Compact(r.run)
}

func bit(slot int) uint64 { return 1 << (slot % 64) }
