package adjust

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// LoadGrid returns the cells in which the queues of some cases are read.
func LoadGrid(over segment.Span) segment.Grid {
	const shortestCell, longestCell = 8, 256
	return segment.NewGrid(over, max(min(tuning.Cells/4, over.Length()/shortestCell), over.Length()/longestCell, 1))
}

// Load reads the queues of some cases, in their [LoadGrid], for a detector that has
// no features. They show in the cycle times, and in each activity's waits or, where it
// has no start, its sojourn times.
func (p *Period) Load(over segment.Span) Load {
	all := make([]timings, p.log.Activities.Len()+1)
	for c := over.Start; c < over.End; c++ {
		all[0].add(c, p.log.Finished(c).Since(p.log.Began(c)))
		for e, end := p.log.Span(c); e < end; e++ {
			if p.log.Service(e) > 0 {
				all[1+p.log.Activity[e]].add(c, p.log.Waiting(c, e))
			} else {
				all[1+p.log.Activity[e]].add(c, p.log.Sojourn(c, e))
			}
		}
	}
	var ranks []*segment.Series
	grid := LoadGrid(over)
	for _, d := range all {
		if 2*len(d.cases) > grid.Cells() && slices.Min(d.seconds) < slices.Max(d.seconds) {
			ranks = append(ranks, d.ranks(grid))
		}
	}
	return NewLoad(ranks, len(ranks))
}

// Gaps returns the ranks of the times between the arrivals of the cases in a grid.
func (p *Period) Gaps(g segment.Grid) *segment.Series {
	var gaps timings
	for c := max(g.Start, 1); c < g.End; c++ {
		gaps.add(c, p.log.Began(c).Since(p.log.Began(c-1)))
	}
	return gaps.ranks(g)
}

// timings are lengths of time, in the order of their cases.
type timings struct {
	cases   []int32
	seconds []float32
}

func (t *timings) add(c int, seconds float64) {
	if seconds >= 0 { // and so not NaN
		t.cases, t.seconds = append(t.cases, int32(c)), append(t.seconds, float32(seconds))
	}
}

func (t timings) ranks(g segment.Grid) *segment.Series {
	if t.cases == nil {
		return segment.NewSeries(g, false, make([]segment.Tally, g.Cells()+1))
	}
	return NewScale(t.seconds).Series(t.cases, t.seconds, g)[Rank]
}

// Whole returns the part of Cases in which too few are cut short to pass for a change.
func (p *Period) Whole() segment.Span {
	if !p.HasTimes() || p.Cases.End < p.log.Len() {
		return p.Cases
	}
	return p.Horizon(p.cycleTimes(), 1).Judged(1.0 / 4)
}

func (p *Period) cycleTimes() (cycles []float32) {
	for c := range p.sampled(p.Cases) {
		cycles = append(cycles, float32(p.finished[c].Since(p.began[c])))
	}
	return cycles
}
