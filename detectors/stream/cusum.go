package stream

import (
	"errors"
	"fmt"
	"math"
)

// Direction says which changes of the mean raise an alarm.
type Direction string

// The directions of a change.
const (
	Both Direction = "both"
	Up   Direction = "up"
	Down Direction = "down"
)

// SumOptions configure a [CUSUM] or a [PageHinkley]. Start from [DefaultCUSUM]
// or [DefaultPageHinkley]. Delta and Threshold are in standard deviations,
// unless Raw is set.
type SumOptions struct {
	// Delta is the shift of the mean that is tolerated.
	Delta float64
	// Threshold is the sum that raises an alarm. If it is 0, it follows from Rate.
	Threshold float64
	// Rate bounds the false alarms per value on a steady stream.
	Rate float64
	// Warmup is the number of values, from the start or an alarm, that the next alarm needs.
	Warmup int
	// Burst is the length of the longest run of high or low values that is passed
	// over: a sum must still be climbing after that many. Raw turns it off.
	Burst int
	Mode  Direction
	Scaling
}

// DefaultCUSUM returns options that suit shifts of one standard deviation.
func DefaultCUSUM() SumOptions {
	return SumOptions{Delta: 0.5, Rate: 1e-6, Warmup: 30, Burst: 80, Mode: Both}
}

// CUSUM adds up each value's residual from the running mean, less a tolerance,
// and raises an alarm when the sum passes a threshold. The sum never falls below
// zero, and the position is where it last was zero. An alarm clears everything.
//
// Page, "Continuous Inspection Scheme", Biometrika 41, 1954.
type CUSUM struct{ sums }

// NewCUSUM returns a detector that has seen nothing.
func NewCUSUM(o SumOptions) (*CUSUM, error) {
	s, err := newSums(o, 1)
	if err != nil {
		return nil, err
	}
	return &CUSUM{s}, nil
}

// PageHinkleyOptions configure a [PageHinkley]. Start from [DefaultPageHinkley].
type PageHinkleyOptions struct {
	SumOptions
	// Alpha multiplies the sums before each value. Below 1 it wears the
	// tolerance away, and Rate no longer holds.
	Alpha float64
}

// DefaultPageHinkley returns options that suit shifts of half a standard deviation.
func DefaultPageHinkley() PageHinkleyOptions {
	o := PageHinkleyOptions{DefaultCUSUM(), 1}
	o.Delta = 0.25
	return o
}

// PageHinkley adds up each value's residual from the running mean, less a
// tolerance, and raises an alarm when the sum has risen a threshold above its
// minimum. The position is that of the minimum. An alarm clears everything.
//
// Page, "Continuous Inspection Scheme", Biometrika 41, 1954.
type PageHinkley struct{ sums }

// NewPageHinkley returns a detector that has seen nothing.
func NewPageHinkley(o PageHinkleyOptions) (*PageHinkley, error) {
	if !isShare(o.Alpha) || o.Alpha == 0 {
		return nil, errors.New("alpha must be above 0 and at most 1")
	}
	s, err := newSums(o.SumOptions, o.Alpha)
	if err != nil {
		return nil, err
	}
	return &PageHinkley{s}, nil
}

// clip is the largest residual, in standard deviations. Without a limit, no
// threshold could hold its rate on skewed values or rare events.
const clip = 3

// sums is both tests: the height of a sum above its minimum obeys CUSUM's
// recursion exactly when the sum does not fade.
type sums struct {
	progress
	options    SumOptions
	alpha      float64
	values     moments
	dependence dependence
	rise, fall climb
}

func newSums(o SumOptions, alpha float64) (sums, error) {
	switch {
	case o.Mode != Both && o.Mode != Up && o.Mode != Down:
		return sums{}, errors.New("mode must be both, up or down")
	case !finite(o.Delta) || !finite(o.Threshold) || o.Delta < 0 || o.Threshold < 0:
		return sums{}, errors.New("delta and threshold must be numbers from 0 up")
	case o.Raw && o.Threshold == 0:
		return sums{}, errors.New("raw values need a threshold in their own unit; set one")
	case !o.Raw && o.Delta >= clip:
		return sums{}, fmt.Errorf("delta is in standard deviations and must be below %d; set raw to give it in the values' unit", clip)
	case o.Threshold == 0 && (o.Delta == 0 || !isChance(o.Rate)):
		return sums{}, errors.New("without a threshold, delta must be above 0, and rate above 0 and below 1")
	}
	if o.Threshold == 0 {
		o.Threshold = thresholdFor(o.Rate, o.Delta)
	}
	return sums{options: o, alpha: alpha, dependence: newDependence(o.Dependence)}, nil
}

// thresholdFor returns a threshold that steady values pass at most at the given
// rate, both directions together.
//
// A sum that starts at 0 reaches h with a chance below exp(-θh), where θ solves
// E exp(θ(residual-delta)) = 1. Of all residuals with mean 0 and variance 1 that
// stay below clip, those that are either clip or -1/clip have the least θ.
func thresholdFor(rate, delta float64) float64 {
	const high = 1.0 / (1 + clip*clip) // the chance of clip
	below, above := 0.0, -math.Log(high)/(clip-delta)
	for range 60 {
		theta := (below + above) / 2
		if high*math.Exp(theta*(clip-delta))+(1-high)*math.Exp(-theta*(1.0/clip+delta)) < 1 {
			below = theta
		} else {
			above = theta
		}
	}
	return math.Log(2/rate) / above
}

// Add implements [Detector].
func (s *sums) Add(x float64) (alarm bool, err error) {
	if !finite(x) {
		return false, ErrNotFinite
	}
	s.seen++
	residual := s.residual(x)
	s.rise.add(residual-s.options.Delta, s.alpha, s.seen)
	s.fall.add(-residual-s.options.Delta, s.alpha, s.seen)

	threshold := s.options.Threshold * s.dependence.factor
	switch {
	case s.values.n < float64(s.options.Warmup):
		return false, nil
	case s.options.Mode != Down && s.rise.height() > threshold && s.outlastsBurst(&s.rise):
		s.position = s.rise.since
	case s.options.Mode != Up && s.fall.height() > threshold && s.outlastsBurst(&s.fall):
		s.position = s.fall.since
	default:
		return false, nil
	}
	s.values, s.rise, s.fall = moments{}, climb{}, climb{}
	s.dependence.restart()
	return true, nil
}

// outlastsBurst tells a change from a queue's first spell of congestion, which
// comes before any dependence could have been measured.
func (s *sums) outlastsBurst(c *climb) bool {
	return s.options.Raw || s.options.Burst == 0 || c.sum == c.highest && s.seen-c.since > s.options.Burst
}

// residual takes x into the running mean, and returns its distance from that.
func (s *sums) residual(x float64) float64 {
	s.values.add(x)
	residual := x - s.values.mean
	if s.options.Raw {
		return residual
	}
	s.dependence.add(x)
	if s.values.squares == 0 {
		return 0
	}
	return max(-clip, min(clip, residual/math.Sqrt(s.values.variance())))
}

// A climb is a running sum with its lowest point, and its highest since.
type climb struct {
	sum, lowest, highest float64
	since                int // the values seen at the lowest point
}

func (c *climb) add(step, alpha float64, seen int) {
	if c.sum = alpha*c.sum + step; c.sum <= c.lowest {
		c.lowest, c.highest, c.since = c.sum, c.sum, seen
	} else if c.sum > c.highest {
		c.highest = c.sum
	}
}

func (c *climb) height() float64 { return c.sum - c.lowest }
