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
// to rank each pair's values.
func ExactJMeasure(ctx context.Context, log *eventlog.Log, span int) (Measure, error) {
	pairs := newPairs(log, span)
	var known memo[int32]
	numberOf := map[float64]int32{0: 0} // the values, as they are met
	number := func(f following) int32 {
		j := max(0, jValue(f)) // negative only in a trace of one activity
		if _, met := numberOf[j]; !met {
			numberOf[j] = int32(len(numberOf))
		}
		return numberOf[j]
	}
	// Sorted slices stay in the processor's cache, which a map for each pair does not.
	values := make([][]int32, len(pairs.followed)) // by pair: first numbers, then ranks
	collect := func(_ []int32, pair int32, f following) []int32 {
		if n := known.of(f, number); n > 0 {
			if i, met := slices.BinarySearch(values[pair], n); !met {
				values[pair] = slices.Insert(values[pair], i, n)
			}
		}
		return nil
	}
	_, firstCase := log.Variants()
	for _, c := range firstCase {
		if err := ctx.Err(); err != nil {
			return Measure{}, err
		}
		pairs.appendItems(nil, c, collect)
	}
	rankOf := make([]int32, len(numberOf))
	for rank, j := range slices.Sorted(maps.Keys(numberOf)) {
		rankOf[numberOf[j]] = int32(rank)
	}
	var firstOfPair, firstOfItem []int32
	for _, ranks := range values {
		first := int32(len(firstOfItem))
		firstOfPair = append(firstOfPair, first)
		for i, n := range ranks {
			ranks[i], firstOfItem = rankOf[n], append(firstOfItem, first)
		}
		slices.Sort(ranks)
	}
	return pairs.measure(func(items []int32, pair int32, f following) []int32 {
		n := known.of(f, number)
		if n == 0 {
			return items
		}
		i, _ := slices.BinarySearch(values[pair], rankOf[n])
		return append(items, firstOfPair[pair]+int32(i))
	}, func(item int32) int32 { return firstOfItem[item] }), nil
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
