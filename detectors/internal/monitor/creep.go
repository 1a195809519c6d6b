package monitor

import (
	"math"

	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A number that creeps, as a machine's time does with wear, is a poor step: its ranks
// run out, its slope passes for dependence, and a reset only brings it back to its mean.
// So its values are also fitted by two-phase regression.

// mayCreep reports whether a series is of a number whose slope no queue or spell would explain.
func (s *series) mayCreep() bool {
	return s.isNumber() && s.family.Queues == features.NoQueue && s.family.Spells == features.NoSpells
}

// shortestPhase is the fewest values that show a level beside a slope, or a slope before a reset.
const shortestPhase = 2 * tuning.FewestBefore

// A phase is the best split for one form of change, and its gain over a constant.
type phase struct {
	split int
	gain  float64
}

func (p *phase) try(split int, gain float64) {
	if gain > p.gain {
		*p = phase{split, gain}
	}
}

// A regression holds the least-squares fits of some values on their order.
type regression struct {
	// line is the gain of one slope all along.
	line, slope float64
	// step is level on both sides, onset slopes after its split, and ending before it.
	// reset is a line with a step against its slope.
	step, onset, ending, reset phase
	resetSlope                 float64
	// sureOnset is the latest split that fits about as well as onset's.
	sureOnset int
}

// regress fits each form at every split, in one pass.
func regress(y []float64) (r regression) {
	n := float64(len(y))
	var mean, cross, noise float64
	for i, x := range y {
		step := x - y[max(i-1, 0)]
		mean, cross, noise = mean+x/n, cross+x*(float64(i)-(n-1)/2), noise+step*step/2/n
	}
	noise = max(noise, 1e-10)
	spread := n * (n*n - 1) / 12
	r.slope = cross / spread
	r.line = r.slope * cross / noise
	// hinge is the gain of the regressor 1, 2, ... m, which is 0 elsewhere.
	hinge := func(m, cross float64) float64 {
		return cross * cross / (m * (m + 1) * ((2*m+1)/6 - m*(m+1)/4/n)) / noise
	}
	var after, rising float64 // the sum of the centred values from the split on, and of those sums
	for split := len(y) - 1; split >= tuning.FewestBefore; split-- {
		after += y[split] - mean
		rising += after
		m := n - float64(split)
		if m < tuning.FewestCases {
			continue
		}
		pairs := m * (n - m)
		r.step.try(split, after*after*n/pairs/noise)
		if m >= shortestPhase {
			r.ending.try(split, hinge(n-m-1, cross-rising))
		}
		if gain := hinge(m, rising); gain > r.onset.gain && split >= shortestPhase {
			r.onset = phase{split, gain}
		}
		// The step is what remains of its regressor beside the line.
		rest, variance := after-r.slope*pairs/2, pairs/n-pairs*pairs/4/spread
		if slope, gain := r.slope-rest/variance*pairs/2/spread, r.line+rest*rest/variance/noise; slope*rest < 0 && split >= shortestPhase && gain > r.reset.gain {
			r.reset, r.resetSlope = phase{split, gain}, slope
		}
	}
	after, rising = 0, 0
	for r.sureOnset = len(y) - 1; r.sureOnset > r.onset.split; r.sureOnset-- {
		after += y[r.sureOnset] - mean
		if rising += after; hinge(n-float64(r.sureOnset), rising) > r.onset.gain-1 {
			break
		}
	}
	return r
}

// fitCreep reports whether a slope fits a number's values better than a step. If so, the
// finding becomes that of its level: a ramp's onset, a creep's reset, or none if it is
// only more of a creep that had begun.
func (f *finding) fitCreep() bool {
	if len(f.history) < shortestPhase {
		return false
	}
	y := clipped(f.history)
	r, level := regress(y), f.track.series[0]
	const margin = tuning.Parameter
	if r.line < margin && len(y) > memory/4 {
		level.creep = 0
	} else if level.creep != 0 {
		r.step.gain -= 2 * margin // a slope is expected
	}
	others := max(r.line, r.onset.gain, r.ending.gain)
	isReset := r.reset.gain > max(others, r.step.gain)+margin
	if !isReset && others < r.step.gain+margin || max(others, r.reset.gain) < f.gain/2 {
		return false
	}
	f.series, f.gain, f.strength = level, 0, 0
	switch {
	case isReset:
		for i := range y {
			y[i] -= r.resetSlope * float64(i-len(y)/2)
		}
		f.tally(y, 1)
		f.split, f.slope = r.reset.split, r.resetSlope
		f.gain = min(r.reset.gain-r.line, f.cells.Gain(f.at(), f.all()))
	case r.ending.gain > max(r.line, r.onset.gain)+2*margin:
		level.creep = 0
		for _, s := range f.track.series {
			s.since = f.history[r.ending.split].now
		}
	case r.line > r.onset.gain+margin || r.slope*level.creep > 0:
		level.creep = math.Copysign(1, r.slope)
		f.m.suspect(level)
	case r.onset.gain > r.line:
		f.tally(y, 1)
		f.split, f.slope, f.isRamp = r.sureOnset, r.slope, true
		middle := (f.split + len(y)) / 2
		f.gain = min(r.onset.gain, 2*f.cells.Gain(segment.Span{Start: middle, End: middle}, f.all()))
	}
	f.weigh()
	return true
}

// clipped returns some values from 0 to 1, held within their far fences.
func clipped(history []observation) []float64 {
	least, most := sample.Fences(sample.Sorted(valuesOf(history)))
	scores := make([]float64, len(history))
	for i := range history {
		scores[i] = (float64(min(max(history[i].value, least), most)) - float64(least)) / max(float64(most)-float64(least), 1e-30)
	}
	return scores
}

func (f *finding) isReset() bool { return f.slope != 0 && !f.isRamp }
