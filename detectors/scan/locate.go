package scan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/eventlog"
)

// locate returns the position of a sudden change near c. A change to new cases
// is sharp when observations are placed by their case, and one to running cases
// when they are placed by the time of their event, so it tries both clocks.
func (s *scanner) locate(witnesses []witness, from int, c change, to int) (position int, running bool) {
	const (
		mostJoint, mostDated = 5, 12
		// eventMargin is the evidence by which the event clock must win.
		eventMargin = 12
	)
	room := 4000 + 4*s.timeline.overlap
	from, to = max(from, c.start-room), min(to, c.end+room)
	lo, hi := s.plausible(s.scratch.fill(c.finder.feature, from, to, 1), c)

	// What queues sway lags behind its cause, so it is not heard beside a clearer one.
	best := witnesses[0]
	witnesses = slices.DeleteFunc(slices.Clone(witnesses), func(w witness) bool {
		return w.family.swayed && best.isClocked() && w.strength < 0.7*best.strength || w.inflation > max(wandering, best.inflation)
	})
	// The best witnesses say much the same, so their evidence is averaged, not added.
	byCase, heard := make([]float64, hi-lo), 0.0
	for _, w := range witnesses[:min(len(witnesses), mostJoint)] {
		if w.strength >= best.strength/4 {
			floats.Add(byCase, s.scratch.fill(w.refenced(from, to), from, to, 1).profile(lo, hi, w.inflation))
			heard++
		}
	}
	floats.Scale(1/heard, byCase)
	var byEvent []float64 // the one witness that the event clock makes sharpest
	dated, sharpest := 0, 0.0
	for _, w := range witnesses {
		if w.anchor == noAnchor || w.strength < 1 || s.timeline.overlap < 2 || dated == mostDated {
			continue
		}
		dated++
		own := s.scratch.fill(w.feature, from, to, 1)
		moved := s.inEventClock(w.feature, own).profile(lo, hi, w.inflation)
		if peak := slices.Max(moved); peak*w.inflation > sharpest && peak > slices.Max(own.profile(lo, hi, w.inflation))+eventMargin {
			byEvent, sharpest = moved, peak*w.inflation
		}
	}
	if byEvent != nil {
		return from + lo + centre(byEvent), true
	}
	return from + lo + centre(byCase), false
}

// plausible returns the cells of the finder's series in which change c can lie.
// Other witnesses are heard only there, as they may also speak of another change.
func (s *scanner) plausible(finder *series, c change) (lo, hi int) {
	const stride = 50
	at, cells := finder.inCells(c.span), finder.cells()
	least := finder.evidence(0, at.middle(), cells, c.finder.inflation) - c.finder.bar/2
	likely := func(lo, hi int) bool {
		return lo < hi && slices.Max(finder.profile(lo, hi, c.finder.inflation)) > least
	}
	blur := s.timeline.overlap + s.fineCell()
	lo, hi = max(at.start-blur, 0), min(at.end+blur+1, cells)
	for likely(max(lo-stride, 0), lo) {
		lo = max(lo-stride, 0)
	}
	for likely(hi, min(hi+stride, cells)) {
		hi = min(hi+stride, cells)
	}
	return lo, hi
}

// profile returns the evidence that the series changes at each of the cells [lo, hi).
func (s *series) profile(lo, hi int, inflation float64) []float64 {
	profile := make([]float64, hi-lo)
	for i := range profile {
		profile[i] = s.evidence(0, lo+i, s.cells(), inflation)
	}
	return profile
}

// centre returns the mean position when each is as likely as its evidence says.
// Where the evidence has two humps, it errs less than the higher one does.
func centre(profile []float64) int {
	peak := slices.Max(profile)
	var sum, weights float64
	for i, evidence := range profile {
		weight := math.Exp((evidence - peak) / 2)
		sum, weights = sum+weight*float64(i), weights+weight
	}
	return int(math.Round(sum / weights))
}

// inEventClock returns the series byCase of f with each observation moved to
// the last case that began before its anchor event.
func (s *scanner) inEventClock(f *feature, byCase *series) *series {
	from, to, moved := byCase.origin, byCase.limit, new(series)
	moved.reset(f, from, to, 1)
	for c := from; c < to; c++ {
		observed := byCase.over(c-from, c-from+1)
		if observed.n == 0 {
			continue
		}
		first, _ := s.span(c)
		e := first + slices.Index(s.trace(c), f.anchor)
		moment := s.log.Start[e]
		if moment == eventlog.NoTime || f.family == successionFamily {
			moment = s.log.Complete[e]
		}
		at := min(max(casesBefore(s.timeline.began, moment)-s.offset-1, c), to-1) - from
		moved.prefix[at+1] = moved.prefix[at+1].plus(observed)
	}
	for i := range moved.cells() {
		moved.prefix[i+1] = moved.prefix[i+1].plus(moved.prefix[i])
	}
	return moved
}
