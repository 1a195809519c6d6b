package segment

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A Threshold is what a gain must reach.
type Threshold struct {
	// Base is that for independent observations.
	Base float64
	// Inflation is the long-run variance over the short-run one, and Freedom the
	// degrees of freedom with which it is known.
	Inflation, Freedom float64
}

// NewThreshold returns the one that a series of independent observations, with no
// change, passes with at most the given probability. The constant allows for
// trying every position.
func NewThreshold(level float64) Threshold {
	return Threshold{7 - 2*math.Log(level), 1, math.Inf(1)}
}

// At returns the threshold for the same dependence at another level.
func (h Threshold) At(level float64) Threshold {
	h.Base = NewThreshold(level).Base
	return h
}

// needed returns the gain that has a strength of 1 where the search adds to the base.
func (h Threshold) needed(surcharge float64) float64 {
	if math.IsInf(h.Freedom, 1) {
		return (h.Base + surcharge) * h.Inflation
	}
	return h.Inflation * h.Freedom * math.Expm1((h.Base+surcharge)/h.Freedom)
}

// Strength returns a gain as a multiple of the threshold: a change has 1 or more.
// Like Student's t, it grows slowly where the variance is poorly known.
func (h Threshold) Strength(gain float64) float64 {
	if math.IsInf(h.Freedom, 1) {
		return gain / h.Inflation / h.Base
	}
	return h.Freedom * math.Log1p(gain/h.Inflation/h.Freedom) / h.Base
}

// Wanders reports whether the series is far from independent.
func (h Threshold) Wanders() bool { return h.Inflation > tuning.Wandering }

// A candidate is a step, or an episode with two, as seen within some cells.
type candidate struct {
	cuts, within Span
	// excess is the gain over what it needed.
	excess float64
}

// candidates yields those within cells [lo, hi) that pass a threshold. Short
// intervals are many, so they face a higher one.
func (s *Series) candidates(lo, hi int, h Threshold) iter.Seq[candidate] {
	shortest := max(2, 2*tuning.FewestCases/s.Size)
	return func(yield func(candidate) bool) {
		// Seeded binary segmentation: half-overlapping intervals of halving length,
		// so that each change, however near the next, is alone in one of them.
		for length, halvings := hi-lo, 0.0; length >= shortest; length, halvings = length/2, halvings+1 {
			needed := h.needed(2.5 * math.Ln2 * halvings)
			for start, last := lo, false; !last; start = min(start+length/2, hi-length) {
				last = start == hi-length
				mid, gain := s.bestSplit(start, start+length, needed)
				if gain >= needed && !yield(candidate{Span{mid, mid}, Span{start, start + length}, gain / needed}) {
					return
				}
			}
		}
		// Circular binary segmentation: an episode against all the rest, which is
		// twice the evidence that either of its ends has.
		for length := (hi - lo) / 3; length >= shortest/2 && length > 0; length = length * 2 / 3 {
			needed := h.needed(3 + 2*math.Log(float64(hi-lo)/float64(length)))
			if episode, gain := s.bestEpisode(lo, hi, length, needed); gain >= needed && !yield(candidate{episode, Span{lo, hi}, gain / needed}) {
				return
			}
		}
	}
}

// nearMiss is the part of a peak's gain that a coarse search is sure to see.
const nearMiss = 0.55

// bestSplit returns where in cells [lo, hi) the contrast peaks, and the gain
// there. It tries a coarse grid, and zooms in unless that shows that the gain
// will stay below wanted (optimistic search).
func (s *Series) bestSplit(lo, hi int, wanted float64) (mid int, gain float64) {
	mid = (lo + hi) / 2
	all, origin := s.over(lo, hi), s.prefix[lo]
	// Below this, twice Pearson's statistic is no near miss.
	floor := nearMiss * wanted * all.N * s.variance(all) / 2
	for from, to, peak := lo, hi, 0.0; ; {
		step := (to - from + 7) / 8
		for i := from + step; i < to; i += step {
			n := s.prefix[i].N - origin.N
			if cross := (s.prefix[i].Sum-origin.Sum)*all.N - all.Sum*n; cross*cross > floor*n*(all.N-n) {
				if contrast := s.contrast(lo, i, hi); contrast > peak {
					mid, peak = i, contrast
				}
			}
		}
		if peak < nearMiss*wanted {
			return mid, 0
		}
		if step <= 1 {
			return mid, s.gainAt(lo, mid, hi)
		}
		from, to = max(lo, mid-step), min(hi, mid+step)
	}
}

