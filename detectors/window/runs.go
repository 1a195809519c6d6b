package window

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// Runs has one item for each case, its run: two traces are the same run if they
// differ only in the order of concurrent activities.
//
// Two activities are concurrent if each directly follows the other. As that is
// also true of a log in which they swap places once, it must hold in three
// quarters of the blocks of that many cases in which they meet at all.
func Runs(ctx context.Context, log *eventlog.Log, block int) (Feature, error) {
	concurrent, err := concurrency(ctx, log, block)
	if err != nil {
		return nil, err
	}
	variantOf, firstCase := log.Variants()
	var run []int32
	runOf, _ := eventlog.Distinct(len(firstCase), func(variant int) []int32 {
		run = run[:0]
		if ctx.Err() == nil {
			for _, activity := range log.Trace(firstCase[variant]) {
				run = extend(run, activity, concurrent)
			}
		}
		return run
	})
	return func(items []int32, c int) []int32 { return append(items, runOf[variantOf[c]]) }, ctx.Err()
}

// concurrency returns the concurrent pairs of activities, in both orders.
func concurrency(ctx context.Context, log *eventlog.Log, block int) (map[[2]int32]bool, error) {
	numbers := steps{}
	pair := NewPair(log, numbers.feature(log))
	var blocks []struct{ either, both int } // by item
	for from := 0; from+block <= log.Len(); from += block {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pair.Set(Range{from, from + block}, Range{})
		blocks = slices.Grow(blocks, 2*len(numbers)-len(blocks))[:2*len(numbers)]
		for _, item := range pair.Present() {
			tally := &blocks[min(item, Reverse(item))]
			if pair.Count(Reverse(item)).Left == 0 {
				tally.either++
			} else if item < Reverse(item) {
				tally.either++
				tally.both++
			}
		}
	}
	concurrent := map[[2]int32]bool{}
	for key, item := range numbers {
		if 4*blocks[item].both >= 3*blocks[item].either {
			concurrent[key], concurrent[[2]int32{key[1], key[0]}] = true, true
		}
	}
	return concurrent, nil
}

// extend adds an activity to a run, which is kept as the first of its traces in
// dictionary order.
func extend(run []int32, activity int32, concurrent map[[2]int32]bool) []int32 {
	place := len(run)
	for i := len(run) - 1; i >= 0 && concurrent[[2]int32{run[i], activity}]; i-- {
		if run[i] > activity {
			place = i
		}
	}
	return slices.Insert(run, place, activity)
}
