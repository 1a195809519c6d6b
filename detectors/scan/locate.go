package scan

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// detections places and explains each accepted change.
func (s *scanner) detections() []drift.Detection {
	var found []drift.Detection
	earlier := 0 // where the calm before the previous change began
	for i, accepted := range s.changes {
		c := accepted.span
		from, to := s.surroundings(accepted)
		witnesses := s.witnesses(from, c, to)
		if len(witnesses) == 0 {
			continue
		}
		d := explain(witnesses, from, c, to)
		if c.length() <= 3*s.timeline.overlap {
			if at, running := s.locate(witnesses, from, accepted, to); running || c.length() <= s.timeline.overlap*3/2 {
				d.Position, d.Shape = s.offset+at, drift.Sudden
			}
		}
		if accepted.joined && d.Shape == "" {
			d.Position, d.End, d.Shape = s.offset+c.start, s.offset+c.end, drift.Incremental
		} else if d.Shape == "" {
			c = s.trim(witnesses[0], from, c, to)
			d.Position, d.End, d.Shape = s.offset+c.start, s.offset+c.end, s.slowShape(witnesses[0].feature, from, c, to)
		}
		if d.Shape == drift.Sudden && len(found) > 0 && undoes(witnesses[0], s.changes[max(i-1, 0)].span, earlier, c, to) {
			d.Shape = drift.Recurring
		}
		earlier = from
		found = append(found, d)
	}
	return found
}

// trim fits a slow change to its best witness, and returns the part of it that
// is fairly sure: a ramp's ends are vague, and cases well outside it are no part of it.
func (s *scanner) trim(w witness, from int, c span, to int) span {
	local := s.scratch.fill(w.feature, from, to, cellSize(to-from, 512, 1<<20))
	best := local.bestRamp(0, local.cells(), span{local.index(c.start), local.index(c.end)})
	sure := best
	for next := (span{sure.start + 1, sure.end - 1}); next.length() > 0 && local.advantage(0, local.cells(), best, next) < 4*w.inflation; {
		sure, next = next, span{next.start + 1, next.end - 1}
	}
	if sure.length() == 0 {
		return c
	}
	return span{local.position(sure.start), local.position(sure.end)}
}

// slowShape tells a gradual change, in which old and new cases mix, from an
// incremental one, in which all move together. A mix is noisier than its parts.
// For a share there is no difference.
func (s *scanner) slowShape(f *feature, from int, c span, to int) drift.Shape {
	if f.measure == nil {
		return drift.Gradual
	}
	var measured series
	before, within, after := f.total(from, c.start), f.total(c.start, c.end), f.total(c.end, to)
	step := f.total(c.middle(), to).mean() - f.total(from, c.middle()).mean()
	// Half the extra variance that mixing in a straight line would bring.
	if measured.variance(within) > max(measured.variance(before), measured.variance(after))+step*step/12 {
		return drift.Gradual
	}
	return drift.Incremental
}

// undoes reports whether change c takes w back to where it was, from case
// earlier on, before the previous change.
func undoes(w witness, previous span, earlier int, c span, to int) bool {
	old, now := w.total(earlier, max(previous.start, earlier)), w.total(c.end, to)
	between := w.total(previous.end, max(c.start, previous.end))
	return math.Abs(now.mean()-old.mean()) < math.Abs(now.mean()-between.mean())/4
}

// surroundings returns the cases that show best what a change did: those up to
// the nearest other changes that leave it some room.
func (s *scanner) surroundings(c change) (from, to int) {
	to = s.cases
	for _, other := range s.changes {
		for _, at := range [...]int{other.start, other.end} {
			if at < c.start-2*leastSide {
				from = max(from, at)
			} else if at > c.end+2*leastSide {
				to = min(to, at)
			}
		}
	}
	if c.reset { // whole teeth look alike
		return max(from, c.start-max((c.start-from)/5, 2*leastSide)), min(to, c.end+max((to-c.end)/5, 2*leastSide))
	}
	return from, to
}

// locate returns the position of a sudden change near c. A change to new cases
// is sharp when observations are placed by their case, and one to running cases
// when they are placed by the time of their event, so it tries both clocks.
func (s *scanner) locate(witnesses []witness, from int, c change, to int) (position int, running bool) {
	const (
		most = 5
		// eventMargin is the gain by which the event clock must win.
		eventMargin = 12
	)
	room := 4000 + 4*s.timeline.overlap
	from, to = max(from, c.start-room), min(to, c.end+room)
	var byEvent []float64
	lead := 0.0
	// Witnesses may also speak of some other change, so they are heard only
	// where the feature that found this one allows.
	allowed := s.scratch.fill(c.finder.feature, from, to, 1).profile(c.finder.inflation)
	lo, hi := max(c.start-from-s.timeline.overlap-1, 0), min(c.end-from+s.timeline.overlap+2, to-from)
	for least := allowed[min(c.middle(), to-1)-from] - c.finder.bar/2; ; {
		if lo > 0 && slices.Max(allowed[max(lo-50, 0):lo]) > least {
			lo = max(lo-50, 0)
		} else if hi < to-from && slices.Max(allowed[hi:min(hi+50, to-from)]) > least {
			hi = min(hi+50, to-from)
		} else {
			break
		}
	}
	joint := make([]float64, hi-lo)
	for rank, w := range witnesses {
		joins := rank < most && w.strength > witnesses[0].strength/4
		dated := w.anchor != noAnchor && s.timeline.overlap > 1 && w.strength >= 1
		if !joins && !dated {
			continue
		}
		byCase := s.scratch.fill(w.feature, from, to, 1)
		profile := byCase.profile(w.inflation)[lo:hi]
		if joins {
			floats.Add(joint, profile)
		}
		if dated {
			moved := s.inEventClock(w.feature, byCase).profile(w.inflation)[lo:hi]
			if peak := slices.Max(moved) * w.inflation; peak > lead && slices.Max(moved) > slices.Max(profile)+eventMargin {
				byEvent, lead = moved, peak
			}
		}
	}
	if byEvent != nil {
		return from + lo + median(byEvent), true
	}
	return from + lo + median(joint), false
}

// profile returns the evidence for a change at each cell.
func (s *series) profile(inflation float64) []float64 {
	profile := make([]float64, s.cells())
	for i := range profile {
		profile[i] = s.evidence(0, i, s.cells(), inflation)
	}
	return profile
}

// median returns the median position when each is as likely as its gain says.
func median(profile []float64) int {
	peak, total := slices.Max(profile), 0.0
	cumulative := make([]float64, len(profile))
	for i, gain := range profile {
		total += math.Exp((gain - peak) / 2)
		cumulative[i] = total
	}
	at, _ := slices.BinarySearch(cumulative, total/2)
	return at
}

// inEventClock returns the series byCase of f with each
// observation moved to the last case that began before its anchor event.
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
