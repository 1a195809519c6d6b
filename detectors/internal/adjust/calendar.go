package adjust

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A cycle parts the time into bins that come round again.
type cycle struct {
	name string
	// period is in hours.
	period, bins int
	bin          func(hour int, d *calendarDay) int
}

func every(name string, days, hoursInBin int) cycle {
	return cycle{name, 24 * days, 24 * days / hoursInBin, func(hour int, _ *calendarDay) int { return hour % (24 * days) / hoursInBin }}
}

// cycles are removed in this order, each from what those before it leave.
var cycles = []cycle{
	every("time of day", 1, 1),
	every("weekday", 7, 24), every("weekday", 7, 1),
	every("fortnight", 14, 24), every("fortnight", 14, 2),
	every("week of three", 21, 24), every("week of three", 21, 2),
	every("week of four", 28, 24),
	{"day of the month", 730, 31, func(_ int, d *calendarDay) int { return d.day }},
	{"day of the month", 730, 31, func(_ int, d *calendarDay) int { return d.daysLeft }},
	{"season", 8766, 12, func(_ int, d *calendarDay) int { return d.month }},
	{"season", 8766, 48, func(_ int, d *calendarDay) int { return 4*d.month + d.day/8 }},
}

// fewestRepeats is how often a pattern must be seen to be a habit. A log of three
// weeks that ends on a Friday still has each working day three times.
const fewestRepeats = 2.6

// A Pattern is what the calendar adds to a series.
type Pattern struct {
	period  *Period
	effects []effect
}

type effect struct {
	*cycle
	byBin []float64
	// evidence is in standard errors.
	evidence float64
}

// A moment is when a cell is, by the wall clock.
type moment struct {
	hour int
	day  *calendarDay
}

// moments returns that of the last case in each cell.
func (p *Period) moments(g segment.Grid) []moment {
	moments := make([]moment, g.Cells())
	for i := range moments {
		t := p.Local(p.began[g.Position(i+1)-1])
		moments[i] = moment{int(t / hour), &p.dates[t/day-p.firstDay]}
	}
	return moments
}

// Calendar finds the pattern in a series. levels, unless it is nil, holds what
// changes explain of each cell.
//
// Each cycle is a classical seasonal decomposition: a moving average over one period
// is the trend, and the means of the rest by bin are the effects. They are shrunk
// by how well the repeats agree (empirical Bayes), so a change, which happens in
// one repeat only, gives none.
func (p *Period) Calendar(s *segment.Series, levels []float64) Pattern {
	pattern := Pattern{period: p}
	if len(p.dates) == 0 || s.Cells() == 0 {
		return pattern
	}
	moments, rest := p.moments(s.Grid), make([]segment.Tally, s.Cells())
	for i := range rest {
		if rest[i] = s.Cell(i); levels != nil {
			rest[i].Sum -= levels[i] * rest[i].N
		}
	}
	pattern.effects = effectsIn(rest, moments)
	return pattern
}

// effectsIn takes the cycles out of some cells, and returns them.
func effectsIn(rest []segment.Tally, moments []moment) (effects []effect) {
	hours := moments[len(moments)-1].hour - moments[0].hour
	for i := range cycles {
		c := &cycles[i]
		if repeats := float64(hours) / float64(c.period); repeats < fewestRepeats || repeats > float64(len(rest)) {
			continue
		}
		if e := c.estimate(rest, moments); e.evidence > tuning.CycleEvidence {
			for i, m := range moments {
				rest[i].Sum -= e.at(m) * rest[i].N
			}
			effects = append(effects, e)
		}
	}
	return effects
}

func (e effect) at(m moment) float64 { return e.byBin[e.bin(m.hour, m.day)] }

// estimate is an analysis of variance, with each visit to a bin as one unit.
func (c *cycle) estimate(cells []segment.Tally, moments []moment) effect {
	bins := make([]struct {
		segment.Tally
		visits int
	}, c.bins)
	var window, unit segment.Tally
	var total, units float64
	first, last := moments[0].hour, moments[len(moments)-1].hour
	lo, hi, open := 0, 0, -1
	closeUnit := func() {
		if unit.N > 0 {
			bins[open].visits++
			bins[open].Tally, total, units = bins[open].Plus(unit), total+unit.Sum*unit.Sum/unit.N, units+1
		}
		unit = segment.Tally{}
	}
	for i, m := range moments {
		from := min(max(m.hour-c.period/2, first), last+1-c.period)
		for ; hi < len(cells) && moments[hi].hour < from+c.period; hi++ {
			window.N, window.Sum = window.N+cells[hi].N, window.Sum+cells[hi].Sum
		}
		for ; moments[lo].hour < from; lo++ {
			window.N, window.Sum = window.N-cells[lo].N, window.Sum-cells[lo].Sum
		}
		if bin := c.bin(m.hour, m.day); bin != open || i > 0 && m.hour-moments[i-1].hour > c.period/2 {
			closeUnit()
			open = bin
		}
		if n := cells[i].N; n > 0 {
			unit.N, unit.Sum = unit.N+n, unit.Sum+cells[i].Sum-n*window.Mean()
		}
	}
	closeUnit()

	var between, filled, weight float64
	for _, b := range bins {
		if b.visits == 1 { // one visit is no repeat
			total, units = total-b.Sum*b.Sum/b.N, units-1
		} else if b.N > 0 {
			between, filled, weight = between+b.Sum*b.Sum/b.N, filled+1, weight+b.N
		}
	}
	e := effect{cycle: c}
	noise := (total-between)/(units-filled) + 1e-12
	ratio := between / (filled - 1) / noise
	if filled < 2 || units < 2*filled || !(ratio > 1) {
		return e
	}
	// Paulson's normal approximation to the F distribution.
	a, b, root := 2/(9*(filled-1)), 2/(9*(units-filled)), math.Cbrt(ratio)
	e.evidence, e.byBin = ((1-b)*root-(1-a))/math.Sqrt(a+b*root*root), make([]float64, c.bins)
	for i, b := range bins {
		if b.visits > 1 {
			e.byBin[i] = b.Sum / (b.N + weight/filled/(ratio-1))
		}
	}
	return e
}

// Remove returns a series less the pattern. It may have any grid.
func (p Pattern) Remove(s *segment.Series) *segment.Series {
	if p.IsEmpty() {
		return s
	}
	moments := p.period.moments(s.Grid)
	return s.Less(func(cell int) (sum float64) {
		for _, e := range p.effects {
			sum += e.at(moments[cell])
		}
		return sum
	})
}

// IsEmpty reports whether the calendar explains nothing.
func (p Pattern) IsEmpty() bool { return len(p.effects) == 0 }

// Cycles names those that are beyond doubt, such as "weekday".
func (p Pattern) Cycles() (names []string) {
	for _, e := range p.effects {
		if e.evidence > tuning.NoteEvidence {
			names = append(names, e.name)
		}
	}
	return names
}
