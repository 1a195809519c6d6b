package window

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// A Feature describes case c by appending items, which are small numbers from 0
// up. Cases with the same trace have the same items. A Feature is for one goroutine.
type Feature func(items []int32, c int) []int32

// Once returns the feature with each case's items ascending and not repeated,
// so that a count is a number of cases.
func (f Feature) Once() Feature {
	return func(items []int32, c int) []int32 {
		all := f(items, c)
		own := all[len(items):]
		slices.Sort(own)
		return all[:len(items)+len(slices.Compact(own))]
	}
}

// DirectlyFollows has an item for each step from one activity to the next.
// [Reverse] gives the item of the opposite step.
func DirectlyFollows(log *eventlog.Log) Feature { return steps{}.feature(log) }

// Reverse returns the [DirectlyFollows] item from b to a, given that from a to
// b. The reverse of a step from an activity to itself never occurs.
func Reverse(item int32) int32 { return item ^ 1 }

// steps numbers the unordered pairs of activities as they are met.
type steps map[[2]int32]int32

func (s steps) item(a, b int32) int32 {
	key := [2]int32{min(a, b), max(a, b)}
	item, ok := s[key]
	if !ok {
		item = int32(2 * len(s))
		s[key] = item
	}
	if a > b {
		return Reverse(item)
	}
	return item
}

func (s steps) feature(log *eventlog.Log) Feature {
	return func(items []int32, c int) []int32 {
		trace := log.Trace(c)
		for i := 1; i < len(trace); i++ {
			items = append(items, s.item(trace[i-1], trace[i]))
		}
		return items
	}
}

// Relations has one item for each pair of activities where the second directly
// follows the first, and one where it follows at any distance. The latter are
// limited as in [FollowCount]. A case's items ascend.
func Relations(log *eventlog.Log) Feature {
	direct := DirectlyFollows(log).Once()
	eventual := FollowCount(log, log.Events())
	return func(items []int32, c int) []int32 {
		from := len(items)
		items = eventual.Feature(items, c)
		for i := from; i < len(items); i++ {
			items[i] = PairOf(items[i])
		}
		from = len(items)
		items = direct(items, c)
		for i := from; i < len(items); i++ {
			items[i] += int32(eventual.Pairs)
		}
		return items
	}
}
