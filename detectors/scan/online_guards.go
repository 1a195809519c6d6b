package scan

import "slices"

// Online there is no later part of the log to show that a swing has passed, or
// that the log has ended. These guards hold back an alarm until that is clear.

const (
	// A queue's habits show only in settledRun cases before an alarm, and its
	// swing is told from a change only by lastingRun cases after.
	settledRun = 500
	lastingRun = 96
	// leastBaseline is the fewest cases that anything is compared with.
	leastBaseline = 16
)

// credible reports whether enough is known of a feature, on both sides of its
// alarm, to believe it.
func (w *watcher) credible(a alarm, from int, inflation float64) bool {
	before, after := a.position-from, a.at-a.position
	early := before < settledRun || after < lastingRun
	raced := a.family == successionFamily || a.family.swayed && before < settledRun && inflation > 1
	switch {
	case before < leastBaseline || !a.varies(from, a.at) || !a.tellsMore(from, a.position, a.at):
		return false
	case inflation > wandering && before < settledRun:
		return false
	case raced && before < settledRun && a.strength < 2:
		return false
	case a.measure != nil && after < leastBaseline && a.strength < 1.5:
		return false // a few cases can share one night, or one breakdown
	case a.isStaffing() && after < 3*w.timeline.overlap && a.total(from, a.position).sum > 0:
		return false // the resource may be busy with a long case
	case early && (a.family.queued || raced && w.queuesMove(from, a.position, a.at)):
		return false
	}
	c := claim{feature: a.feature, span: span{a.position, a.position}, from: from, to: a.at, inflation: inflation}
	return !w.closing(a) && w.stands(c, from, a.at)
}

// opening reports whether an alarm comes too early in the log to mean much. It
// may only mark the last of the cases that an export's period began in, or the
// first swing of a queue that decides the order of two activities.
func (w *watcher) opening(a alarm) bool {
	t := w.timeline
	if w.offset > 0 || t.began == nil {
		return false
	}
	swings := func(f *feature) bool {
		if !f.family.queued {
			return false
		}
		s := w.scratch.fill(f, 0, a.at, watchCell)
		return s.dependence([]span{s.inCells(span{a.position, a.position})}, true) > 4*wandering
	}
	return t.began[a.position]-t.began[0] < 2*t.longCycle ||
		a.family == successionFamily && a.position < settledRun && slices.ContainsFunc(w.features, swings)
}

// closing reports whether the cases behind an alarm may be the last of an export:
// they end oddly, and the log has not yet been seen to go on for long enough.
func (w *watcher) closing(a alarm) bool {
	t := w.timeline
	if t.began == nil || t.began[a.at-1]-t.began[a.position] > 3*t.longCycle {
		return false
	}
	return w.oddEndings(a.at, a.at-a.position) > 0
}

// continues reports whether an alarm is more of the latest detection: its smear
// over the cases that were running, the next hire, or the next stretch of its ramp.
func (w *watcher) continues(a alarm) bool {
	if len(w.found) == 0 {
		return false
	}
	from, latest := max(w.earlierCalm-w.offset, 0), w.found[len(w.found)-1].Position-w.offset
	if a.position-latest <= w.timeline.overlap {
		return true
	}
	if a.isStaffing() && w.latest.isStaffing() && a.name != w.latest.name {
		return 3*(w.offset+a.position-w.calm) < latest-from
	}
	if latest <= from { // the ramp's start is out of memory
		latest = (from + a.position) / 2
	}
	s := w.scratch.fill(a.feature, from, a.at, watchCell)
	previous, next := s.inCells(span{latest, latest}), s.inCells(span{a.position, a.position})
	sameWay := s.rise(0, next.start, previous)*s.rise(previous.start, s.cells(), next) > 0
	if !sameWay || s.gain(0, previous.start, next.start) < 4 {
		return false
	}
	spans := []span{s.bestRamp(0, next.start, previous), next}
	_, joined := s.join(spans, 0, hurdle{a.bar, s.dependence(spans, a.family.queued)})
	return joined
}
