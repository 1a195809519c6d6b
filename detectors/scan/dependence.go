package scan

import "math"

// A residual is what a fit leaves unexplained in some cells, with the variance
// that this would have if cases were independent.
type residual struct{ excess, variance float64 }

// residuals returns the residual of each cell: from the mean between changes,
// and from a straight line within a ramp. A change may fall inside the cell on
// either side of a cut, so those two have none.
func (s *series) residuals(spans []span) []residual {
	rest := make([]residual, s.cells())
	piece := func(lo, hi int, sloped bool) {
		if s.cell > 1 && hi-lo > 2 {
			lo, hi = lo+min(lo, 1), hi-min(s.cells()-hi, 1)
		}
		all := s.over(lo, hi)
		level, slope, variance := all.sum/max(all.n, 1), 0.0, s.variance(all)
		if sloped {
			level, slope = s.lineOver(lo, hi)
		}
		for i := range hi - lo {
			t := s.over(lo+i, lo+i+1)
			rest[lo+i] = residual{t.sum - t.n*(level+slope*float64(i)), t.n * variance}
		}
	}
	done := 0
	for _, c := range spans {
		start, end := max(c.start, done), max(c.end, done)
		piece(done, start, false)
		piece(start, end, true)
		done = end
	}
	piece(done, s.cells(), false)
	return rest
}

// dependence returns how many times larger than for independent cases a gain can
// run by chance, judging by how the residuals add up in ever longer batches.
func (s *series) dependence(spans []span, queued bool) float64 {
	const (
		leastBatches = 8
		margin       = 2 // for the heavy tails of a queue's swings
	)
	fitted := 1 + parameters(spans)
	all := s.over(0, s.cells())
	informative := all.n
	if s.binary {
		informative = min(all.sum, all.n-all.sum)
	}
	var ratios []float64
	highest, evidence := 1.0, 0.0
	for batches := s.residuals(spans); float64(len(batches)) >= fitted+leastBatches; batches = halve(batches) {
		var squares, variance, concentration float64
		for _, b := range batches {
			squares, variance = squares+b.excess*b.excess, variance+b.variance
			concentration += b.variance * b.variance
		}
		count := float64(len(batches))
		ratio := squares / variance * count / (count - fitted)
		chance := math.Sqrt(2*concentration/(variance*variance)*count/(count-fitted) + 1/informative)
		ratios = append(ratios, ratio)
		// The cube root makes a chi-squared ratio nearly normal.
		highest, evidence = max(highest, ratio), max(evidence, 3*(math.Cbrt(ratio)-1)/chance)
	}
	// Slight evidence is let go, to keep the power of the test where cases are independent.
	slight, plain := 1.5, 4.0
	if queued {
		slight, plain = 1, 3
	}
	belief := min(max((evidence-slight)/(plain-slight), 0), 1)
	// Where the ratio still grows at the longest batches, expect it to go on.
	growth := 1.0
	if last := len(ratios) - 1; last >= 3 {
		growth = max(1, (ratios[last]+ratios[last-1])/max(ratios[last-2]+ratios[last-3], 2))
	}
	return 1 + belief*(highest-1)*margin*growth
}

// halve adds neighbouring batches together, in place.
func halve(batches []residual) []residual {
	half := batches[:(len(batches)+1)/2]
	for i := range half {
		half[i] = batches[2*i]
		if 2*i+1 < len(batches) {
			half[i].excess += batches[2*i+1].excess
			half[i].variance += batches[2*i+1].variance
		}
	}
	return half
}
