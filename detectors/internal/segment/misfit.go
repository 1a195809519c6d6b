package segment

import "math"

// moments are the sums that fit a line of the observations y against some x.
type moments struct{ n, x, xx, y, xy float64 }

// add adds observations that share one x.
func (m *moments) add(t Tally, x float64) {
	*m = moments{m.n + t.N, m.x + t.N*x, m.xx + t.N*x*x, m.y + t.Sum, m.xy + t.Sum*x}
}

// line returns the least-squares line.
func (m moments) line() (intercept, slope float64) {
	if m.n == 0 {
		return 0, 0
	}
	if spread := m.n*m.xx - m.x*m.x; spread > 1e-9*m.n*m.xx {
		slope = (m.n*m.xy - m.x*m.y) / spread
	}
	return (m.y - slope*m.x) / m.n, slope
}

// along returns the moments of cells [lo, hi), where cell i has x = (i-origin)/scale.
func (s *Series) along(lo, hi int, origin, scale float64) moments {
	if s.moments == nil {
		s.moments = make([]moments, len(s.prefix))
		for i := range s.cells() {
			s.moments[i+1] = s.moments[i]
			s.moments[i+1].add(s.Cell(i), float64(i))
		}
	}
	a, b := s.moments[lo], s.moments[hi]
	n, x, xx, y, xy := b.n-a.n, b.x-a.x, b.xx-a.xx, b.y-a.y, b.xy-a.xy
	return moments{n, (x - origin*n) / scale, (xx - 2*origin*x + origin*origin*n) / (scale * scale), y, (xy - origin*y) / scale}
}

// lineOver returns the least-squares line through cells [lo, hi), counted from lo.
func (s *Series) lineOver(lo, hi int) (intercept, slope float64) {
	return s.along(lo, hi, float64(lo), 1).line()
}

// misfit returns the deviance, up to a constant, of cells [lo, hi) from the best
// level before c, the best level after it, and a straight line between them.
// Noise is the variance of a series that is not binary.
func (s *Series) misfit(lo, hi int, c Span, noise float64) float64 {
	clamp := func(i int) int { return min(max(i, lo), hi) }
	start, end := clamp(c.Start), clamp(c.End)
	var m moments
	if start < end {
		m = s.along(start, end, float64(c.Start)-0.5, float64(c.Length()))
	}
	m.add(s.over(lo, start), 0)
	m.add(s.over(end, hi), 1)
	before, rise := m.line()
	if !s.binary {
		return -(before*m.y + rise*m.xy) / noise
	}
	const mostParts = 12
	var room [mostParts + 2]block
	blocks := append(room[:0], block{s.over(lo, start), 0}, block{s.over(end, hi), 1})
	for k, parts := 0, min(mostParts, end-start); k < parts; k++ {
		from, to := start+k*(end-start)/parts, start+(k+1)*(end-start)/parts
		blocks = append(blocks, block{s.over(from, to), float64(from+to-2*c.Start) / float64(2*c.Length())})
	}
	return shareMisfit(blocks, before, before+rise)
}

// A block is a run of cells that have come the same part of the way through a change.
type block struct {
	Tally
	progress float64
}

// shareMisfit polishes two shares by expectation-maximisation, which finds a
// share of 0 or 1 where least squares misses it, and returns their deviance.
func shareMisfit(blocks []block, before, after float64) float64 {
	inside := func(p, margin float64) float64 { return min(max(p, margin), 1-margin) }
	for i, b := range blocks {
		blocks[i].Sum = min(max(b.Sum, 0), b.N) // an adjusted sum may lie outside
	}
	before, after = inside(before, 0.01), inside(after, 0.01)
	for range 3 {
		var old, fresh Tally
		for _, b := range blocks {
			level := before + (after-before)*b.progress
			hits, misses := b.Sum*b.progress*after/level, (b.N-b.Sum)*b.progress*(1-after)/(1-level)
			fresh = fresh.Plus(Tally{N: hits + misses, Sum: hits})
			old = old.Plus(Tally{N: b.N - hits - misses, Sum: b.Sum - hits})
		}
		before, after = inside(old.Sum/(old.N+1e-9), 1e-9), inside(fresh.Sum/(fresh.N+1e-9), 1e-9)
	}
	misfit := 0.0
	for _, b := range blocks {
		level := before + (after-before)*b.progress
		misfit -= 2 * (b.Sum*math.Log(level) + (b.N-b.Sum)*math.Log(1-level))
	}
	return misfit
}
