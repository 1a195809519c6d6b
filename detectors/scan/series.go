package scan

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// leastSide is the fewest observations that either side of a change can have.
	leastSide = 5
	// leastVariance is far above the rounding error of the prefix sums.
	leastVariance = 1e-9
	// negligible is a gain that is nowhere near any bar.
	negligible = 4
)

// A tally sums the observations of a feature over some cases.
type tally struct {
	n, sum float64
	// rough sums half the squared steps from each value of a measure to the
	// next. It estimates the noise, and a change of level hardly touches it.
	rough float64
}

func (t tally) plus(u tally) tally  { return tally{t.n + u.n, t.sum + u.sum, t.rough + u.rough} }
func (t tally) minus(u tally) tally { return tally{t.n - u.n, t.sum - u.sum, t.rough - u.rough} }
func (t tally) mean() float64       { return t.sum / t.n }

// A series is a feature tallied in cells of equally many cases.
type series struct {
	binary       bool
	origin, cell int // cell i begins at case origin + i*cell
	limit        int // the last cell ends here, and may be short
	prefix       []tally
	moments      []moments // prefix sums too, made when a ramp first needs them
}

// cellSize returns the power of two that cuts cases into at least cells cells.
func cellSize(cases, cells int) int { return 1 << max(bits.Len(uint(cases/cells))-1, 0) }

// fill makes s the series of f over cases [from, to), reusing its memory.
func (s *series) fill(f *feature, from, to, cell int) *series {
	s.reset(f, from, to, cell)
	var total tally
	if s.binary {
		for i := range s.cells() {
			all, hits := f.among.count(f.hits, s.position(i), s.position(i+1))
			total.n, total.sum = total.n+float64(all), total.sum+float64(hits)
			s.prefix[i+1] = total
		}
		return s
	}
	next, end := f.between(from, to)
	var previous float64
	if next < end {
		previous = f.score(next)
	}
	for i := range s.cells() {
		for stop := int32(s.position(i + 1)); next < end && f.cases[next] < stop; next++ {
			x := f.score(next)
			total, previous = total.plus(tally{1, x, (x - previous) * (x - previous) / 2}), x
		}
		s.prefix[i+1] = total
	}
	return s
}

func (s *series) reset(f *feature, from, to, cell int) {
	size := (to-from+cell-1)/cell + 1
	*s = series{f.measure == nil, from, cell, to, slices.Grow(s.prefix[:0], size)[:size], nil}
	s.prefix[0] = tally{}
}

func (s *series) cells() int { return len(s.prefix) - 1 }

// position returns the case at which cell i begins.
func (s *series) position(i int) int { return min(s.origin+i*s.cell, s.limit) }

// index returns the cell boundary nearest to a position.
func (s *series) index(position int) int {
	return min(max(position-s.origin+s.cell/2, 0)/s.cell, s.cells())
}

func (s *series) inCells(c span) span { return span{s.index(c.start), s.index(c.end)} }
func (s *series) inCases(c span) span { return span{s.position(c.start), s.position(c.end)} }

func (s *series) over(lo, hi int) tally { return s.prefix[hi].minus(s.prefix[lo]) }

// variance returns the variance of one of the observations in t.
func (s *series) variance(t tally) float64 {
	if t.n == 0 {
		return leastVariance
	}
	if s.binary {
		return t.mean()*(1-t.mean()) + leastVariance
	}
	return t.rough/t.n + leastVariance
}

// contrast returns twice the log likelihood ratio for a change of level at mid
// within cells [lo, hi), with the same noise on both sides.
func (s *series) contrast(lo, mid, hi int) float64 {
	left, right := s.over(lo, mid), s.over(mid, hi)
	if left.n < leastSide || right.n < leastSide {
		return 0
	}
	all := left.plus(right)
	cross := left.sum*right.n - right.sum*left.n
	if !s.binary {
		return cross * cross / (left.n * right.n * (all.rough + leastVariance*all.n))
	}
	// Pearson's statistic will do where it is too small to matter, and spares the logarithms.
	if spread := left.n * right.n * all.sum * (all.n - all.sum); cross*cross*all.n <= negligible*spread {
		return cross * cross * all.n / (spread + 1)
	}
	return 2 * (entropy(all) - entropy(left) - entropy(right))
}

// gain returns the contrast as a test statistic: without a change it is about
// chi-squared with one degree of freedom, however skewed a measure is.
func (s *series) gain(lo, mid, hi int) float64 {
	pooled := s.contrast(lo, mid, hi)
	if s.binary || pooled < negligible {
		return pooled
	}
	// The pooled variance flatters a short noisy side, and separate variances a
	// short quiet one. The last factor allows for variances from few values.
	left, right := s.over(lo, mid), s.over(mid, hi)
	step := left.mean() - right.mean()
	separate := step * step / (s.variance(left)/left.n + s.variance(right)/right.n)
	return min(pooled, separate) * math.Exp(-24/(left.n+right.n))
}

// evidence is the contrast of a feature with some inflation, on a scale where
// shares and measures compare. For a measure it treats the noise as unknown,
// without which the contrast knows no bound as the noise vanishes.
func (s *series) evidence(lo, mid, hi int, inflation float64) float64 {
	contrast := s.contrast(lo, mid, hi) / inflation
	if s.binary || contrast == 0 {
		return contrast
	}
	n := s.over(lo, hi).n
	return n * math.Log1p(contrast/n)
}

// entropy returns minus the log likelihood of a share's observations at their mean.
func entropy(t tally) float64 { return xLogX(t.n) - xLogX(t.sum) - xLogX(t.n-t.sum) }

var smallXLogX = func() (table [8192]float64) {
	for x := 1; x < len(table); x++ {
		table[x] = float64(x) * math.Log(float64(x))
	}
	return table
}()

// xLogX takes a count.
func xLogX(x float64) float64 {
	if i := int(x); i < len(smallXLogX) {
		return smallXLogX[i]
	}
	return x * math.Log(x)
}
