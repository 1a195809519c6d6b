package window

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// JMeasure measures how much an execution of a tells about b coming within the
// span, which is as in [FollowCount]. Values are rounded to steps of 6%.
func JMeasure(log *eventlog.Log, span int) Measure {
	var known memo[uint8]
	return newPairs(log, span).levels(func(items []int32, pair int32, f following) []int32 {
		return appendLevel(items, pair, known.of(f, jLevel))
	})
}

// ExactJMeasure is [JMeasure] without the rounding. It first reads the whole log
// to rank each pair's values, and is of no use if ctx ends meanwhile.
func ExactJMeasure(ctx context.Context, log *eventlog.Log, span int) Measure {
	pairs := newPairs(log, span)
	var known memo[float64]
	// The bits of positive numbers rank as the numbers do, and are quicker to look up.
	itemOf := make([]map[uint64]int32, len(pairs.followed)) // by pair
	for pair := range itemOf {
		itemOf[pair] = map[uint64]int32{}
	}
	_, firstCase := log.Variants()
	for _, c := range firstCase {
		if ctx.Err() != nil {
			break
		}
		pairs.appendItems(nil, c, func(_ []int32, pair int32, f following) []int32 {
			if j := known.of(f, jValue); j > 0 {
				itemOf[pair][math.Float64bits(j)] = 0
			}
			return nil
		})
	}
	var firstOf []int32 // by item
	for _, items := range itemOf {
		first := int32(len(firstOf))
		for _, bits := range slices.Sorted(maps.Keys(items)) {
			items[bits], firstOf = int32(len(firstOf)), append(firstOf, first)
		}
	}
	return pairs.measure(func(items []int32, pair int32, f following) []int32 {
		if j := known.of(f, jValue); j > 0 {
			return append(items, itemOf[pair][math.Float64bits(j)])
		}
		return items
	}, func(item int32) int32 { return firstOf[item] })
}

// few bounds the counts for which a memo keeps values.
const few = 8

// A memo keeps values of one function of a pair. Logarithms are slow, and most
// pairs of a trace have the same few counts.
type memo[T any] [few][few][few]struct {
	length int32
	value  T
}

func (m *memo[T]) of(f following, compute func(following) T) T {
	if f.a >= few || f.b >= few {
		return compute(f)
	}
	known := &m[f.a][f.b][f.followed]
	if known.length != f.length {
		known.length, known.value = f.length, compute(f)
	}
	return known.value
}

// jLevel puts the J-measure, which is below 2, on a logarithmic scale.
func jLevel(f following) uint8 {
	const levelsPerDoubling = 12
	j := jValue(f)
	if j <= 0 {
		return 0
	}
	return uint8(min(max(math.Round(topLevel+levelsPerDoubling*(math.Log2(j)-1)), 1), topLevel))
}

func jValue(f following) float64 {
	follows, shareOfB := float64(f.followed)/float64(f.a), float64(f.b)/float64(f.length)
	return float64(f.a) / float64(f.length) * (information(follows, shareOfB) + information(1-follows, 1-shareOfB))
}

func information(p, q float64) float64 {
	if p == 0 || q == 0 {
		return 0
	}
	return p * math.Log2(p/q)
}
