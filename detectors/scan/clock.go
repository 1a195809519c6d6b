package scan

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// byEventClock returns the profile of the witness that the times of its observations
// make sharpest, or nil if they make none clearly sharper than its cases do, by a good part of
// what a ramp gains on those.
func (s *scanner) byEventClock(ctx context.Context, witnesses []witness, g segment.Grid, likely segment.Span, rampGain float64) (sharpest []float64, of *probe, err error) {
	datable := slices.DeleteFunc(slices.Clone(witnesses), func(w witness) bool {
		return w.Parts != nil || w.Kind == features.Mark || w.Family.AcrossCases || w.strength < 1
	})
	datable = datable[:min(len(datable), mostDated)]
	dates, err := s.date(ctx, datable, g.Span)
	if err != nil {
		return nil, nil, err
	}
	most := 0.0
	peak := func(s *segment.Series, w witness) float64 {
		return slices.Max(s.Profile(w.Inflation)[likely.Start:likely.End])
	}
	for _, w := range datable {
		times := dates.times[w.Feature]
		moved := func(i int) int { return max(s.period.Position(times[i])-1-g.Start, i) } // to the last case that began before
		byCase := w.series(g).Only(w.judged)
		// The two clocks are compared on the same observations.
		byEvent, same := byCase.Moved(moved), byCase.Moved(func(i int) int {
			if moved(i) >= g.Cells() {
				return g.Cells()
			}
			return i
		})
		if own := peak(byEvent, w); own*w.Inflation > most && own > peak(same, w)+rampGain/2+tuning.SamePlace {
			sharpest, of, most = byEvent.Profile(w.Inflation), w.probe, own*w.Inflation
		}
	}
	return sharpest, of, nil
}

// A dater is a sink that notes when some features were first observed in each case.
type dater struct {
	from  int
	times map[*features.Feature][]eventlog.Time
}

func (d dater) Observe(f *features.Feature, c *features.Case, at eventlog.Time, _ float64) {
	if times := d.times[f]; times != nil && times[c.Index-d.from] == eventlog.NoTime {
		times[c.Index-d.from] = at
	}
}

// date plays some cases again to the families of some witnesses. Times are not kept
// from the first time, as they would double the memory.
func (s *scanner) date(ctx context.Context, witnesses []witness, r segment.Span) (dater, error) {
	d := dater{r.Start, map[*features.Feature][]eventlog.Time{}}
	var observers []features.Observer
	for _, w := range s.watchers {
		if slices.ContainsFunc(witnesses, func(x witness) bool { return x.Family == w.Family }) {
			w.output.Sink, observers = d, append(observers, w.observer)
		}
	}
	for _, w := range witnesses {
		d.times[w.Feature] = slices.Repeat([]eventlog.Time{eventlog.NoTime}, r.Length())
	}
	replay := s.replay
	if replay.From, replay.To = r.Start, r.End; observers == nil {
		return d, nil
	}
	return d, replay.ByCase(ctx, observers)
}
