package scan

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/explain"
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

// undoes reports whether a change takes a witness back to where it was before the
// previous one.
func (s *scanner) undoes(w witness, previous, c segment.Span, changes []finding) bool {
	from, to := surroundings(previous, w.judged, changes).Start, surroundings(c, w.judged, changes).End
	mean := func(from, to int) float64 { return w.coarse.Over(segment.Span{Start: from, End: max(from, to)}).Mean() }
	old, meanwhile, now := mean(from, previous.Start), mean(previous.End, c.Start), mean(c.End, to)
	return math.Abs(now-old) < math.Abs(now-meanwhile)/3
}
