package segment

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// parameters counts one for each step, and two for each ramp.
func parameters(spans []Span) (count float64) {
	for _, c := range spans {
		count += float64(1 + min(c.Length(), 1))
	}
	return count
}

// between returns the room that spans first to last have between their neighbours.
func between(spans []Span, first, last, limit int) (lo, hi int) {
	if first > 0 {
		lo = spans[first-1].End
	}
	if last+1 < len(spans) {
		return lo, spans[last+1].Start
	}
	return lo, limit
}

func stepSpans(steps []int) []Span {
	spans := make([]Span, len(steps))
	for i, at := range steps {
		spans[i] = Span{at, at}
	}
	return spans
}

// joinRamps turns steps into spans. A slow change shows as a staircase, so
// neighbours that go the same way are joined if one ramp fits about as well, or
// if they are within smear cells, as the pieces of a change to running cases are.
func (s *Series) joinRamps(steps []int, h Threshold, smear int) []Span {
	spans := stepSpans(steps)
	rises := s.rises(spans)
	for i := 0; i < len(spans); i++ {
		lo, hi := between(spans, i, i, s.cells())
		if ramp := s.bestRamp(lo, hi, spans[i]); s.advantage(lo, hi, ramp, spans[i]) > tuning.Parameter*h.Inflation && ramp.Gap(spans[i]) == 0 {
			spans[i] = ramp
		}
		for i > 0 && rises[i-1] == rises[i] {
			ramp, fits := s.join(spans, i-1, h)
			if !fits && spans[i-1].Gap(spans[i]) > smear {
				break
			}
			spans, rises, i = slices.Replace(spans, i-1, i+1, ramp), slices.Delete(rises, i-1, i), i-1
		}
	}
	for i, c := range spans {
		if c.Length() <= 2 { // a step inside a cell looks like this
			spans[i] = Span{c.Middle(), c.Middle()}
		}
	}
	return spans
}

// join tries one ramp in place of spans i and i+1.
func (s *Series) join(spans []Span, i int, h Threshold) (Span, bool) {
	a, b := spans[i], spans[i+1]
	lo, hi := between(spans, i, i+1, s.cells())
	ramp := s.bestRamp(lo, hi, Span{a.Start, b.End})
	if ramp.Start >= b.Start || ramp.End <= a.End {
		ramp = Span{a.Start, b.End}
	}
	abut := 2*a.Gap(b) < max(a.Length(), b.Length())                             // pieces of one curve
	noise := max(s.variance(s.over(lo, hi)), s.variance(s.over(a.Start, b.End))) // a mix is noisier
	plateau := (a.End + b.Start) / 2
	apart := s.misfit(lo, plateau, a, noise) + s.misfit(plateau, hi, b, noise)
	margin := 1.5 * tuning.Parameter * h.Inflation // a level more, and steps gain more by search
	if 3*a.Gap(b) < hi-lo-a.Gap(b) {
		margin *= 2 // two changes so close together are less likely than one
	}
	return ramp, abut || s.misfit(lo, hi, ramp, noise)-apart < margin
}

// rises reports of each span whether the series goes up there.
func (s *Series) rises(spans []Span) []bool {
	rises := make([]bool, len(spans))
	for i, c := range spans {
		lo, hi := between(spans, i, i, s.cells())
		rises[i] = s.rise(lo, hi, c) > 0
	}
	return rises
}

// rise returns how much higher the cells after the middle of c are than those before.
func (s *Series) rise(lo, hi int, c Span) float64 {
	return s.over(c.Middle(), hi).Mean() - s.over(lo, c.Middle()).Mean()
}

// advantage returns the gain of explaining cells [lo, hi) by c rather than by other.
func (s *Series) advantage(lo, hi int, c, other Span) float64 {
	noise := s.variance(s.over(lo, hi))
	return s.misfit(lo, hi, other, noise) - s.misfit(lo, hi, c, noise)
}

// bestRamp returns the span that fits cells [lo, hi) best, searching from guess
// by moving its ends in ever smaller strides.
func (s *Series) bestRamp(lo, hi int, guess Span) Span {
	noise := s.variance(s.over(lo, hi))
	best, least := guess, s.misfit(lo, hi, guess, noise)
	for stride := max(1, (hi-lo)/4); stride > 0; {
		from := best
		for _, move := range [...]Span{{-1, 1}, {1, -1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			c := Span{max(lo, from.Start+stride*move.Start), min(hi, from.End+stride*move.End)}
			if c.Length() >= 0 && c != from {
				if misfit := s.misfit(lo, hi, c, noise); misfit < least {
					best, least = c, misfit
				}
			}
		}
		if best == from {
			stride /= 2
		}
	}
	return best
}

// Ramp returns the ramp near c that fits the whole series best, and what it gains
// over the best step. Its ends are vague, so sure is the part that is inside every
// ramp that fits about as well.
func (s *Series) Ramp(c Span, inflation float64) (best, sure Span, gain float64) {
	const unlikely = 6 // the gain of a 95% region for two ends
	n := s.cells()
	mid, _ := s.bestSplit(0, n, 0)
	best = s.bestRamp(0, n, s.inCells(c))
	isLikely := func(c Span) bool { return c.Length() >= 2 && s.advantage(0, n, best, c) <= unlikely*inflation }
	sure = best
	for isLikely(Span{sure.Start + 1, sure.End - 1}) {
		sure = Span{sure.Start + 1, sure.End - 1}
	}
	for isLikely(Span{sure.Start + 1, best.End}) && sure.Length() > 2 { // its start may be the vaguer end
		sure.Start++
	}
	return s.inPositions(best), s.inPositions(sure), s.advantage(0, n, best, Span{mid, mid}) / inflation
}

// Mixes tells a ramp in which old and new observations mix from one in which all
// move together: a mix is noisier than its parts. For a binary series the two are
// the same.
func (s *Series) Mixes(c Span) bool {
	noise := func(r Span) float64 { return s.Over(r).Noise / max(s.Over(r).N, 1) }
	step := s.rise(0, s.cells(), s.inCells(c))
	// Mixing in a straight line adds a sixth of the squared step; ask for half of that.
	return s.binary || noise(c) > max(noise(Span{s.Start, c.Start}), noise(Span{c.End, s.End}))+step*step/12
}
