package scan

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// How many witnesses are heard on where a change is, and how many by the times of
// their events.
const mostHeard, mostDated = 5, 8

// place returns a detection with the position and the shape of a change. One to new
// cases is sharp when observations are placed by their case, one to running cases
// when they are placed by their time, and a slow one on neither clock.
func (s *scanner) place(ctx context.Context, c finding, witnesses []witness, within segment.Span) (drift.Detection, exhibit, error) {
	shown := exhibit{probe: witnesses[0].probe}
	if c.stepwise {
		return slow(c.Span, c.Span, drift.Incremental), shown, nil
	}
	heard := mostTelling(witnesses) // they say much the same, so their evidence is averaged, not added
	room := tuning.Sample + 4*s.period.Overlap
	near := segment.Span{Start: max(within.Start, c.Start-room, 0), End: min(within.End, c.End+room, s.replay.Log.Len())}
	grid := segment.Grid{Span: near, Size: 1}

	byCase := make([]float64, near.Length()+1)
	for _, w := range heard {
		floats.AddScaled(byCase, 1/float64(len(heard)), w.series(grid).Only(w.judged).Profile(w.Inflation))
	}
	likely := s.plausible(c, grid)
	best, sure, rampGain := c.Span, c.Span, 0.0
	if c.fit.Slope == 0 {
		best, sure, rampGain = s.ramp(c, witnesses, within)
	}
	isRamp := rampGain > tuning.Parameter && best.Length() > max(tuning.Blip, 3*s.period.Overlap/2)
	if c.fit.Slope == 0 && s.period.Overlap > 1 && (!isRamp || best.Length() < 4*s.period.Overlap) {
		byEvent, dated, err := s.byEventClock(ctx, witnesses, grid, likely, rampGain)
		if err != nil {
			return drift.Detection{}, shown, err
		} else if byEvent != nil {
			return sudden(byEvent, near, likely), exhibit{dated, true}, nil
		}
	}
	if w := witnesses[0]; isRamp && w.series(segment.NewGrid(w.clip(within), tuning.Cells)).Mixes(sure) {
		return slow(sure, best, drift.Gradual), shown, nil
	} else if isRamp {
		return slow(sure, best, drift.Incremental), shown, nil
	}
	return sudden(byCase, near, likely), shown, nil
}

// ramp returns the one that fits a change best, and what it gains over a step. One
// witness alone may know better than all together: it sees that a share was 0.
func (s *scanner) ramp(c finding, witnesses []witness, within segment.Span) (best, sure segment.Span, gain float64) {
	first := witnesses[0]
	g := segment.NewGrid(first.clip(within), tuning.Cells/2)
	for _, w := range mostTelling(witnesses) {
		if w.probe == first.probe || w.scale == nil {
			if b, s, more := w.series(g).Only(w.judged).Ramp(c.Span, w.Inflation); more > gain {
				best, sure, gain = b, s, more
			}
		}
	}
	if all := project(witnesses, g, c.Span, g.Span); all != nil && gain < tuning.WeakChange*tuning.Parameter {
		if b, s, more := all.Ramp(c.Span, first.test.Threshold(all, best).Inflation); more > gain {
			best, sure, gain = b, s, more
		}
	}
	if best.Gap(c.Span) > s.period.Overlap || best.Length() <= 2*g.Size { // a step within a cell looks like a ramp over it
		return c.Span, c.Span, 0
	}
	return best, sure, gain
}

// plausible returns the cells of a grid of single cases in which the series that
// found a change allows it. Other witnesses are heard only there, as they may also
// speak of another change.
func (s *scanner) plausible(c finding, g segment.Grid) segment.Span {
	profile := c.series(g).Only(c.judged).Profile(c.fit.Inflation)
	at := func(position int) int { return min(max(position-g.Start, 0), len(profile)-1) }
	blur := s.period.Overlap + c.fit.Size
	likely, least := segment.Span{Start: at(c.Start - blur), End: at(c.End+blur) + 1}, profile[at(c.Middle())]-tuning.SamePlace
	for i, evidence := range profile {
		if evidence > least && c.fit.Slope == 0 {
			likely = segment.Span{Start: min(likely.Start, i), End: max(likely.End, i+1)}
		}
	}
	return likely
}

// sudden returns a step at the mean position when each is as likely as its evidence
// says. Where the evidence has two humps, that errs less than the higher one does.
func sudden(profile []float64, near, likely segment.Span) drift.Detection {
	weights := slices.Clone(profile[likely.Start:likely.End])
	peak, mean := slices.Max(weights), 0.0
	for i, evidence := range weights {
		weights[i] = math.Exp((evidence - peak) / 2)
	}
	floats.Scale(1/floats.Sum(weights), weights)
	for i, weight := range weights {
		mean += weight * float64(i)
	}
	floats.CumSum(weights, weights)
	from := near.Start + likely.Start
	position := from + int(math.Round(mean))
	low, _ := slices.BinarySearch(weights, 0.025)
	high, _ := slices.BinarySearch(weights, 0.975)
	return drift.Detection{Position: position, Shape: drift.Sudden, Interval: [2]int{min(from+low, position), max(from+high, position)}}
}

// slow returns a ramp over its sure part. It may begin as far before the best one
// as that does before the sure part.
func slow(sure, best segment.Span, shape drift.Shape) drift.Detection {
	return drift.Detection{Position: sure.Start, End: max(sure.End, sure.Start+1), Shape: shape, Interval: [2]int{max(2*best.Start-sure.Start, 0), sure.Start}}
}
