package scan

import "slices"

// A span is where a level changes: in a straight line from start to end, or in
// one step if the two are equal.
type span struct{ start, end int }

func (c span) length() int { return c.end - c.start }
func (c span) middle() int { return (c.start + c.end) / 2 }

// gap returns how far apart two spans are, and 0 if they touch.
func (c span) gap(other span) int { return max(c.start-other.end, other.start-c.end, 0) }

// parameters counts one for each step, and two for each ramp.
func parameters(spans []span) (count float64) {
	for _, c := range spans {
		count += float64(1 + min(c.length(), 1))
	}
	return count
}

// between returns the room that spans first to last have between their neighbours.
func between(spans []span, first, last, limit int) (lo, hi int) {
	if first > 0 {
		lo = spans[first-1].end
	}
	if last+1 < len(spans) {
		return lo, spans[last+1].start
	}
	return lo, limit
}

const (
	// rampMargin is the gain over a step at which a change is called a ramp.
	rampMargin = 12
	// stairMargin is the gain over a ramp at which two changes stay apart.
	stairMargin = 6
)

func stepSpans(steps []int) []span {
	spans := make([]span, len(steps))
	for i, at := range steps {
		spans[i] = span{at, at}
	}
	return spans
}

// joinRamps turns steps into spans. A slow change shows as a staircase, so
// neighbours that go the same way are joined if one ramp fits about as well, or
// if they are within smear cells, as the pieces of a change to running cases are.
func (s *series) joinRamps(steps []int, h hurdle, smear int) []span {
	spans := stepSpans(steps)
	rises := make([]bool, len(spans))
	for i, c := range spans {
		lo, hi := between(spans, i, i, s.cells())
		rises[i] = s.rise(lo, hi, c) > 0
	}
	for i := 0; i < len(spans); i++ {
		lo, hi := between(spans, i, i, s.cells())
		if ramp := s.bestRamp(lo, hi, spans[i]); s.advantage(lo, hi, ramp, spans[i]) > rampMargin*h.inflation && ramp.gap(spans[i]) == 0 {
			spans[i] = ramp
		}
		for i > 0 && rises[i-1] == rises[i] {
			ramp, fits := s.join(spans, i-1, h)
			if !fits && spans[i-1].gap(spans[i]) > smear {
				break
			}
			spans, rises, i = slices.Replace(spans, i-1, i+1, ramp), slices.Delete(rises, i-1, i), i-1
		}
	}
	for i, c := range spans {
		if c.length() <= 2 { // a step inside a cell looks like this
			spans[i] = span{c.middle(), c.middle()}
		}
	}
	return spans
}

// join tries one ramp in place of spans i and i+1.
func (s *series) join(spans []span, i int, h hurdle) (span, bool) {
	a, b := spans[i], spans[i+1]
	lo, hi := between(spans, i, i+1, s.cells())
	ramp := s.bestRamp(lo, hi, span{a.start, b.end})
	if ramp.start >= b.start || ramp.end <= a.end {
		ramp = span{a.start, b.end}
	}
	abut := 2*a.gap(b) < max(a.length(), b.length())                             // pieces of one curve
	noise := max(s.variance(s.over(lo, hi)), s.variance(s.over(a.start, b.end))) // a mix is noisier
	plateau := (a.end + b.start) / 2
	apart := s.misfit(lo, plateau, a, noise) + s.misfit(plateau, hi, b, noise)
	margin := stairMargin * h.inflation
	if 3*a.gap(b) < hi-lo-a.gap(b) {
		margin *= 2.5 // two changes so close together are less likely than one
	}
	return ramp, abut || s.misfit(lo, hi, ramp, noise)-apart < margin
}

// rise returns how much higher the cells after the middle of c are than those before.
func (s *series) rise(lo, hi int, c span) float64 {
	return s.over(c.middle(), hi).mean() - s.over(lo, c.middle()).mean()
}

// advantage returns the gain of explaining cells [lo, hi) by c rather than by other.
func (s *series) advantage(lo, hi int, c, other span) float64 {
	noise := s.variance(s.over(lo, hi))
	return s.misfit(lo, hi, other, noise) - s.misfit(lo, hi, c, noise)
}

// bestRamp returns the span that fits cells [lo, hi) best, searching from guess
// by moving its ends in ever smaller strides.
func (s *series) bestRamp(lo, hi int, guess span) span {
	noise := s.variance(s.over(lo, hi))
	best, least := guess, s.misfit(lo, hi, guess, noise)
	for stride := max(1, (hi-lo)/4); stride > 0; {
		from := best
		for _, move := range [...]span{{-1, 1}, {1, -1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}} {
			c := span{max(lo, from.start+stride*move.start), min(hi, from.end+stride*move.end)}
			if c.length() >= 0 && c != from {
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
