// Package segment is the third step of the statistical core. It finds the steps
// and ramps in a series of numbers, at a stated error rate under dependence, and
// knows nothing of logs.
//
// The statistic is a quasi-binomial likelihood ratio (series.go). Steps come from
// seeded and circular binary segmentation (search.go), ramps from joining them
// (ramp.go), and the long-run variance from batch means (dependence.go).
// docs/detectors/scan.md cites each method.
package segment

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A Tally sums some observations, each of which is from 0 to 1.
type Tally struct {
	N, Sum float64
	// Noise sums their variances as far as neighbours show them, so that a change
	// of level hardly touches it. A binary series needs none.
	Noise float64
}

// Plus returns the tally of both.
func (t Tally) Plus(u Tally) Tally  { return Tally{t.N + u.N, t.Sum + u.Sum, t.Noise + u.Noise} }
func (t Tally) minus(u Tally) Tally { return Tally{t.N - u.N, t.Sum - u.Sum, t.Noise - u.Noise} }

// Mean is NaN for no observations.
func (t Tally) Mean() float64 { return t.Sum / t.N }

// A Span is where a level changes: in a straight line from Start to End, or in one
// step if the two are equal. It also serves as a range [Start, End).
type Span struct{ Start, End int }

// Length is 0 for a step.
func (c Span) Length() int { return c.End - c.Start }

// Middle is where half of the change is done.
func (c Span) Middle() int { return (c.Start + c.End) / 2 }

// Gap returns how far apart two spans are, and 0 if they touch.
func (c Span) Gap(other Span) int { return max(c.Start-other.End, other.Start-c.End, 0) }

// A Grid cuts a range of positions into cells of one size. The last may be short.
type Grid struct {
	Span
	Size int
}

// NewGrid returns a grid of at most so many cells.
func NewGrid(over Span, cells int) Grid { return Grid{over, max((over.Length()+cells-1)/cells, 1)} }

// Cells returns their number.
func (g Grid) Cells() int { return (g.Length() + g.Size - 1) / g.Size }

// Position returns where cell i begins.
func (g Grid) Position(i int) int { return min(g.Start+i*g.Size, g.End) }

// index returns the cell boundary nearest to a position.
func (g Grid) index(position int) int {
	if position >= g.End {
		return g.Cells()
	}
	return max(position-g.Start+g.Size/2, 0) / g.Size
}

func (g Grid) inCells(c Span) Span     { return Span{g.index(c.Start), g.index(c.End)} }
func (g Grid) inPositions(c Span) Span { return Span{g.Position(c.Start), g.Position(c.End)} }

// A Series is observations tallied in the cells of a grid.
type Series struct {
	Grid
	binary bool
	prefix []Tally
	// noise is the variance of one observation, over the whole series.
	noise   float64
	moments []moments // prefix sums too, made when a ramp first needs them
}

// leastNoise is far above the rounding error of the prefix sums.
const leastNoise = 1e-10

// NewSeries returns the series that has cells[i+1] in cell i. It takes over the
// slice. A binary series has only 0 and 1.
func NewSeries(g Grid, binary bool, cells []Tally) *Series {
	cells[0] = Tally{}
	for i := range cells[1:] {
		cells[i+1] = cells[i+1].Plus(cells[i])
	}
	all := cells[len(cells)-1]
	return &Series{Grid: g, binary: binary, prefix: cells, noise: all.Noise/max(all.N, 1) + leastNoise}
}

// Cell returns the tally of cell i.
func (s *Series) Cell(i int) Tally { return s.over(i, i+1) }

// Over returns the tally of a range of positions, to the nearest cells.
func (s *Series) Over(r Span) Tally { return s.over(s.index(r.Start), s.index(r.End)) }

func (s *Series) over(lo, hi int) Tally { return s.prefix[hi].minus(s.prefix[lo]) }

func (s *Series) cells() int { return len(s.prefix) - 1 }

// Coarser returns a copy in which so many cells are one.
func (s *Series) Coarser(factor int) *Series {
	if factor == 1 {
		return s
	}
	t := *s
	t.Size, t.moments = s.Size*factor, nil
	t.prefix = make([]Tally, t.Cells()+1)
	for i := range t.prefix {
		t.prefix[i] = s.prefix[min(i*factor, s.cells())]
	}
	return &t
}

// Less returns a copy with an amount taken from each observation of each cell.
func (s *Series) Less(amount func(cell int) float64) *Series {
	t, taken := *s, 0.0
	t.prefix, t.moments = make([]Tally, len(s.prefix)), nil
	for i := range s.cells() {
		taken += amount(i) * s.Cell(i).N
		t.prefix[i+1] = s.prefix[i+1].minus(Tally{Sum: taken})
	}
	return &t
}

// Moved returns a copy with the observations of each cell in another, or in none if
// that is past the end.
func (s *Series) Moved(to func(cell int) int) *Series {
	cells := make([]Tally, len(s.prefix))
	for i := range s.cells() {
		if t := s.Cell(i); t.N > 0 {
			if at := to(i); at < s.cells() {
				cells[at+1] = cells[at+1].Plus(t)
			}
		}
	}
	return NewSeries(s.Grid, s.binary, cells)
}

