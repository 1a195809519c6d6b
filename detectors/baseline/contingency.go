package baseline

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/detectors/window"
)

// evidenceName labels a curve of evidence.
const evidenceName = "-log10 p"

// evidenceOf returns -log10 p, which is at most 300 so as to stay finite.
func evidenceOf(p float64) float64 { return min(max(0, -math.Log10(p)), 300) }

// A cellTerm is what one cell of a table adds to a test's statistic.
type cellTerm func(observed, expected float64) float64

// pearson makes the chi-square test.
func pearson(observed, expected float64) float64 {
	return (observed - expected) * (observed - expected) / expected
}

// likelihoodRatio makes the G-test.
func likelihoodRatio(observed, expected float64) float64 {
	if observed == 0 {
		return 0
	}
	return 2 * observed * math.Log(observed/expected)
}

// independence returns the evidence that the rows of a table, none of them
// empty, have other shares in one window than in the other. It is 0 where there
// is only one row, or a window has nothing.
func independence(table []window.Count, term cellTerm) float64 {
	var left, right float64
	for _, count := range table {
		left += float64(count.Left)
		right += float64(count.Right)
	}
	if len(table) < 2 || left == 0 || right == 0 {
		return 0
	}
	leftShare, statistic := left/(left+right), 0.0
	for _, count := range table {
		both := float64(count.Left + count.Right)
		statistic += term(float64(count.Left), both*leftShare) + term(float64(count.Right), both*(1-leftShare))
	}
	return evidenceOf(distuv.ChiSquared{K: float64(len(table) - 1)}.Survival(max(0, statistic)))
}
