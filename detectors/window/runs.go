package window

import (
	"cmp"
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
	layers := layering{concurrent: concurrent}
	return runsBy(ctx, log, layers.normalForm)
}

// runsBy has one item for each case, which is the same where the traces have the same form.
func runsBy(ctx context.Context, log *eventlog.Log, form func(trace []int32) []int32) (Feature, error) {
	variantOf, firstCase := log.Variants()
	runOf, _ := eventlog.Distinct(len(firstCase), func(variant int) []int32 {
		if ctx.Err() != nil {
			return nil
		}
		return form(log.Trace(firstCase[variant]))
	})
	return func(items []int32, c int) []int32 { return append(items, runOf[variantOf[c]]) }, ctx.Err()
}

// concurrency returns the concurrent pairs of activities, in both orders.
func concurrency(ctx context.Context, log *eventlog.Log, block int) (map[[2]int32]bool, error) {
	numbers := steps{}
	pair := NewPair(log, numbers.feature(log))
	type meetings struct{ either, both int } // blocks with either order, and with both
	var blocks []meetings                    // by pair, which is an item halved
	for from := 0; from+block <= log.Len(); from += block {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pair.Set(Range{from, from + block}, Range{})
		blocks = append(blocks, make([]meetings, len(numbers)-len(blocks))...)
		for _, item := range pair.Present() {
			tally := &blocks[item/2]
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
		if 4*blocks[item/2].both >= 3*blocks[item/2].either {
			concurrent[key], concurrent[[2]int32{key[1], key[0]}] = true, true
		}
	}
	return concurrent, nil
}

// A layering puts traces in Foata normal form, which all the traces of one run
// share: each event lies one layer above the highest that must come before it.
type layering struct {
	concurrent map[[2]int32]bool
	events     []layered
	latest     []layered // each activity's last event so far, ascending
	run        []int32
}

type layered struct{ layer, activity int32 }

func (x layered) compare(y layered) int {
	return int(cmp.Or(x.layer-y.layer, x.activity-y.activity))
}

// normalForm returns the activities by layer. The slice is valid until the next call.
func (l *layering) normalForm(trace []int32) []int32 {
	l.events, l.latest, l.run = l.events[:0], l.latest[:0], l.run[:0]
	for _, activity := range trace {
		event := layered{activity: activity}
		for _, earlier := range slices.Backward(l.latest) {
			if !l.concurrent[[2]int32{earlier.activity, activity}] {
				event.layer = earlier.layer + 1
				break
			}
		}
		if i := slices.IndexFunc(l.latest, func(e layered) bool { return e.activity == activity }); i >= 0 {
			l.latest = slices.Delete(l.latest, i, i+1)
		}
		place, _ := slices.BinarySearchFunc(l.latest, event, layered.compare)
		l.latest, l.events = slices.Insert(l.latest, place, event), append(l.events, event)
	}
	slices.SortFunc(l.events, layered.compare)
	for _, event := range l.events {
		l.run = append(l.run, event.activity)
	}
	return l.run
}
