package scan

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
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
	return p.number().Title()
}

func (p *probe) number() explain.Number {
	return explain.Number{Name: p.Name, Unit: p.Unit, Origin: p.Origin, Scale: p.scale, Score: p.score}
}

// figure returns a share, or that of a number. For a product it is the share of the
// outcome where the other factors hold.
func (p *probe) figure(r segment.Span) float64 {
	if p.scale == nil {
		among, hits := p.Among, p.Hits
		if p.Factors != nil {
			among, hits = features.Both(p.Factors[1], p.Factors[len(p.Factors)-1]), p.Factors[0]
		}
		all, count := among.Count(hits, r.Start, r.End)
		return float64(count) / float64(all)
	}
	return p.number().Figure(p.valuesIn(r))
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
