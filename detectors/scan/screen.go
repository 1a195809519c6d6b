package scan

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// judged returns the cases in which a variable, and all that it is derived from,
// was observed for long enough. At worst, all that is missing is of one kind: the
// hits of a share, or the tail of a delay.
func (s *scanner) judged(v *features.Variable) segment.Span {
	r, share, rate := s.period.Cases, 0.5, v.Rate
	for _, part := range v.Parts {
		r.End = min(r.End, s.subjects[part].judged.End)
	}
	switch {
	case v.Hits != nil:
		all, hits := v.Among.Count(v.Hits, r.Start, r.Middle())
		share, rate = float64(hits)/float64(max(all, 1)), float64(all)/float64(max(r.Length()/2, 1))
	case v.Parts != nil:
		return r
	case v.Family.Queues == features.IsQueue:
		share = tuning.Tail
	}
	variance := share * (1 - share) * rate
	for _, part := range v.Parts {
		r.End = min(r.End, s.horizons[part.Feature].Judged(variance).End)
	}
	if v.Parts == nil {
		r = s.horizons[v.Feature].Judged(variance)
	}
	if v.Family.AcrossCases && v.Family.Queues == features.Swayed {
		return s.period.Amid(r)
	}
	return r
}

// screen takes a quick look at every series, in coarse cells and as if its
// observations were independent. It keeps those that seem to change, the clearest
// first. alpha is split evenly among the families.
func (s *scanner) screen(ctx context.Context) error {
	families := map[*features.Family]bool{}
	s.horizons, s.subjects = map[*features.Feature]adjust.Horizon{}, map[*features.Variable]*subject{}
	for _, v := range s.variables {
		families[v.Family] = true
		if _, known := s.horizons[v.Feature]; !known && v.Parts == nil {
			s.horizons[v.Feature] = s.period.Horizon(v.Lags, v.Rate)
		}
	}
	subjects, suspects := make([]*subject, len(s.variables)), make([][]*probe, len(s.variables))
	for i, v := range s.variables {
		if subjects[i] = s.newSubject(v, s.alpha/float64(len(families))); v.Parts == nil {
			s.subjects[v] = subjects[i]
		}
	}
	var next atomic.Int64
	var g errgroup.Group
	for range min(runtime.GOMAXPROCS(0), 1+s.period.Cases.Length()/tuning.Sample) {
		g.Go(func() error {
			for i := next.Add(1) - 1; int(i) < len(subjects) && ctx.Err() == nil; i = next.Add(1) - 1 {
				if subjects[i].prepare() {
					suspects[i] = subjects[i].suspects()
				}
				if subjects[i].test.Dependent { // nearly all queues are suspects, and need a fit
					suspects[i] = s.fitQueue(suspects[i])
				}
			}
			return ctx.Err()
		})
	}
	if err := g.Wait(); err != nil {
		return err
	}
	for _, sub := range subjects {
		if sub.nearest.Share > 0 {
			s.nearMisses = append(s.nearMisses, sub.nearest)
		}
	}
	s.suspects = slices.Concat(suspects...)
	slices.SortStableFunc(s.suspects, func(a, b *probe) int { return cmp.Compare(b.excess, a.excess) })
	return nil
}

// longestCell is in cases. Only a very long log has longer ones.
const longestCell = 16

// grid returns the cells in which a subject is fitted, or with a fraction of them
// screened. A long log has more, so that short episodes still show.
func (sub *subject) grid(fraction int) segment.Grid {
	return segment.NewGrid(sub.judged, min(max(tuning.Cells, sub.judged.Length()/longestCell), 8*tuning.Cells)/fraction)
}

func (sub *subject) suspects() (probes []*probe) {
	fraction := 4
	if sub.Parts != nil { // they are many, and need many cases
		fraction = 32
	}
	g := sub.grid(fraction)
	if fine := sub.grid(1); len(sub.values) > longestCell*fine.Cells() { // its series are small beside the values
		sub.fitted, g.Size = sub.allSeries(fine), fine.Size*fraction
	}
	for score, series := range sub.allSeries(g) {
		p := &probe{subject: sub, score: adjust.Score(score), coarse: series}
		if p.excess, _, _ = series.Screen(sub.judged, p.coarseThreshold()); p.excess > 0 {
			probes = append(probes, p)
		} else if sub.Parts == nil {
			sub.noteNearest(series)
		}
	}
	if probes == nil {
		if sub.fitted = nil; sub.Parts != nil {
			sub.cases, sub.values = nil, nil
		}
	} else if len(probes) > 1 && probes[0].score == adjust.Mean {
		probes[0].excess = max(probes[0].excess, probes[1].excess) // it goes first, as ranks bend a ramp
	}
	return probes
}

func (sub *subject) noteNearest(series *segment.Series) {
	if at, strength := series.Closest(segment.NewThreshold(sub.test.Level)); strength > sub.nearest.Share {
		sub.nearest = drift.NearMiss{Position: at, Share: strength}
	}
}

func (p *probe) coarseThreshold() segment.Threshold {
	h := segment.NewThreshold(p.test.Level)
	h.Inflation = tuning.Blur
	return h
}
