package stream

import "math"

// A Gauge is a [Detector] that can say how near it is to an alarm. All those of
// this package are.
type Gauge interface {
	// Share returns its statistic as a share of the threshold, as of the latest test.
	Share() float64
}

// Share implements [Gauge], for the clearest cut of the window.
func (a *ADWIN) Share() (share float64) {
	w := &a.window
	if w.most == w.least {
		return 0
	}
	spread, slack := a.bound()
	var n1, excess float64
	for _, r := range w.rows[:w.used] {
		for j := r.next - 1; j >= r.oldest; j-- {
			n1, excess = n1+r.size, excess+(r.at(j).mean-w.mean())*r.size
			if min(n1, w.width-n1) >= shortestPart {
				share = max(share, math.Abs(excess)/(slack+math.Sqrt(spread*n1*(w.width-n1))))
			}
		}
	}
	return share
}

// Share implements [Gauge].
func (s *sums) Share() float64 {
	height := 0.0
	if s.options.Mode != Down {
		height = s.rise.height()
	}
	if s.options.Mode != Up {
		height = max(height, s.fall.height())
	}
	return height / (s.options.Threshold * s.dependence.factor)
}

// Share implements [Gauge].
func (k *Kifer) Share() float64 {
	if k.later < k.options.Window {
		return 0
	}
	return math.Abs(k.gap) / math.Sqrt(k.bound*k.dependence.factor)
}

// Share implements [Gauge].
func (c *SPC) Share() float64 {
	if c.bestS == 0 || math.IsInf(c.bestP, 1) {
		return 0
	}
	p := c.errors.mean
	return (p + math.Sqrt(p*(1-p)/c.errors.n) - c.bestP) / (c.options.Drift * c.bestS)
}

// Share implements [Gauge].
func (k *Klinkenberg) Share() float64 { return k.share }
