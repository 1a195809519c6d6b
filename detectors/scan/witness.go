package scan

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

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
		w.weight = 2 * gain // what cases do is the plainest cause, however it wanders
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

// mostTelling returns the first witness, and those that are nearly as good.
func mostTelling(witnesses []witness) []witness {
	first := witnesses[0]
	heard := slices.DeleteFunc(slices.Clone(witnesses), func(w witness) bool {
		return w.probe != first.probe && (w.weight < first.weight/3 || w.strength < 1 || w.Inflation > max(tuning.Wandering, first.Inflation))
	})
	return heard[:min(len(heard), mostHeard)]
}

// project returns the series in which the best witnesses that do not wander show a
// change together, or nil if there is none. One that is judged in far fewer cases than the
// first would add a step where those end.
func project(witnesses []witness, g segment.Grid, c, within segment.Span) *segment.Series {
	var all []*segment.Series
	for _, w := range witnesses {
		isWhole := float64(w.clip(g.Span).Length()) >= (1-tuning.SpellShare)*float64(witnesses[0].clip(g.Span).Length())
		if isWhole && !w.Wanders() && w.strength >= tuning.LesserCause && len(all) < 2*mostHeard {
			all = append(all, w.series(g).Only(w.judged))
		}
	}
	if all == nil || g.Cells() < tuning.FewestBatches {
		return nil
	}
	return segment.Project(all, c, within)
}
