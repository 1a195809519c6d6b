package scan

import (
	"math"
	"slices"
)

// sawtooth tests whether a measure creeps one way all along and is reset now
// and then, as wear is by repairs. The creep is then the normal state, and only
// the resets are changes. Without the creep they are plain steps against it, and
// they must give a better account than the rival spans, which were made of stairs steps.
func (s *series) sawtooth(rival []span, stairs int, bar float64) (resets []span, ok bool) {
	if s.binary || len(rival) < 3 || s.dependence(rival, false) > 2*wandering {
		return nil, false
	}
	h := hurdle{bar, 1}
	slope := s.slopeBetween(s.tilted(-s.usualSlope(4*stairs + 4)).steps(h))
	level := s.tilted(-slope)
	steps := stepSpans(level.steps(h))
	for i, step := range steps {
		if lo, hi := between(steps, i, i, s.cells()); level.rise(lo, hi, step)*slope < 0 {
			resets = append(resets, step)
		}
	}
	return resets, len(resets) > 0 && level.cost(resets) < s.cost(rival) && level.dependence(resets, false) < wandering
}

// cost returns the deviance that spans leave, plus what as many would gain by chance.
func (s *series) cost(spans []span) float64 {
	all := s.over(0, s.cells())
	squares := 0.0
	for _, r := range s.residuals(spans) {
		squares += r.excess * r.excess
	}
	return squares/(s.variance(all)*all.n/float64(s.cells())) + stairMargin*parameters(spans)
}

// usualSlope returns the median rise a cell from one to the next of some equal parts.
func (s *series) usualSlope(parts int) float64 {
	size := max(s.cells()/parts, 1)
	var slopes []float64
	for mid := size; mid+size <= s.cells(); mid += size {
		if rise := s.rise(mid-size, mid+size, span{mid, mid}); !math.IsNaN(rise) {
			slopes = append(slopes, rise/float64(size))
		}
	}
	if len(slopes) == 0 {
		return 0
	}
	slices.Sort(slopes)
	return slopes[len(slopes)/2]
}

// slopeBetween returns the one slope that best fits all the pieces between steps.
func (s *series) slopeBetween(steps []int) float64 {
	var sum, weights float64
	lo := 0
	for _, hi := range append(slices.Clone(steps), s.cells()) {
		_, slope := s.lineOver(lo, hi)
		weight := math.Pow(float64(hi-lo), 3) // the precision of a slope
		sum, weights, lo = sum+weight*slope, weights+weight, hi
	}
	return sum / weights
}

// tilted returns a copy of the series with a slope added.
func (s *series) tilted(slope float64) *series {
	t := *s
	t.prefix, t.moments = slices.Clone(s.prefix), nil
	added := 0.0
	for i := range s.cells() {
		added += slope * float64(i) * s.over(i, i+1).n
		t.prefix[i+1].sum += added
	}
	return &t
}
