package window

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
)

// cachedItems bounds what a Pair remembers of its feature's answers, so that
// memory does not follow the number of variants.
const cachedItems = 1 << 23

// A Range is the cases [From, To).
type Range struct{ From, To int }

// A Count says how often an item occurs in each window.
type Count struct{ Left, Right int32 }

// A Pair is two windows on a log, with the count of every item of a feature in
// each. Moving the windows costs only the cases that enter or leave them.
type Pair struct {
	feature     Feature
	left, right Range
	counts      []Count // by item

	// The items that may be in a window are in sorted or in fresh.
	sorted, fresh []int32
	listed        []bool // by item
	present       int    // how many Present last found

	variantOf []int32   // by case
	cache     [][]int32 // by variant
	cacheSize int
	scratch   []int32
}

// NewPair returns two empty windows on the log.
func NewPair(log *eventlog.Log, feature Feature) *Pair {
	variantOf, variants := log.Variants()
	return &Pair{feature: feature, variantOf: variantOf, cache: make([][]int32, len(variants))}
}

// Slide takes windows of one size through their [Positions], and returns the
// curve of the statistic, which it calls at each.
func (p *Pair) Slide(ctx context.Context, name string, size, stride int, statistic func(position int) float64) (detectors.Curve, error) {
	curve := detectors.Curve{Name: name, Window: size, Positions: Positions(len(p.variantOf), size, stride)}
	curve.Values = make([]float64, len(curve.Positions))
	for i, position := range curve.Positions {
		if err := ctx.Err(); err != nil {
			return detectors.Curve{}, err
		}
		p.Meet(position, size)
		curve.Values[i] = statistic(position)
	}
	return curve, nil
}

// Meet puts windows of that size on either side of position.
func (p *Pair) Meet(position, size int) {
	p.Set(Range{position - size, position}, Range{position, position + size})
}

// Set puts the windows anywhere within the log.
func (p *Pair) Set(left, right Range) {
	p.add(left, p.left, Count{Left: 1})
	p.add(right, p.right, Count{Right: 1})
	p.add(p.left, left, Count{Left: -1})
	p.add(p.right, right, Count{Right: -1})
	p.left, p.right = left, right
}

// add counts the items of the cases that are in one range and not in the other.
func (p *Pair) add(in, notIn Range, step Count) {
	for _, part := range [...]Range{{in.From, min(in.To, notIn.From)}, {max(in.From, notIn.To), in.To}} {
		for c := part.From; c < part.To; c++ {
			items := p.Items(c)
			counts := p.counts
			for _, item := range items {
				count := &counts[item]
				if count.Left|count.Right == 0 && !p.listed[item] {
					p.listed[item] = true
					p.fresh = append(p.fresh, item)
				}
				count.Left += step.Left
				count.Right += step.Right
			}
		}
	}
}

// Items returns the items of case c. The slice must not be modified.
func (p *Pair) Items(c int) []int32 {
	if items := p.cache[p.variantOf[c]]; items != nil {
		return items
	}
	if p.cacheSize > cachedItems {
		clear(p.cache)
		p.cacheSize = 0
	}
	p.scratch = p.feature(p.scratch[:0], c)
	for _, item := range p.scratch {
		for int(item) >= len(p.counts) {
			p.counts, p.listed = append(p.counts, Count{}), append(p.listed, false)
		}
	}
	items := slices.Clone(p.scratch)
	p.cache[p.variantOf[c]] = items
	p.cacheSize += len(items)
	return items
}

// Count returns how often any item occurs in each window.
func (p *Pair) Count(item int32) Count {
	if int(item) >= len(p.counts) {
		return Count{}
	}
	return p.counts[item]
}

// Present returns the items that occur in either window, ascending. The slice
// is valid until the next call.
func (p *Pair) Present() []int32 {
	p.mergeFresh()
	kept := p.sorted[:0]
	for _, item := range p.sorted {
		if p.counts[item] == (Count{}) {
			p.listed[item] = false
		} else {
			kept = append(kept, item)
		}
	}
	p.sorted, p.present = kept, len(kept)
	return kept
}

// Recent is [Pair.Present] with some items that have left the windows, and the
// counts by item. It is quicker where many items come and go at each move.
func (p *Pair) Recent() (items []int32, counts []Count) {
	if len(p.sorted)+len(p.fresh) > p.present+p.present/4 {
		return p.Present(), p.counts
	}
	p.mergeFresh()
	return p.sorted, p.counts
}

// mergeFresh moves the fresh items into the sorted ones, from the back.
func (p *Pair) mergeFresh() {
	slices.Sort(p.fresh)
	old := len(p.sorted)
	p.sorted = append(p.sorted, p.fresh...)
	sorted := p.sorted
	for i, item := range slices.Backward(p.fresh) {
		for ; old > 0 && sorted[old-1] > item; old-- {
			sorted[old+i] = sorted[old-1]
		}
		sorted[old+i] = item
	}
	p.fresh = p.fresh[:0]
}
