package emd

import (
	"sync"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
)

// A stretch is the cases from which the habits around a peak are learnt.
type stretch struct {
	segment.Span
	load     func() adjust.Load
	arrivals func() []segment.Span // the changes in their rate
	courses  map[[2]trait]course   // by trait and condition
}

// stretchOf gives neighbouring peaks the same, so that the work grows no faster than the log.
func (d *decider) stretchOf(peak window.Peak) stretch {
	reach := max(2*tuning.Sample, peak.Window)
	start := peak.Position / reach * reach
	span := segment.Span{Start: max(start-reach, d.whole.Start), End: min(start+2*reach, d.whole.End)}
	if d.stretch.Span != span {
		d.stretch = stretch{span, sync.OnceValue(func() adjust.Load { return d.period.Load(span) }), sync.OnceValue(func() []segment.Span {
			fit, _ := d.fit(d.period.Gaps(segment.NewGrid(span, tuning.Cells)))
			return fit.Changes()
		}), map[[2]trait]course{}}
	}
	return d.stretch
}

// A course is how a trait fares through a stretch.
type course struct {
	fit   segment.Fit
	cycle habit
	// coarse is its series in the cells of the load.
	coarse *segment.Series
}

func (d *decider) courseOf(s shift, over stretch) course {
	key := [2]trait{s.trait}
	if s.condition != nil {
		key[1] = s.condition.trait
	}
	c, known := over.courses[key]
	if !known {
		c.fit, c.cycle = d.fit(d.seriesOf(s, segment.NewGrid(over.Span, tuning.Cells)))
		c.coarse = d.seriesOf(s, adjust.LoadGrid(over.Span))
		over.courses[key] = c
	}
	return c
}

// seriesOf returns whether each case has the trait of a shift, of those that could.
func (d *decider) seriesOf(s shift, g segment.Grid) *segment.Series {
	cells := make([]segment.Tally, g.Cells()+1)
	for _, c := range d.usable[d.usableBefore(g.Start):d.usableBefore(g.End)] {
		trace := d.variants[d.cases[c]]
		if has, could := s.of(trace); could && s.admits(trace) {
			cell := &cells[1+(c-g.Start)/g.Size]
			if cell.N++; has {
				cell.Sum++
			}
		}
	}
	return segment.NewSeries(g, true, cells)
}

// fit finds the changes in a series, beside the cycles that are beyond doubt. A few large
// steps can pass for a fainter one, whose removal would blur them.
func (d *decider) fit(series *segment.Series) (_ segment.Fit, cycle habit) {
	if pattern := d.period.Calendar(series, nil, 0); len(pattern.Cycles()) > 0 {
		series, cycle = pattern.Remove(series), habit{drift.CycleNote, "the " + pattern.Cycles()[0]}
	}
	return segment.Test{Level: d.alpha}.Fit(series), cycle
}
