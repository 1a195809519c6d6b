package scan

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

const (
	// mostCurves is how many series a result shows along the log.
	mostCurves = 20
	// curveParts is about how many points each has.
	curveParts = 100
)

// An exhibit is the probe that placed a change, and the clock on which it did.
type exhibit struct {
	*probe
	byEvent bool
}

// curves returns one for each distinct exhibit, given that of each detection.
func (s *scanner) curves(ctx context.Context, found []drift.Detection, exhibits []exhibit) ([]detectors.Curve, error) {
	var shown []exhibit
	var explained [][]int
	var datable []witness
	for i, e := range exhibits {
		e.byEvent = e.byEvent && 4*s.period.Overlap > e.judged.Length()/curveParts // or the clocks look alike
		at := slices.Index(shown, e)
		if at < 0 && len(shown) < mostCurves {
			if at, shown, explained = len(shown), append(shown, e), append(explained, nil); e.byEvent {
				datable = append(datable, witness{probe: e.probe})
			}
		}
		if at >= 0 {
			explained[at] = append(explained[at], found[i].Position)
		}
	}
	dates, err := s.date(ctx, datable, s.period.Cases)
	if err != nil {
		return nil, err
	}
	var curves []detectors.Curve
	for i, e := range shown {
		p, place := e.probe, func(c int) int { return c }
		if e.byEvent {
			p, place = s.onEventClock(p, dates)
		}
		curve := p.curve(place, explained[i])
		if e.byEvent {
			curve.Name = "By time of event: " + curve.Name
			curve.Note = "The change also reached cases under way, so each counts when this happened in it, not when it began. "
		}
		if e.judged.End < s.period.Cases.End {
			curve.Note += "It stops early, as the log ends before later cases could show this in full."
		}
		curve.Note = strings.TrimSpace(curve.Note)
		curves = append(curves, curve)
	}
	return curves, nil
}

// onEventClock returns a copy of a probe with its cases in the order in which they
// showed it, and the position in the log at which each of those did.
func (s *scanner) onEventClock(p *probe, dates dater) (*probe, func(int) int) {
	type move struct{ from, to int }
	var moves []move
	for c := p.judged.Start; c < p.judged.End; c++ {
		if t := dates.times[p.Feature][c-dates.from]; t != eventlog.NoTime && s.period.Position(t) <= p.judged.End {
			moves = append(moves, move{c, max(s.period.Position(t)-1, c)})
		}
	}
	slices.SortStableFunc(moves, func(a, b move) int { return cmp.Compare(a.to, b.to) })

	v := *p.Variable
	v.Among, v.Hits = features.NewSet(len(moves)), features.NewSet(len(moves))
	moved := &subject{Variable: &v, judged: segment.Span{End: len(moves)}, scale: p.scale}
	for i, m := range moves {
		for _, x := range p.valuesIn(segment.Span{Start: m.from, End: m.from + 1}) {
			moved.cases, moved.values = append(moved.cases, int32(i)), append(moved.values, x)
		}
		if p.scale == nil && p.Among.Has(m.from) {
			if v.Among.Add(i); p.Hits.Has(m.from) {
				v.Hits.Add(i)
			}
		}
	}
	return &probe{subject: moved, score: p.score}, func(i int) int { return moves[i].to }
}

// curve returns the probe's figure in equal parts of its cases, which place puts in
// the log. No part reaches across a change that it explains, so a short episode shows.
func (p *probe) curve(place func(int) int, changes []int) detectors.Curve {
	curve := detectors.Curve{Explains: changes}
	curve.Name, _ = p.title()
	if isShare := p.scale == nil || p.score != adjust.Mean && p.score != adjust.Spread; isShare {
		curve.Name += " (share of cases)"
	} else if p.Unit == features.Seconds {
		curve.Name += " (s)"
	}
	cuts := []int{p.judged.Start, p.judged.End}
	for _, position := range changes {
		cuts = append(cuts, p.judged.Start+sort.Search(p.judged.Length(), func(i int) bool { return place(p.judged.Start+i) >= position }))
	}
	slices.Sort(cuts)
	size := max(p.judged.Length()/curveParts, 12)
	for i, from := range cuts[:len(cuts)-1] {
		length := cuts[i+1] - from
		for n, parts := 0, (length+size-1)/size; n < parts; n++ {
			part := segment.Span{Start: from + n*length/parts, End: from + (n+1)*length/parts}
			if figure := p.figure(part); !math.IsNaN(figure) {
				curve.Positions, curve.Values = append(curve.Positions, place(min(part.Middle(), part.End-1))), append(curve.Values, figure)
			}
		}
	}
	return curve
}
