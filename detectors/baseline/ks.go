package baseline

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

// A pooling makes one p-value of those of all pairs of activities.
type pooling string

const (
	// poolMin takes the least, times the number of pairs in the windows (Bonferroni).
	poolMin pooling = "min"
	// poolMean takes the mean, as the cdrift study does. It drowns a change to few pairs.
	poolMean pooling = "mean"
)

// pairSettings are the parameters of the detectors that test every pair of activities.
type pairSettings struct {
	measure func(log *eventlog.Log, span int) window.Measure
	span    int
	pool    pooling
}

func (s *pairSettings) bind(p *detectors.Params) {
	s.pool = poolMin
	p.Int(&s.span, "span", 0, "events within which one activity counts as following another; 0 means the mean trace length")
	detectors.Choice(p, &s.pool, "pool", "how the p-values of all pairs become one; the cdrift study takes the mean", poolMin, poolMean)
}

func (s *pairSettings) on(log *eventlog.Log) *pairTests {
	measure := s.measure(log, s.span)
	return &pairTests{Pair: window.NewPair(log, measure.Feature), pairs: measure.Pairs, pool: s.pool, tails: map[[2]int32]float64{}}
}

// pairTests compares two windows of one size with a Kolmogorov-Smirnov test for
// each pair of activities.
type pairTests struct {
	*window.Pair
	pairs int
	pool  pooling
	gaps  []int32
	tails map[[2]int32]float64 // ksEvidence, by size and gap
}

// evidence returns -log10 of the pooled p-value, for windows of that size.
func (t *pairTests) evidence(size int) float64 {
	gaps := t.measureGaps()
	if len(gaps) == 0 {
		return 0
	}
	if t.pool == poolMin {
		return max(0, t.tail(size, slices.Max(gaps))-math.Log10(float64(len(gaps))))
	}
	withGap := make([]float64, slices.Max(gaps)+1)
	withGap[0] = float64(t.pairs - len(gaps))
	for _, gap := range gaps {
		withGap[gap]++
	}
	sum := 0.0
	for gap, pairs := range withGap {
		if pairs > 0 {
			sum += pairs * math.Pow(10, -t.tail(size, int32(gap)))
		}
	}
	return evidenceOf(sum / float64(t.pairs))
}

// measureGaps returns, for each pair in the windows, the widest gap in cases
// between their two cumulative distributions. It sums from the highest value
// down, so that the zeros, which have no item, need no counting.
func (t *pairTests) measureGaps() []int32 {
	t.gaps = t.gaps[:0]
	items := t.Present()
	for i := len(items) - 1; i >= 0; {
		var lead, gap int32
		for pair := window.PairOf(items[i]); i >= 0 && window.PairOf(items[i]) == pair; i-- {
			count := t.Count(items[i])
			lead += count.Left - count.Right
			gap = max(gap, lead, -lead)
		}
		t.gaps = append(t.gaps, gap)
	}
	return t.gaps
}

func (t *pairTests) tail(size int, gap int32) float64 {
	key := [2]int32{int32(size), gap}
	evidence, ok := t.tails[key]
	if !ok {
		evidence = ksEvidence(size, int(gap))
		t.tails[key] = evidence
	}
	return evidence
}

// ksEvidence returns -log10 of the exact chance that two samples of n values
// from one continuous distribution are gap or more values apart somewhere:
// 2 Σ (-1)^(j-1) C(2n, n-j·gap) / C(2n, n). With ties the true chance is smaller.
func ksEvidence(n, gap int) float64 {
	if gap <= 1 {
		return 0
	}
	logPaths := func(k int) float64 { return combin.LogGeneralizedBinomial(float64(2*n), float64(n-k)) }
	first, series := logPaths(gap), 0.0
	for k, sign := gap, 1.0; k <= n; k, sign = k+gap, -sign {
		series += sign * math.Exp(logPaths(k)-first)
	}
	return max(0, (logPaths(0)-first-math.Log(2*series))/math.Ln10)
}