// Only returns the series with no observations outside a range of positions.
func (s *Series) Only(r Span) *Series {
	if r.Start <= s.Start && s.End <= r.End {
		return s
	}
	return s.Moved(func(cell int) int {
		if s.Position(cell) < r.Start || s.Position(cell+1) > r.End {
			return s.cells()
		}
		return cell
	})
}

// Without returns the series with no observations in the cells that touch some ranges.
func (s *Series) Without(ranges []Span) *Series {
	gone := make([]bool, s.cells())
	for _, r := range ranges {
		for i := max(s.index(r.Start)-1, 0); i < min(s.index(r.End)+1, len(gone)); i++ {
			gone[i] = true
		}
	}
	return s.Moved(func(cell int) int {
		if gone[cell] {
			return len(gone)
		}
		return cell
	})
}

// variance returns that of one of the observations in t.
func (s *Series) variance(t Tally) float64 {
	if !s.binary {
		return (t.Noise + tuning.PriorNoise*s.noise) / (t.N + tuning.PriorNoise)
	}
	return binomial(t) + leastNoise
}

func binomial(t Tally) float64 {
	p := min(max(t.Sum/max(t.N, 1), 0), 1)
	return p * (1 - p)
}

// gain returns twice the log likelihood ratio for two tallies to differ in level.
// Without a difference it is about chi-squared with one degree of freedom. The
// binomial likelihood, scaled to the noise, keeps that so for skewed values and
// rare events (quasi-likelihood). A gain that is surely below floor may come back as 0.
func (s *Series) gain(a, b Tally, floor float64) float64 {
	if a.N < tuning.FewestCases || b.N < tuning.FewestCases {
		return 0
	}
	all, cross := a.Plus(b), a.Sum*b.N-b.Sum*a.N
	variance := s.variance(all)
	// Pearson's statistic spares the logarithms; the ratio is seldom over twice that.
	if 2*cross*cross <= floor*a.N*b.N*all.N*variance {
		return 0
	}
	if s.binary {
		return 2 * (entropy(all) - entropy(a) - entropy(b))
	}
	// The pooled variance flatters a short noisy side, and separate ones a short quiet side.
	variance = max(variance, (s.variance(a)*b.N+s.variance(b)*a.N)/all.N)
	pearson := cross * cross / (a.N * b.N * all.N * variance)
	if ratio := 2 * (entropy(all) - entropy(a) - entropy(b)) * binomial(all) / variance; ratio > 0 {
		return min(ratio, pearson)
	}
	return pearson
}

func (s *Series) gainAt(lo, mid, hi int) float64 { return s.gain(s.over(lo, mid), s.over(mid, hi), 0) }

// Gain returns the statistic for a change at the middle of c, within a range.
func (s *Series) Gain(c, within Span) float64 {
	lo, hi := s.index(within.Start), s.index(within.End)
	return s.gainAt(lo, min(max(s.index(c.Middle()), lo), hi), hi)
}

// Perfect returns the statistic that a binary series would have if it told on which
// side of a change each observation is.
func (s *Series) Perfect(c, within Span) float64 {
	return 2 * entropy(Tally{N: s.Over(within).N, Sum: s.Over(Span{within.Start, c.Middle()}).N})
}

// contrast is the gain with the same noise on both sides, which places a change best.
func (s *Series) contrast(lo, mid, hi int) float64 {
	a, b := s.over(lo, mid), s.over(mid, hi)
	if s.binary || a.N < tuning.FewestCases || b.N < tuning.FewestCases {
		return s.gain(a, b, 0)
	}
	cross := a.Sum*b.N - b.Sum*a.N
	return cross * cross / (a.N * b.N * (a.N + b.N) * s.variance(a.Plus(b)))
}

// Profile returns the evidence for a step at each boundary of the cells, as twice
// a log likelihood ratio. It treats the noise as unknown, without which that would
// know no bound as the noise vanishes.
func (s *Series) Profile(inflation float64) []float64 {
	profile, n := make([]float64, s.cells()+1), s.over(0, s.cells()).N
	for i := range profile {
		if profile[i] = s.contrast(0, i, s.cells()) / inflation; !s.binary && profile[i] > 0 {
			profile[i] = n * math.Log1p(profile[i]/n)
		}
	}
	return profile
}

// entropy returns minus the binomial log likelihood of some observations at their mean.
func entropy(t Tally) float64 {
	hits := min(max(t.Sum, 0), t.N)
	return xLogX(t.N) - xLogX(hits) - xLogX(t.N-hits)
}

var smallXLogX = func() (table [8192]float64) {
	for x := 1; x < len(table); x++ {
		table[x] = float64(x) * math.Log(float64(x))
	}
	return table
}()

func xLogX(x float64) float64 {
	if i := int(x); i < len(smallXLogX) && float64(i) == x {
		return smallXLogX[i]
	}
	return x * math.Log(x)
}
