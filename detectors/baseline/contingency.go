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

// pValueOf is the inverse of evidenceOf.
func pValueOf(evidence float64) float64 { return math.Pow(10, -evidence) }

// A cellTerm is what one cell of a table adds to a test's statistic.
type cellTerm func(observed, expected float64) float64

// pearson makes the chi-square test.
func pearson(observed, expected float64) float64 {
	return (observed - expected) * (observed - expected) / expected
}

// chiSquare is Pearson's test as SciPy's chi2_contingency makes it: on two rows,
// with Yates's correction.
func chiSquare(table []window.Count) float64 {
	if len(table) != 2 {
		return independence(table, pearson)
	}
	return independence(table, func(observed, expected float64) float64 {
		return pearson(expected+max(0, math.Abs(observed-expected)-0.5), expected)
	})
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
