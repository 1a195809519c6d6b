package segment

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// levels returns the fitted mean of each cell: level between the spans, and a
// straight line within each.
func (s *Series) levels(spans []Span) []float64 {
	levels := make([]float64, s.cells())
	s.eachPiece(spans, func(lo, hi int, sloped bool) {
		all := s.over(lo, hi)
		level, slope := all.Sum/max(all.N, 1), 0.0
		if sloped {
			level, slope = s.lineOver(lo, hi)
		}
		for i := range hi - lo {
			levels[lo+i] = level + slope*float64(i)
		}
	})
	return levels
}

func (s *Series) eachPiece(spans []Span, visit func(lo, hi int, sloped bool)) {
	done := 0
	for _, c := range spans {
		start, end := max(c.Start, done), max(c.End, done)
		visit(done, start, false)
		visit(start, end, true)
		done = end
	}
	visit(done, s.cells(), false)
}

// A residual is what a fit leaves unexplained in some cells, with the variance
// that this would have if observations were independent.
type residual struct{ excess, variance float64 }

// residuals returns their prefix sums. A change may fall inside the cell on either
// side of a cut, so those two have none.
func (s *Series) residuals(spans []Span) []residual {
	rest := make([]residual, s.cells()+1)
	s.eachPiece(spans, func(lo, hi int, sloped bool) {
		if s.Size > 1 && hi-lo > 2 {
			lo, hi = lo+min(lo, 1), hi-min(s.cells()-hi, 1)
		}
		all := s.over(lo, hi)
		level, slope, variance := all.Sum/max(all.N, 1), 0.0, s.variance(all)
		if sloped {
			level, slope = s.lineOver(lo, hi)
		}
		for i := range hi - lo {
			t := s.Cell(lo + i)
			rest[lo+i+1] = residual{t.Sum - t.N*(level+slope*float64(i)), t.N * variance}
		}
	})
	for i, r := range rest[1:] {
		rest[i+1] = residual{rest[i].excess + r.excess, rest[i].variance + r.variance}
	}
	return rest
}

// A batchMeans is the inflation that batches of one length show.
type batchMeans struct {
	ratio float64
	// freedom is its degrees of freedom, and sure the fewer that remain if a few
	// batches hold most of it.
	freedom, sure float64
}

// batches returns the overlapping batch means for lengths of 1, 2, 4 and more cells.
func (s *Series) batches(spans []Span) (all []batchMeans) {
	rest, fitted := s.residuals(spans), 1+parameters(spans)
	total := s.over(0, s.cells())
	informative := total.N // a rare share varies as much as its few hits let it
	if s.binary {
		informative = max(min(total.Sum, total.N-total.Sum), 1)
	}
	for length := 1; float64(s.cells()/length) >= fitted+tuning.FewestBatches-1; length *= 2 {
		var squares, fourths, variance, variances, windows float64
		for i := 0; i+length <= s.cells(); i += (length + 3) / 4 {
			e, v := rest[i+length].excess-rest[i].excess, rest[i+length].variance-rest[i].variance
			squares, fourths, variance, variances, windows = squares+e*e, fourths+e*e*e*e, variance+v, variances+v*v, windows+1
		}
		count := float64(s.cells()) / float64(length)
		left := count - fitted
		overlap := min(windows/count, 1.4) // what overlapping gains
		freedom := overlap * left * variance * variance / (variances * windows)
		if !(freedom > 0 && squares > 0) {
			break
		}
		all = append(all, batchMeans{
			ratio:   squares / variance * count / left,
			freedom: 1 / (1/freedom + 0.5/informative),
			sure:    min(freedom, overlap*left*3*squares*squares/(fourths*windows)),
		})
	}
	return all
}

// exceeds returns by how many standard errors the ratio is above another, by the
// cube root that makes a chi-squared variable nearly normal.
func (b batchMeans) exceeds(ratio float64) float64 {
	variance := 2 / (9 * b.freedom)
	return (math.Cbrt(b.ratio/ratio) - 1 + variance) / math.Sqrt(variance)
}

// freedom is that of the variance of a series that seems independent.
func (s *Series) freedom() float64 {
	if s.binary {
		return math.Inf(1)
	}
	n := s.over(0, s.cells()).N
	return max(n/tuning.Neighbours, min(n, tuning.Neighbours*tuning.FewestBatches), 1)
}

// allowing returns a threshold with the dependence that spans leave in the series.
// It takes the shortest batches beyond which longer ones vary no more than chance
// explains (blocking), goes one length further, and adds the growth of that step
// again, as the variance nears its limit by halves (lugsail batch means).
func (s *Series) allowing(h Threshold, spans []Span, evidence float64) Threshold {
	batches := append([]batchMeans{{ratio: 1}}, s.batches(spans)...)
	plateau := 0
	for k, b := range batches[1:] {
		for plateau <= k && b.exceeds(batches[plateau].ratio) > evidence {
			plateau++
		}
	}
	if h.Inflation, h.Freedom = 1, s.freedom(); plateau > 0 {
		next := min(plateau+1, len(batches)-1)
		ratio := batches[next].ratio
		h.Inflation, h.Freedom = max(2*ratio-batches[next-1].ratio, batches[plateau].ratio, 1), batches[next].sure
	}
	return h
}

// roughness returns an inflation that the series surely has, whatever its changes. It
// goes by the median second difference of many batch means, which steps and slopes
// hardly touch, and which is lower for a queue than its long-run variance would have it.
func (s *Series) roughness() float64 {
	const batches, medianChiSquared = 128, 0.455
	size := s.cells() / batches
	var ratios []float64
	for i := size; size > 0 && i+2*size <= s.cells(); i += size {
		a, b, c := s.over(i-size, i), s.over(i, i+size), s.over(i+size, i+2*size)
		if min(a.N, b.N, c.N) > 0 {
			bend := a.Mean() - 2*b.Mean() + c.Mean()
			ratios = append(ratios, bend*bend/(s.variance(a.Plus(b).Plus(c))*(1/a.N+4/b.N+1/c.N)))
		}
	}
	if slices.Sort(ratios); len(ratios) < batches/2 {
		return 0
	}
	return tuning.Blur * ratios[len(ratios)/2] / medianChiSquared
}
