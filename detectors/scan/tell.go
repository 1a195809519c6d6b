package scan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// tell places, names and explains each change, and gives the curve that placed it.
func (s *scanner) tell(ctx context.Context, changes []finding) (result detectors.Result, err error) {
	var exhibits []exhibit
	for i, c := range changes {
		within := c.surroundings(s.period.Cases, changes)
		if c.fit.Slope != 0 { // only what is near shows the jump
			within = segment.Span{Start: c.Start - max((c.Start-within.Start)/5, 2*tuning.FewestCases), End: c.End + max((within.End-c.End)/5, 2*tuning.FewestCases)}
		}
		witnesses := s.witnesses(c, within, func(p *probe) bool {
			return c.isForeign(p) && !slices.ContainsFunc(c.echoes, func(echo finding) bool { return !echo.isForeign(p) })
		})
		d, shown, err := s.place(ctx, c, witnesses, within)
		if err != nil {
			return result, err
		}
		if d.Shape == drift.Sudden && i > 0 && s.undoes(witnesses[0], changes[i-1].Span, c.Span, changes) {
			d.Shape = drift.Recurring
		}
		where := segment.Span{Start: d.Position, End: max(d.End, d.Position)}
		if d.End > 0 {
			where = segment.Span{Start: min(c.Start, where.Start), End: max(c.End, where.End)}
		}
		told := testimony(witnesses, where, within)
		for _, echo := range c.echoes { // one that lies some way off is told of at its own place
			if !slices.ContainsFunc(witnesses, func(w witness) bool { return !echo.isForeign(w.probe) && w.strength >= 1 }) {
				own := echo.surroundings(s.period.Cases, changes)
				told = slices.Insert(told, 1, testimony(s.witnesses(echo, own, echo.isForeign), echo.Span, own)...)
			}
		}
		explain.Tell(&d, told)
		d.Score, d.Perspective = max(witnesses[0].strength, c.strength), cmp.Or(d.Perspective, c.Family.Perspective)
		result.Detections, exhibits = append(result.Detections, d), append(exhibits, shown)
	}
	result.Curves, err = s.curves(ctx, result.Detections, exhibits)
	return result, cmp.Or(err, ctx.Err())
}

func testimony(witnesses []witness, c, within segment.Span) []explain.Witness {
	told := make([]explain.Witness, len(witnesses))
	for i, w := range witnesses {
		told[i] = explain.Witness{Perspective: w.Family.Perspective, Subject: w.Subject, Strength: w.strength, Figures: func() explain.Figures { return w.figures(c, within) }}
	}
	return told
}

// isForeign reports whether another probe has another perspective.
func (p *probe) isForeign(other *probe) bool { return p.Family.Perspective != other.Family.Perspective }

// A witness is a probe that differs across a change.
type witness struct {
	*probe
	segment.Threshold
	strength float64
	// weight is how much it matters.
	weight float64
}

func byWeight(a, b witness) int { return cmp.Compare(b.weight, a.weight) }

// roughWitnesses returns the probes that differ across a change if their observations
// are independent, those that matter most first. It leaves out those that are barred.
func (s *scanner) roughWitnesses(c finding, within segment.Span, barred func(*probe) bool) (rough []witness) {
	for _, p := range s.suspects {
		r := p.clip(within)
		if barred(p) || r.Start >= c.Middle() || r.End <= c.Middle() || p.Cycle > 0 &&
			(p.test.Brief(segment.Span{Start: r.Start, End: c.End}) || p.test.Brief(segment.Span{Start: c.Start, End: r.End})) {
			continue
		}
		series := p.coarse
		if r.Length() < 16*series.Size {
			series = p.allSeries(segment.NewGrid(r, tuning.Cells/16))[p.score]
		}
		w := p.weigh(series, c.Span, r, segment.NewThreshold(p.test.Level))
		if w.strength >= tuning.LesserCause {
			rough = append(rough, w)
		}
	}
	slices.SortStableFunc(rough, byWeight)
	return rough
}

// witnesses returns the best of those, with their dependence allowed for. The first
// has a strength of 1 at least.
func (s *scanner) witnesses(c finding, within segment.Span, barred func(*probe) bool) []witness {
	const most = 20
	var best []witness
	for _, w := range s.roughWitnesses(c, within, barred) {
		if len(best) >= most && w.weight < best[most-1].weight {
			break // allowing for dependence only weakens a witness
		}
		r := w.clip(within)
		series := w.series(segment.NewGrid(r, tuning.Cells/4))
		if s.tellsMore(w.probe, series.Gain(c.Span, r), c.Span, r) {
			w = w.weigh(series, c.Span, r, w.test.Threshold(series, c.Span))
			at, _ := slices.BinarySearchFunc(best, w, func(a, b witness) int { return cmp.Or(byWeight(a, b), -1) })
			best = slices.Insert(best, at, w)
		}
	}
	for i, w := range best { // a mean is easier to read than a rank
		if j := slices.IndexFunc(best, func(m witness) bool { return m.subject == w.subject && m.score == adjust.Mean && m.strength >= 1 }); j > i && w.score == adjust.Rank {
			best[i], best[j] = best[j], w
			best[i].weight = w.weight
		}
	}
	first := slices.IndexFunc(best, func(w witness) bool { return w.strength >= 1 })
	if first < 0 {
		return append([]witness{{probe: c.probe, Threshold: c.fit.Threshold, strength: c.strength}}, best...)
	}
	return slices.Concat(best[first:first+1], best[:first], best[first+1:])
}

// weigh measures how much a probe matters to a change: by how well it tells the cases
// before from those after, which is at best perfectly. What only sums up others, or
// follows them as queues and staff do, counts half, and so does a score that is harder to
// read than the mean.
func (p *probe) weigh(s *segment.Series, c, within segment.Span, h segment.Threshold) witness {
	gain := s.Gain(c, within)
	w := witness{probe: p, Threshold: h, strength: h.Strength(gain)}
	if w.weight = min(gain/h.Inflation, w.strength*h.Base); p.Kind == features.Mark && w.strength >= tuning.LesserCause {
		w.weight = gain // what cases do matters as much as it changes, however it wanders
	}
	if p.scale != nil {
		perfect := s.Perfect(c, within)
		w.weight *= perfect / (math.Hypot(w.weight, perfect) + 1e-9)
	}
	if p.Summary || p.Family.Spells == features.Absences {
		w.weight /= 2
	}
	if p.score != adjust.Mean {
		w.weight /= math.Sqrt2
	}
	return w
}

// undoes reports whether a change takes a witness back to where it was before the
// previous one.
func (s *scanner) undoes(w witness, previous, c segment.Span, changes []finding) bool {
	from, to := surroundings(previous, w.judged, changes).Start, surroundings(c, w.judged, changes).End
	mean := func(from, to int) float64 { return w.coarse.Over(segment.Span{Start: from, End: max(from, to)}).Mean() }
	old, meanwhile, now := mean(from, previous.Start), mean(previous.End, c.Start), mean(c.End, to)
	return math.Abs(now-old) < math.Abs(now-meanwhile)/3
}
