package stream

import (
	"errors"
	"math"
)

// ADWINOptions configure an [ADWIN]. Start from [DefaultADWIN].
type ADWINOptions struct {
	// Delta bounds the chance that one test cuts a steady window.
	Delta float64
	// Clock is the number of values from one test to the next.
	Clock int
	// Buckets is how many buckets of each size are kept. More give finer cuts.
	Buckets int
	Scaling
}

// DefaultADWIN returns the usual options.
func DefaultADWIN() ADWINOptions { return ADWINOptions{Delta: 0.002, Clock: 32, Buckets: 5} }

// ADWIN keeps the longest recent window in which the mean seems constant. It
// tries every way to cut the window between two buckets, and drops the older
// part while the means of the two parts differ by more than chance allows. The
// position is the cut at which they differ most clearly.
//
// Bifet and Gavaldà, "Learning from Time-Changing Data with Adaptive
// Windowing", SDM 2007.
type ADWIN struct {
	progress
	options    ADWINOptions
	window     histogram
	dependence dependence
	untilTest  int
}

// shortestPart is the fewest values on either side of a cut.
const shortestPart = 5

// NewADWIN returns a detector with an empty window.
func NewADWIN(o ADWINOptions) (*ADWIN, error) {
	switch {
	case !isChance(o.Delta):
		return nil, errors.New("delta must be above 0 and below 1")
	case o.Clock < 1:
		return nil, errors.New("clock must be at least 1")
	case o.Buckets < 2 || o.Buckets > 1000:
		return nil, errors.New("buckets must be from 2 to 1000")
	}
	return &ADWIN{options: o, window: newHistogram(o.Buckets), dependence: newDependence(o.Dependence), untilTest: o.Clock}, nil
}

// Add implements [Detector].
func (a *ADWIN) Add(x float64) (alarm bool, err error) {
	if !finite(x) {
		return false, ErrNotFinite
	}
	a.seen++
	a.window.add(x)
	if !a.options.Raw {
		a.dependence.add(x)
	}
	if a.untilTest--; a.untilTest > 0 {
		return false, nil
	}
	a.untilTest = a.options.Clock
	for newer := a.bestCut(); newer > 0; newer = a.bestCut() {
		alarm = true
		a.position = a.seen - int(newer)
		// The change may lie inside the bucket after the cut, so that goes too.
		a.window.shrinkBelow(newer)
	}
	if alarm {
		a.dependence.restart()
	}
	return alarm, nil
}

// bestCut returns the length of the newer part at the clearest of the cuts that
// pass the bound, or 0 if none does.
//
// With 1/m = 1/n0 + 1/n1 and c = ln(2·ln(n)/delta), a cut passes if the means of
// its parts differ by more than sqrt(2·c·variance/m) + 2·c·range/(3m). Times m,
// that difference is the newer part's excess over the window's mean.
func (a *ADWIN) bestCut() (newer float64) {
	w := &a.window
	if w.most == w.least {
		return 0
	}
	n, mean := w.width, w.mean()
	spread, slack := a.bound()

	var n1, excess, clearest float64
	for _, r := range w.rows[:w.used] {
		for j := r.next - 1; j >= r.oldest; j-- {
			n1 += r.size
			excess += (r.at(j).mean - mean) * r.size
			pairs := n1 * (n - n1)
			if excess*excess <= spread*pairs { // nearly always, and quicker than the whole test
				continue
			}
			passes := math.Abs(excess) > slack+math.Sqrt(spread*pairs) && min(n1, n-n1) >= shortestPart
			if clarity := excess * excess / pairs; passes && clarity > clearest {
				clearest, newer = clarity, n1
			}
		}
	}
	return newer
}

// bound returns the two terms of what a cut's excess must pass: slack + sqrt(spread·n0·n1).
func (a *ADWIN) bound() (spread, slack float64) {
	w := &a.window
	span := w.most - w.least
	if a.options.Raw {
		span = 1
	}
	// Dependence divides m. Means of dependent values have a narrower range than
	// single ones, so the second term grows only with its root.
	c, dependence := math.Log(2*math.Log(w.width)/a.options.Delta), a.dependence.factor
	return 2 * c * dependence * w.variance() / w.width, 2 * c * math.Sqrt(dependence) * span / 3
}

// Width returns the number of values in the window.
func (a *ADWIN) Width() int { return int(a.window.width) }

// Mean returns the mean of the window, or 0 if it is empty.
func (a *ADWIN) Mean() float64 { return a.window.mean() }

// Variance returns the population variance of the window, or 0 if it is empty.
func (a *ADWIN) Variance() float64 { return a.window.variance() }
