package baseline

import (
	"context"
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
	measure pairMeasure
	span    int
	pool    pooling
	form
}

// A pairMeasure is a measure in our form, and in that of the cdrift study.
type pairMeasure struct {
	ours      func(log *eventlog.Log, span int) window.Measure
	published func(ctx context.Context, log *eventlog.Log, span int) (window.Measure, error)
}

var (
	jMeasure    = pairMeasure{window.JMeasure, window.ExactJMeasure}
	followCount = pairMeasure{window.FollowCount, func(_ context.Context, log *eventlog.Log, span int) (window.Measure, error) {
		return window.FollowCount(log, span), nil
	}}
)

func (s *pairSettings) bind(p *detectors.Params) {
	s.pool = poolMin
	p.Int(&s.span, "span", 0, "events within which one activity counts as following another; 0 means the mean trace length")
	detectors.Choice(p, &s.pool, "pool", "how the p-values of all pairs become one; the cdrift study takes the mean", poolMin, poolMean)
}

func (s *pairSettings) Validate() error { return s.requires("pool=mean", s.pool == poolMean) }

func (s *pairSettings) on(ctx context.Context, log *eventlog.Log) (t *pairTests, err error) {
	t = &pairTests{pool: s.pool, tails: map[[3]int]float64{}}
	if s.published {
		t.measure, err = s.measure.published(ctx, log, s.span)
	} else {
		t.measure = s.measure.ours(log, s.span)
	}
	t.Pair = window.NewPair(log, t.measure.Feature)
	return t, err
}

// pairTests compares two windows with a Kolmogorov-Smirnov test for each pair of activities.
type pairTests struct {
	*window.Pair
	measure window.Measure
	pool    pooling
	gaps    []int
	tails   map[[3]int]float64 // the evidence of one test, by the windows' sizes and the gap
}

// evidence returns -log10 of the pooled p-value, for windows of that size.
func (t *pairTests) evidence(size int) float64 {
	gaps := t.measureGaps(1, 1)
	if len(gaps) == 0 {
		return 0
	}
	if t.pool == poolMin {
		return max(0, t.tail(size, size, slices.Max(gaps))-math.Log10(float64(len(gaps))))
	}
	withGap := make([]float64, slices.Max(gaps)+1)
	withGap[0] = float64(t.measure.Pairs - len(gaps))
	for _, gap := range gaps {
		withGap[gap]++
	}
	sum := 0.0
	for gap, pairs := range withGap {
		if pairs > 0 {
			sum += pairs * math.Pow(10, -t.tail(size, size, gap))
		}
	}
	return evidenceOf(sum / float64(t.measure.Pairs))
}

// meanEvidence returns -log10 of the mean p-value for the cases [from, middle)
// and [middle, to), which may differ in number.
func (t *pairTests) meanEvidence(from, middle, to int) float64 {
	t.Set(window.Range{From: from, To: middle}, window.Range{From: middle, To: to})
	n, m := middle-from, to-middle
	if n == m {
		return t.evidence(n)
	}
	gaps := t.measureGaps(m, n)
	sum := float64(t.measure.Pairs - len(gaps))
	for _, gap := range gaps {
		sum += math.Pow(10, -t.tail(n, m, gap))
	}
	return evidenceOf(sum / float64(t.measure.Pairs))
}

// measureGaps returns, for each pair in the windows, the widest gap between
// their two cumulative counts, in which a case has its window's weight. It sums
// from the highest value down, so that the zeros, which have no item, need no counting.
func (t *pairTests) measureGaps(leftWeight, rightWeight int) []int {
	t.gaps = t.gaps[:0]
	items, counts := t.Recent()
	for len(items) > 0 {
		var gap int
		var present bool
		if items, gap, present = lastGap(items, counts, t.measure.First(items[len(items)-1]), leftWeight, rightWeight); present {
			t.gaps = append(t.gaps, gap)
		}
	}
	return t.gaps
}

// lastGap takes the items from first up off the list, and returns their gap and
// whether any is in a window.
func lastGap(items []int32, counts []window.Count, first int32, leftWeight, rightWeight int) (rest []int32, gap int, present bool) {
	var left, right, ahead, behind int
	i := len(items) - 1
	for ; i >= 0 && items[i] >= first; i-- {
		count := counts[items[i]]
		left, right = left+int(count.Left), right+int(count.Right)
		lead := leftWeight*left - rightWeight*right
		ahead, behind = max(ahead, lead), min(behind, lead)
	}
	return items[:i+1], max(ahead, -behind), left+right > 0
}

func (t *pairTests) tail(n, m, gap int) float64 {
	key := [3]int{n, m, gap}
	evidence, ok := t.tails[key]
	if !ok {
		if n == m {
			evidence = ksEvidence(n, gap)
		} else {
			evidence = evidenceOf(unevenKS(n, m, gap))
		}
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

// unevenKS returns the exact chance that the cumulative shares of samples of n
// and m values are gap/(n·m) or more apart somewhere. An order of the values is
// a path through a grid, and this is the share of paths that leave a band about its diagonal.
func unevenKS(n, m, gap int) float64 {
	// The band is costly where it is wide, and there the limit for large samples is too small to move a mean.
	const negligible = 1e-20
	if limit := 2 * math.Exp(-2*float64(gap)*float64(gap)/(float64(n*m)*float64(n+m))); limit < negligible {
		return limit
	}
	strayed := slices.Repeat([]float64{1}, m+1) // the share of the paths to (i, j), by j
	if gap > 0 {
		strayed[0] = 0
	}
	for i, from := 0, 0; i <= n; i++ {
		for from <= m && i*m-from*n >= gap {
			strayed[from] = 1
			from++
		}
		for j := max(from, 1); j <= m && j*n-i*m < gap; j++ {
			fromLeft := float64(j) / float64(i+j)
			strayed[j] = (1-fromLeft)*strayed[j] + fromLeft*strayed[j-1]
		}
	}
	return strayed[m]
}
