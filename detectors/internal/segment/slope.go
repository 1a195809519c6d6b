package segment

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// fitSlope tests whether a series has one slope all along, with steps on top of
// it, as wear has between repairs. Only the steps are changes then. They must give
// a better account than the rival spans, which were made of so many stairs.
func (t Test) fitSlope(s *Series, rival []Span, stairs int) (f Fit, ok bool) {
	h := NewThreshold(t.Level)
	if !t.MaySlope || stairs < 2 || s.allowing(h, rival, tuning.DependenceEvidence).Inflation > 2*tuning.Wandering {
		return f, false
	}
	slope := s.slopeBetween(s.tilted(s.usualSlope(4*stairs + 4)).steps(h))
	level := s.tilted(slope)
	steps := t.withoutSpells(level, stepSpans(level.steps(h)), h)
	f = Fit{level, level.allowing(h, steps, tuning.DependenceEvidence), steps, slope}
	return f, len(steps) > 0 && f.Inflation < tuning.Wandering/2.0 && level.cost(steps)+h.Base < s.cost(steps) && level.cost(steps)+tuning.StairMargin < s.cost(rival)
}

// cost returns the deviance that spans leave, plus what as many would gain by chance.
func (s *Series) cost(spans []Span) float64 {
	squares, variance := 0.0, s.variance(s.over(0, s.cells()))
	rest := s.residuals(spans)
	for i, r := range rest[1:] {
		excess := r.excess - rest[i].excess
		squares += excess * excess / max(s.Cell(i).N, 1)
	}
	return squares/variance + tuning.StairMargin*(parameters(spans)+float64(len(spans)))
}

// usualSlope returns the median rise a cell from one to the next of some equal parts.
func (s *Series) usualSlope(parts int) float64 {
	size := max(s.cells()/parts, 1)
	var slopes []float64
	for mid := size; mid+size <= s.cells(); mid += size {
		if rise := s.rise(mid-size, mid+size, Span{mid, mid}); !math.IsNaN(rise) {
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
func (s *Series) slopeBetween(steps []int) float64 {
	var sum, weights float64
	lo := 0
	for _, hi := range append(steps, s.cells()) {
		_, slope := s.lineOver(lo, hi)
		weight := math.Pow(float64(hi-lo), 3) // the precision of a slope
		sum, weights, lo = sum+weight*slope, weights+weight, hi
	}
	return sum / weights
}

// tilted returns a copy of the series with a slope taken out.
func (s *Series) tilted(slope float64) *Series {
	return s.Less(func(cell int) float64 { return slope * float64(cell-s.cells()/2) })
}
