package monitor

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// shifts are the changes of the mean, in standard deviations, that a screen looks for.
// Each is three times the last, so one of them gathers three quarters of any evidence.
var shifts = [...]float64{0.15, 0.45, 1.3}

// leastVariance keeps each single case of something rare from being suspect.
const leastVariance = 0.015

// A screen is a bank of Page's CUSUM charts on the scores of one series, against
// their own mean so far. It takes them for independent, and only says when a test
// is worth its time. The zero value has seen nothing.
type screen struct {
	n, sum, squares float64
	// rises and falls are log likelihood ratios.
	rises, falls [len(shifts)]float64
	// excess is by how much the variance is taken to be greater than it looks, less 1.
	excess float64
}

// add takes the sum of some scores and of their squares, and reports whether the
// series is suspect.
func (s *screen) add(n, sum, squares float64) (isSuspect bool) {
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
				isSuspect = true
			}
		}
	}
	if s.n, s.sum, s.squares = s.n+n, s.sum+sum, s.squares+squares; s.n > memory {
		s.n, s.sum, s.squares, s.excess = s.n*0.75, s.sum*0.75, s.squares*0.75, s.excess*0.995
	}
	return isSuspect
}

// peak returns the highest of its charts.
func (s *screen) peak() (peak float64) {
	for i := range shifts {
		peak = max(peak, s.rises[i], s.falls[i])
	}
	return peak
}

// lower holds the charts so far below suspicion.
func (s *screen) lower(by float64) {
	most := max(tuning.Suspect-by, 0)
	for i := range shifts {
		s.rises[i], s.falls[i] = min(s.rises[i], most), min(s.falls[i], most)
	}
}

// acquit starts afresh from some scores in which a test found little, and is slower
// to suspect them again.
func (s *screen) acquit(scores []float64, inflation float64) {
	*s = screen{n: float64(len(scores)), excess: (1+s.excess)*min(max(inflation/(1+s.excess), 1.2), 2) - 1}
	for _, x := range scores {
		s.sum, s.squares = s.sum+x, s.squares+x*x
	}
}
