package explain

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/sample"
)

// A Number is one score of a feature, whose values are stored less an origin.
type Number struct {
	Name   string
	Unit   features.Unit
	Origin float64
	Scale  *adjust.Scale
	Score  adjust.Score
}

// Title names what [Number.Figure] gives.
func (n Number) Title() (name string, unit Unit) {
	unit = [...]Unit{features.Plain: Numbers, features.Seconds: Seconds, features.LogRatio: Multiples}[n.Unit]
	over := func(x float32) string {
		limit, _ := unit(n.shown(x), 0)
		return n.Name + ", share over " + limit
	}
	switch n.Score {
	case adjust.Rank:
		return over(n.Scale.Middle), Shares
	case adjust.Spread:
		if n.Unit == features.LogRatio {
			unit = Numbers
		}
		return n.Name + ", spread", unit
	case adjust.Modes:
		return n.Name + ", share near its quartiles", Shares
	case adjust.Tail:
		return over(n.Scale.Top), Shares
	}
	return n.Name, unit
}

// shown returns a stored value in its own unit.
func (n Number) shown(x float32) float64 {
	if n.Unit == features.LogRatio {
		return math.Exp(float64(x) + n.Origin)
	}
	return float64(x) + n.Origin
}

// Figure returns a share of some values, their mean within Tukey's far fences, or their
// spread: the mean distance from the median, scaled to a normal deviation. It is NaN for none.
func (n Number) Figure(values []float32) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := sample.Sorted(values)
	least, most := sample.Fences(sorted)
	median, sum := sample.Quantile(sorted, 0.5), 0.0
	for _, x := range values {
		switch clipped := min(max(x, least), most); {
		case n.Score == adjust.Mean:
			sum += float64(clipped)
		case n.Score == adjust.Spread:
			sum += math.Abs(float64(clipped-median)) * math.Sqrt(math.Pi/2)
		case n.Score == adjust.Modes && n.Scale.IsNearQuartile(x), n.Score == adjust.Rank && x > n.Scale.Middle, n.Score == adjust.Tail && x > n.Scale.Top:
			sum++
		}
	}
	mean := sum / float64(len(values))
	if n.Score == adjust.Mean {
		return n.shown(float32(mean))
	}
	return mean
}
