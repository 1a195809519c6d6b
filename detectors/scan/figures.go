package scan

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// figures returns what a probe tests on either side of a change, in the cases that
// were tested. Where a ramp leaves too few of those, its ends stand in.
func (p *probe) figures(c, within segment.Span) explain.Figures {
	within = p.clip(within)
	least := max(c.Length()/20, 2*tuning.FewestCases)
	before := p.clip(segment.Span{Start: within.Start, End: max(c.Start, min(within.Start+least, c.Middle()))})
	after := p.clip(segment.Span{Start: min(c.End, max(within.End-least, c.Middle())), End: within.End})
	name, unit := p.title()
	return explain.Figures{Name: name, Before: p.figure(before), After: p.figure(after), Unit: unit}
}

// title names what [probe.figure] gives.
func (p *probe) title() (name string, unit explain.Unit) {
	if p.scale == nil {
		return p.Name, explain.Shares
	}
	unit = [...]explain.Unit{features.Plain: explain.Numbers, features.Seconds: explain.Seconds, features.LogRatio: explain.Multiples}[p.Unit]
	switch p.score {
	case adjust.Rank:
		return p.Name + ", share over " + first(unit(p.shown(p.scale.Middle), 0)), explain.Shares
	case adjust.Spread:
		if p.Unit == features.LogRatio {
			unit = explain.Numbers
		}
		return p.Name + ", spread", unit
	case adjust.Modes:
		return p.Name + ", share near its quartiles", explain.Shares
	case adjust.Tail:
		return p.Name + ", share over " + first(unit(p.shown(p.scale.Top), 0)), explain.Shares
	}
	return p.Name, unit
}

func first(a, _ string) string { return a }

// shown returns a stored value in its own unit.
func (p *probe) shown(x float32) float64 {
	if p.Unit == features.LogRatio {
		return math.Exp(float64(x) + p.Origin)
	}
	return float64(x) + p.Origin
}

// figure returns a share, a mean within Tukey's far fences, or a spread: the mean
// distance from the median, scaled to a normal deviation. For a product it is the
// share of the outcome where the other factors hold.
func (p *probe) figure(r segment.Span) float64 {
	if p.scale == nil {
		among, hits := p.Among, p.Hits
		if p.Factors != nil {
			among, hits = features.Both(p.Factors[1], p.Factors[len(p.Factors)-1]), p.Factors[0]
		}
		all, count := among.Count(hits, r.Start, r.End)
		return float64(count) / float64(all)
	}
	values := p.valuesIn(r)
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := sample.Sorted(values)
	least, most := sample.Fences(sorted)
	median, sum := sample.Quantile(sorted, 0.5), 0.0
	for _, x := range values {
		switch clipped := min(max(x, least), most); {
		case p.score == adjust.Mean:
			sum += float64(clipped)
		case p.score == adjust.Spread:
			sum += math.Abs(float64(clipped-median)) * math.Sqrt(math.Pi/2)
		case p.score == adjust.Modes && p.scale.IsNearQuartile(x), p.score == adjust.Rank && x > p.scale.Middle, p.score == adjust.Tail && x > p.scale.Top:
			sum++
		}
	}
	if mean := sum / float64(len(values)); p.score != adjust.Mean {
		return mean
	}
	return p.shown(float32(sum / float64(len(values))))
}

func (sub *subject) valuesIn(r segment.Span) []float32 {
	from, _ := slices.BinarySearch(sub.cases, int32(r.Start))
	to, _ := slices.BinarySearch(sub.cases, int32(r.End))
	return sub.values[from:to]
}

// rawMean returns the mean of a number in some cases, less its origin and with no fences.
func (sub *subject) rawMean(r segment.Span) (mean float64) {
	values := sub.valuesIn(r)
	for _, x := range values {
		mean += float64(x) / float64(len(values))
	}
	return mean
}
