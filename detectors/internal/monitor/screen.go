package monitor

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// shifts are the changes of the mean, in standard deviations, that a screen looks for.
var shifts = [...]float64{0.15, 0.45, 1.3}

// leastVariance keeps each single case of something rare from being suspect.
const leastVariance = 0.015

// A screen is a bank of Page's CUSUM charts on the scores of one series, against
// their own mean so far. It takes them for independent, and only says when a test
// is worth its time. The zero value has seen nothing.
type screen struct {
	n, sum, squares float64
	rises, falls    [len(shifts)]float64
	// excess is by how much the variance is taken to be greater than it looks, less 1.
	excess float64
}

// add takes the sum of some scores and of their squares, and reports whether the
// series is suspect.
func (s *screen) add(n, sum, squares float64) bool {
	peak := 0.0
	if s.n > 0 {
		each := 1 / s.n
		mean := s.sum * each
		variance := s.squares*each - mean*mean
		if variance < leastVariance {
			variance = leastVariance
		}
		z := (sum - n*mean) / math.Sqrt(variance*(1+s.excess))
		for i, shift := range &shifts {
			gain, cost := shift*z, n*shift*shift/2
			rise, fall := s.rises[i]+gain-cost, s.falls[i]-gain-cost
			rise, fall = (rise+math.Abs(rise))/2, (fall+math.Abs(fall))/2 // no less than 0, with no branch
			if s.rises[i], s.falls[i] = rise, fall; rise+fall > tuning.Suspect {
				peak = rise + fall
			}
		}
	}
	if s.n, s.sum, s.squares = s.n+n, s.sum+sum, s.squares+squares; s.n > memory {
		s.n, s.sum, s.squares, s.excess = s.n*0.75, s.sum*0.75, s.squares*0.75, s.excess*0.995
	}
	return peak > 0
}

// peak returns the greatest log likelihood ratio of its charts.
func (s *screen) peak() (peak float64) {
	for i := range shifts {
		peak = max(peak, s.rises[i], s.falls[i])
	}
	return peak
}

// acquit clears the charts after a test that found little, and makes them slower to suspect.
func (s *screen) acquit() {
	*s = screen{n: s.n, sum: s.sum, squares: s.squares, excess: 1.2*s.excess + 0.2}
}