// Closest returns the position of the one step that fits the series best, and its
// strength, however weak.
func (s *Series) Closest(h Threshold) (position int, strength float64) {
	if s.cells() < 2 {
		return s.Start, 0
	}
	mid, gain := s.bestSplit(0, s.cells(), 0)
	return s.inPositions(Span{mid, mid}).Start, h.Strength(gain)
}

// bestEpisode returns the run of about some length, inside cells [lo, hi), that
// differs most from the rest, and its gain.
func (s *Series) bestEpisode(lo, hi, length int, wanted float64) (best Span, peak float64) {
	all, stride := s.over(lo, hi), (length+2)/3
	floor := nearMiss * wanted * all.N * s.variance(all) / 2
	try := func(c Span) {
		inside := s.over(c.Start, c.End)
		if cross := inside.Sum*all.N - all.Sum*inside.N; cross*cross > floor*inside.N*(all.N-inside.N) {
			if gain := s.gain(inside, all.minus(inside), 0); gain > peak {
				best, peak = c, gain
			}
		}
	}
	for start := lo + 1; start+length < hi; start += stride {
		try(Span{start, start + length})
	}
	for stride /= 2; stride > 0 && peak >= nearMiss*wanted; stride /= 2 {
		for _, move := range [...]Span{{-stride, 0}, {stride, 0}, {0, -stride}, {0, stride}} {
			if c := (Span{best.Start + move.Start, best.End + move.End}); lo < c.Start && c.Start < c.End && c.End < hi {
				try(c)
			}
		}
	}
	return best, peak
}

// Screen returns how far the strongest change in a range of positions exceeds a
// threshold, or 0 if none reaches it. It leaves out the cells that straddle the ends.
func (s *Series) Screen(r Span, h Threshold) (excess float64, at, within Span) {
	lo, hi := max(r.Start-s.Start+s.Size-1, 0)/s.Size, s.cells()
	if r.End < s.End {
		hi = max(r.End-s.Start, 0) / s.Size
	}
	for c := range s.candidates(lo, hi, h) {
		if c.excess > excess {
			excess, at, within = c.excess, s.inPositions(c.cuts), s.inPositions(c.within)
		}
	}
	return excess, at, within
}

// divide appends the cuts within cells [lo, hi) to cuts. It takes the candidates
// from the strongest down, each unless its interval is cut already, and then looks
// again between them.
func (s *Series) divide(cuts []int, lo, hi int, h Threshold) []int {
	var taken []int
	for _, c := range slices.SortedStableFunc(s.candidates(lo, hi, h), func(a, b candidate) int { return cmp.Compare(b.excess, a.excess) }) {
		if i, _ := slices.BinarySearch(taken, c.within.Start+1); i == len(taken) || taken[i] >= c.within.End {
			taken = slices.Insert(taken, i, slices.Compact([]int{c.cuts.Start, c.cuts.End})...)
		}
	}
	if taken == nil {
		return cuts
	}
	for _, cut := range taken {
		cuts, lo = append(s.divide(cuts, lo, cut, h), cut), cut
	}
	return s.divide(cuts, lo, hi, h)
}

// steps returns the cells at which the level changes.
func (s *Series) steps(h Threshold) []int {
	cuts := append(s.divide([]int{0}, 0, s.cells(), h), s.cells())
	// An early cut was placed without knowing the later ones: move each to its best
	// place between its neighbours, and drop those that prove needless.
	for i := 1; i < len(cuts)-1; {
		lo, at, hi := cuts[i-1], cuts[i], cuts[i+1]
		if mid, _ := s.bestSplit(lo, hi, 0); s.contrast(lo, mid, hi) > s.contrast(lo, at, hi) {
			at = mid
		}
		if s.gainAt(lo, at, hi) < h.needed(0) {
			cuts, i = slices.Delete(cuts, i, i+1), max(1, i-1)
		} else {
			cuts[i], i = at, i+1
		}
	}
	return cuts[1 : len(cuts)-1]
}
