package monitor

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// raise returns the alarm of a finding, unless that is more of the latest change,
// and starts every series afresh.
func (m *Monitor) raise(f *finding) (alarms []drift.Detection) {
	position := f.position
	// What is learnt anew starts where the change is sure to be under way.
	calm := mark{time: f.history[f.split].now}
	if f.history[f.split].age == 0 {
		calm.time, _ = m.cases.Dates(f.history[f.split].index)
	}
	calm.cases = max(m.cases.Position(calm.time), position, 1)
	if !m.continues(f, position) {
		_, began := m.cases.Dates(position)
		d := drift.Detection{Position: position, Time: began.UTC(), Alarm: m.cases.Begun, Score: f.strength, Perspective: f.family.Perspective}
		explain.Tell(&d, m.witnesses(f, position))
		alarms, m.earlier, m.perspective = append(alarms, d), m.calm, d.Perspective
	}
	m.calm, m.raised = calm, mark{m.cases.Now, m.cases.Begun}
	for s := range m.eachSeries {
		s.screen, s.notBefore = screen{excess: s.excess / 2}, mark{}
		if s.isNumber() {
			s.track.rescaleAt = 0
		}
	}
	for _, s := range m.suspects {
		s.isSuspect = false
	}
	if m.suspects = m.suspects[:0]; f.slope != 0 {
		f.creep = math.Copysign(1, f.slope)
		m.suspect(f.series)
	}
	m.skip = 0
	m.joints.chooseAt = calm.cases + 8*wordSize
	return alarms
}

// place sets the position of a change, and returns its gain by the better clock.
// It is one to the cases from some on, unless
// the times of the events show clearly that it is one to all that were running.
func (f *finding) place() (gain float64) {
	m := f.m
	byCase, gain := f.bestBy(func(o *observation) int { return o.index })
	f.position = byCase
	if m.cases.Timed {
		running, more := f.bestBy(func(o *observation) int { return m.cases.Position(o.decided()) })
		if more > gain+tuning.SamePlace*f.Inflation {
			f.position, f.isRunning = running, true
		}
		// Cases that begin together are numbered as their first events end.
		if f.history[f.split].age == 0 && f.joint == nil {
			gain = 0
		}
		gain = max(gain, more)
	}
	if f.isRamp {
		f.position, f.isRunning, gain = f.history[f.split].index, false, f.gain
	}
	f.position = min(f.position, m.cases.Begun-1)
	return gain
}

// bestBy returns the likeliest change, and its gain, with the observations in order of a
// position. Those that share one are not parted.
func (f *finding) bestBy(position func(*observation) int) (at int, gain float64) {
	type point struct {
		position int
		score    float64
	}
	points, scores := make([]point, len(f.history)), make([]float64, len(f.history))
	for i := range points {
		points[i] = point{position(&f.history[i]), f.scores[i]}
	}
	slices.SortStableFunc(points, func(a, b point) int { return a.position - b.position })
	for i, p := range points {
		scores[i] = p.score
	}
	sorted := finding{series: f.series, room: &f.m.spare}
	sorted.tally(scores, 1)
	at = points[f.split].position
	for i := tuning.FewestBefore; i < len(points); i++ {
		if before, after := points[i-1].position, points[i].position; before < after {
			if g := sorted.cells.Gain(segment.Span{Start: i, End: i}, f.all()); g > gain {
				at, gain = (before+after+1)/2, g
			}
		}
	}
	return at, gain
}

// continues reports whether a finding is more of the latest change. It is if its
// series, fitted across both, has no change that begins after that one's alarm: the
// next stretch of a ramp. So is the next in a close run of changes to one perspective,
// such as hires, unless it undoes something.
func (m *Monitor) continues(f *finding, position int) bool {
	if m.calm.cases == 0 || f.isReset() {
		return false
	}
	both := m.judged(f.series, m.earlier, 0, new(room))
	raised := firstAt(both.history, m.raised.time)
	var changes []segment.Span
	began := func() bool { return len(changes) > 0 && raised > 0 && changes[len(changes)-1].Start <= raised }
	if f.isNumber() && len(both.history) > 0 { // ranks would bend a ramp
		level := finding{series: f.track.series[0], room: &m.spare}
		level.tally(clipped(both.history), both.cells.Size)
		// A level that is still on its way takes the other scores with it.
		if changes = f.asTest().Fit(level.cells).Changes(); began() && changes[len(changes)-1].End > raised {
			return true
		}
	}
	if f.score != adjust.Rank {
		both.removePattern()
		changes = f.asTest().Fit(both.cells).Changes()
	}
	if began() {
		return true
	}
	gap := position - m.raised.cases
	return len(changes) < 2 && f.family.Perspective == m.perspective && gap < min(learnt+tuning.Lasting, (m.calm.cases-m.earlier.cases)/2)
}

// witnesses returns the series that differ across a position, those that matter most
// first. What only sums up others, or follows them, counts half.
func (m *Monitor) witnesses(first *finding, position int) (all []explain.Witness) {
	type weighed struct {
		*finding
		weight float64
	}
	var found []weighed
	for s := range m.eachSeries {
		if s != first.series && (s.peak() < tuning.Suspect/2 || s.isNumber() && s.track.scale == nil) {
			continue
		}
		f := m.across(s, position, first.isRunning)
		if f.weigh(); s == first.series && f.strength < tuning.LesserCause {
			f = first
		} else if s != first.series && (f.strength < tuning.LesserCause || s.isBookkeeping()) {
			continue
		}
		w := weighed{f, f.strength}
		if s.score > adjust.Rank || s.family.Queues == features.IsQueue || s.family.Perspective == drift.Dependency || s.track != nil && s.track.Summary || s != first.series && s.family.Spells != features.NoSpells {
			w.weight /= 2
		}
		found = append(found, w)
	}
	slices.SortStableFunc(found, func(a, b weighed) int { return cmp.Compare(b.weight, a.weight) })
	for _, w := range append(found, weighed{finding: first}) { // whose own figures surely differ
		all = append(all, explain.Witness{Perspective: w.family.Perspective, Subject: w.words().Subject, Strength: w.strength, Figures: w.figures})
	}
	return all
}

// across returns a series as it is split by a position: that of its cases, or that at
// which its events were decided.
func (m *Monitor) across(s *series, position int, isRunning bool) *finding {
	var before, after []observation
	moment, _ := m.cases.Dates(position - 1)
	for _, o := range m.judged(s, m.calm, 0, &m.spare).history {
		if isRunning && o.decided() <= moment || !isRunning && o.index < position {
			before = append(before, o)
		} else {
			after = append(after, o)
		}
	}
	f := &finding{series: s, m: m, room: new(room), history: append(before, after...), split: len(before)}
	if f.tally(s.scores(nil, f.history), 1); len(before) > 0 && len(after) > 0 {
		f.removePattern()
		f.gain = f.cells.Gain(f.at(), f.all())
	}
	return f
}
