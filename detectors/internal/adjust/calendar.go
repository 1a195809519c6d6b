package adjust

import (
	"iter"
	"math"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A cycle parts the time into bins that come round again.
type cycle struct {
	name string
	// period is in hours.
	period, bins int
	bin          func(moment) int
}

func every(name string, days, hoursInBin int) cycle {
	period, size := uint32(24*days), uint32(hoursInBin) // narrow numbers divide sooner
	return cycle{name, 24 * days, 24 * days / hoursInBin, func(m moment) int { return int(uint32(m.hour) % period / size) }}
}

// cycles are removed in this order, each from what those before it leave.
var cycles = []cycle{
	every("time of day", 1, 1),
	every("weekday", 7, 24), every("weekday", 7, 1),
	every("fortnight", 14, 24), every("fortnight", 14, 2),
	every("week of three", 21, 24), every("week of three", 21, 2),
	every("week of four", 28, 24),
	{"day of the month", 730, 31, func(m moment) int { return m.day.day }},
	{"day of the month", 730, 31, func(m moment) int { return m.day.daysLeft }},
	{"season", 8766, 12, func(m moment) int { return m.day.month }},
	{"season", 8766, 48, func(m moment) int { return 4*m.day.month + m.day.day/8 }},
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
	evidence, parameters float64
	// isCentred is set if it leaves the total of each period as it is.
	isCentred bool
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
// changes explain of each cell. ownDays is the cycle that the series itself tells of,
// or 0. That one is only evened out within each period, or new hours would be none.
//
// Each cycle is a classical seasonal decomposition: a moving average over one period
// is the trend, and the means of the rest by bin are the effects. They are shrunk
// by how well the repeats agree (empirical Bayes), so a change, which happens in
// one repeat only, gives none.
func (p *Period) Calendar(s *segment.Series, levels []float64, ownDays int) Pattern {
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
	pattern.effects = effectsIn(rest, moments, ownDays)
	return pattern
}

// effectsIn takes the cycles out of some cells, and returns them.
func effectsIn(rest []segment.Tally, moments []moment, ownDays int) (effects []effect) {
	hours := moments[len(moments)-1].hour - moments[0].hour
	visits := make([]visit, 0, len(rest))
	for i := range cycles {
		c := &cycles[i]
		if repeats := float64(hours) / float64(c.period); repeats < fewestRepeats || repeats > float64(len(rest)) {
			continue
		}
		visits = c.visits(visits[:0], rest, moments)
		if e := c.estimate(visits); e.evidence > tuning.DependenceEvidence {
			e.isCentred = c.period == 24*ownDays
			for i, adds := range e.each(moments, func(i int) float64 { return rest[i].N }) {
				rest[i].Sum -= adds * rest[i].N
			}
			effects = append(effects, e)
		}
	}
	return effects
}

func (e effect) at(m moment) float64 { return e.byBin[e.bin(m)] }

// each yields what it adds to each observation of some cells, given how many they have.
func (e effect) each(moments []moment, size func(cell int) float64) iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		mean, next := 0.0, 0
		for i, m := range moments {
			if e.isCentred && i == next {
				var n, sum float64
				for ; next < len(moments) && moments[next].hour/e.period == m.hour/e.period; next++ {
					n, sum = n+size(next), sum+size(next)*e.at(moments[next])
				}
				mean = sum / max(n, 1)
			}
			if !yield(i, e.at(m)-mean) {
				return
			}
		}
	}
}

// A visit is what the trend leaves of the cells in one stay of the clock in a bin.
type visit struct {
	bin    int
	n, sum float64
}

// visits appends those of some cells. The trend is a moving average over one period.
func (c *cycle) visits(all []visit, cells []segment.Tally, moments []moment) []visit {
	var n, sum float64 // in the window
	first, last := moments[0].hour, moments[len(moments)-1].hour
	lo, hi, latest := 0, 0, 0
	for i, m := range moments {
		if cells[i].N == 0 {
			continue
		}
		from := min(max(m.hour-c.period/2, first), last+1-c.period)
		for ; hi < len(cells) && moments[hi].hour < from+c.period; hi++ {
			n, sum = n+cells[hi].N, sum+cells[hi].Sum
		}
		for ; moments[lo].hour < from; lo++ {
			n, sum = n-cells[lo].N, sum-cells[lo].Sum
		}
		if bin := c.bin(m); len(all) == 0 || bin != all[len(all)-1].bin || m.hour-latest > c.period/2 {
			all = append(all, visit{bin: bin})
		}
		v := &all[len(all)-1]
		v.n, v.sum, latest = v.n+cells[i].N, v.sum+cells[i].Sum-cells[i].N*sum/n, m.hour
	}
	return all
}

// estimate is an analysis of variance, with each visit as one unit. Visits that go with
// their neighbours count for fewer, by Bartlett's formula.
func (c *cycle) estimate(visits []visit) effect {
	bins := make([]struct{ n, sum, visits float64 }, c.bins)
	for _, v := range visits {
		b := &bins[v.bin]
		b.n, b.sum, b.visits = b.n+v.n, b.sum+v.sum, b.visits+1
	}
	var between, filled, weight, units float64
	for _, b := range bins {
		if b.visits > 1 { // one visit is no repeat
			between, filled, weight, units = between+b.sum*b.sum/b.n, filled+1, weight+b.n, units+b.visits
		}
	}
	var within, lagged, before float64
	for _, v := range visits {
		b := &bins[v.bin]
		rest := (v.sum - v.n*b.sum/b.n) / math.Sqrt(v.n)
		within, lagged, before = within+rest*rest, lagged+rest*before, rest
	}
	e := effect{cycle: c}
	ratio := between / (filled - 1) / (within/(units-filled) + 1e-12)
	if filled < 2 || units < 2*filled || !(ratio > 1) {
		return e
	}
	memory := square(max(lagged/(within+1e-12), 0))
	counts := (1 - memory) / (1 + memory)
	// Paulson's normal approximation to the F distribution.
	a, b, root := 2/(9*max(counts*(filled-1), 1)), 2/(9*max(counts*(units-filled), 1)), math.Cbrt(ratio)
	e.evidence, e.byBin = ((1-b)*root-(1-a))/math.Sqrt(a+b*root*root), make([]float64, c.bins)
	for i, b := range bins {
		if b.visits > 1 {
			kept := b.n / (b.n + weight/filled/(ratio-1))
			e.byBin[i], e.parameters = kept*b.sum/b.n, e.parameters+kept
		}
	}
	return e
}

// Parameters returns how many the pattern has in effect, as they are shrunk.
func (p Pattern) Parameters() (count float64) {
	for _, e := range p.effects {
		count += e.parameters
	}
	return count
}

// Remove returns a series less the pattern. It may have any grid.
func (p Pattern) Remove(s *segment.Series) *segment.Series {
	if p.IsEmpty() {
		return s
	}
	moments, sums := p.period.moments(s.Grid), make([]float64, s.Cells())
	for _, e := range p.effects {
		for i, adds := range e.each(moments, func(i int) float64 { return s.Cell(i).N }) {
			sums[i] += adds
		}
	}
	return s.Less(func(cell int) float64 { return sums[cell] })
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
