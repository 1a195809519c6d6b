package scan

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// A split is a change of level at cell mid, as seen within cells [lo, hi).
type split struct {
	lo, mid, hi int
	// strength is the gain as a multiple of the bar: a change has 1 or more.
	strength float64
}

// A hurdle is what a gain must reach.
type hurdle struct {
	bar float64
	// inflation is how much larger gains run because cases are dependent.
	inflation float64
}

// splits yields the splits within cells [lo, hi) that clear a hurdle. It looks in
// half-overlapping intervals of halving length, so that each change, however
// near the next, is alone in some interval. Short intervals are many, so they
// face a higher bar.
func (s *series) splits(lo, hi int, h hurdle) iter.Seq[split] {
	return func(yield func(split) bool) {
		shortest := max(2, 16/s.cell)
		for length, bar := hi-lo, h.bar; length >= shortest; length, bar = length/2, bar+2.5*math.Ln2 {
			needed := bar * h.inflation
			for start, last := lo, false; !last; start = min(start+length/2, hi-length) {
				last = start == hi-length
				mid, gain := s.bestSplit(start, start+length, needed)
				if gain >= needed && !yield(split{start, mid, start + length, gain / needed}) {
					return
				}
			}
		}
	}
}

func strongerFirst(a, b split) int { return cmp.Compare(b.strength, a.strength) }

// divide appends the cuts within cells [lo, hi) to cuts. It takes the splits from
// the strongest down, each unless its interval is cut already, and then looks
// again between them.
func (s *series) divide(cuts []int, lo, hi int, h hurdle) []int {
	var taken []int
	for _, c := range slices.SortedStableFunc(s.splits(lo, hi, h), strongerFirst) {
		if i, _ := slices.BinarySearch(taken, c.lo+1); i == len(taken) || taken[i] >= c.hi {
			taken = slices.Insert(taken, i, c.mid)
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

// bestSplit returns where in cells [lo, hi) the contrast peaks, and the gain
// there. It tries a coarse grid, and zooms in unless that shows that the gain
// will stay below wanted.
func (s *series) bestSplit(lo, hi int, wanted float64) (mid int, gain float64) {
	mid = (lo + hi) / 2
	for from, to, peak := lo, hi, 0.0; ; {
		step := (to - from + 7) / 8
		for i := from + step; i < to; i += step {
			if contrast := s.contrast(lo, i, hi); contrast > peak {
				mid, peak = i, contrast
			}
		}
		if peak < 0.6*wanted {
			return mid, 0
		}
		if step <= 1 {
			return mid, s.gain(lo, mid, hi)
		}
		from, to = max(lo, mid-step), min(hi, mid+step)
	}
}

// steps returns the cells at which the level changes.
func (s *series) steps(h hurdle) []int {
	cuts := append(s.divide([]int{0}, 0, s.cells(), h), s.cells())

	// An early cut was placed without knowing the later ones: move each to its
	// best place between its neighbours, and drop those that prove needless.
	for i := 1; i < len(cuts)-1; {
		mid, gain := s.bestSplit(cuts[i-1], cuts[i+1], 0)
		if lo, at, hi := cuts[i-1], cuts[i], cuts[i+1]; s.contrast(lo, at, hi) >= s.contrast(lo, mid, hi) {
			mid, gain = at, s.gain(lo, at, hi)
		}
		if gain < h.bar*h.inflation {
			cuts, i = slices.Delete(cuts, i, i+1), max(1, i-1)
		} else {
			cuts[i], i = mid, i+1
		}
	}
	return cuts[1 : len(cuts)-1]
}

// A fit is the account of one feature: its changes, and its hurdle.
type fit struct {
	*series
	feature *feature
	hurdle
	spans []span
	// creeps is set if the spans are the resets of a sawtooth.
	creeps bool
}

// wandering is the inflation past which a feature is said to wander.
const wandering = 3

// fitSeries finds the changes in a series. Changes and dependence hide each
// other, so it alternates: it fits changes, sees how much the rest wanders,
// raises the hurdle to match, and fits again. True changes leave a quiet rest
// and stand. The swings of a queue leave smaller swings, and fall one by one.
func fitSeries(s *series, f *feature, overlap int) fit {
	result := fit{series: s, feature: f, hurdle: hurdle{f.bar, 1}}
	for steps := s.steps(result.hurdle); len(steps) > 0; steps = s.steps(result.hurdle) {
		spans := s.joinRamps(steps, result.hurdle, overlap/s.cell)
		if result.inflation == 1 {
			if result.spans, result.creeps = s.sawtooth(spans, len(steps), f.bar); result.creeps {
				return result
			}
		}
		inflation := s.dependence(spans, f.family.queued)
		if inflation <= 1.1*result.inflation {
			result.spans = spans
			return result
		}
		result.inflation = inflation
	}
	result.spans = nil
	return result
}

// around returns the cells between the neighbours of change i.
func (f fit) around(i int) (lo, hi int) { return between(f.spans, i, i, f.cells()) }

func (f fit) wanders() bool { return f.inflation > wandering }
