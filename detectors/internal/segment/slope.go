package segment

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// fitSlope tests whether a series has one slope all along, with steps on top of it,
// as wear has between repairs. Only the steps are changes then. They must give a
// better account than the rival spans, which were made of so many stairs.
func (t Test) fitSlope(s *Series, rival []Span, stairs int, h Threshold) (f Fit, ok bool) {
	if !t.MaySlope || t.Dependent && s.allowing(h, rival, tuning.DependenceEvidence).Wanders() {
		return f, false
	}
	slope := s.bestSlope(stairs, h)
	level := s.tilted(slope)
	steps := t.withoutSpells(level, stepSpans(level.steps(h)), h)
	if len(steps) == 0 || level.cost(steps)+h.Base > s.cost(steps) {
		return f, false
	}
	margin := h.Base / 2
	if len(rival) <= 2*len(steps) && len(level.against(level.steps(h), slope)) < 2 {
		// One tooth may as well be a ramp, unless the rival too needs a ramp on each side of it.
		margin = 2 * h.Base
	}
	if level.cost(steps)+margin > s.cost(rival) {
		return f, false
	}
	f = Fit{level, level.allowing(h, steps, tuning.DependenceEvidence), steps, slope}
	return f, 2*f.Inflation < tuning.Wandering
}

// bestSlope returns the slope between the resets of a sawtooth or that between the
// largest steps, whichever gives the better account.
func (s *Series) bestSlope(stairs int, h Threshold) float64 {
	lenient, strict := h, h
	lenient.Base, strict.Base = h.Base/2, h.Base*8
	sawtooth := s.usualSlope(4*stairs + 4)
	trend := sawtooth
	for range 2 {
		level := s.tilted(sawtooth)
		resets := level.steps(lenient)
		if against := level.against(resets, sawtooth); len(against) > 0 {
			resets = against
		}
		sawtooth, trend = s.slopeBetween(resets), s.slopeBetween(s.tilted(trend).steps(strict))
	}
	cost := func(slope float64) float64 {
		level := s.tilted(slope)
		return level.cost(stepSpans(level.steps(h)))
	}
	if cost(trend) < cost(sawtooth) {
		return trend
	}
	return sawtooth
}

// against returns the steps that go the other way than a slope.
func (s *Series) against(steps []int, slope float64) (resets []int) {
	for i, rises := range s.rises(stepSpans(steps)) {
		if rises == (slope < 0) {
			resets = append(resets, steps[i])
		}
	}
	return resets
}

// cost returns the deviance that spans leave, plus what as many would gain by chance.
func (s *Series) cost(spans []Span) float64 {
	squares, variance := 0.0, s.variance(s.over(0, s.cells()))
	rest := s.residuals(spans)
	for i, r := range rest[1:] {
		excess := r.excess - rest[i].excess
		squares += excess * excess / max(s.Cell(i).N, 1)
	}
	return squares/variance + tuning.Parameter*(parameters(spans)+float64(len(spans)))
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
