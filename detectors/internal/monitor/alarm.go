package monitor

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/sample"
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
		alarms, m.earlier, m.position, m.perspective = append(alarms, d), m.calm, position, d.Perspective
	}
	m.calm, m.raised = calm, mark{m.cases.Now, m.cases.Begun}
	for s := range m.eachSeries {
		s.screen, s.notBefore = screen{excess: s.excess / 2}, mark{}
		if s.isNumber() {
			s.track.rescaleAt = max(s.track.count+1, 8)
		}
	}
	m.joints.chooseAt = calm.cases + 8*wordSize
	return alarms
}

// place returns the position of a change, and its gain by the better clock.
// It is one to the cases from some on, unless
// the times of the events show clearly that it is one to all that were running.
func (m *Monitor) place(f *finding) (position int, gain float64) {
	by := func(position func(*observation) int) (int, float64) {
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
		sorted := finding{history: f.history, cells: tallyIn(scores, 1, f.isBinary())}
		if sorted.locate(); sorted.gain == 0 {
			sorted.split = f.split
		}
		return (points[sorted.split-1].position + points[sorted.split].position + 1) / 2, sorted.gain
	}
	position, gain = by(func(o *observation) int { return o.index })
	if running, more := by(func(o *observation) int { return m.cases.Position(o.decided()) }); m.cases.Timed {
		if more > gain+tuning.SamePlace*f.Inflation {
			position, f.isRunning = running, true
		}
		gain = max(gain, more)
	}
	return min(position, m.cases.Begun-1), gain
}

// continues reports whether a finding is more of the latest change. It is if its
// series, fitted across both, has no change that begins after that one's alarm: the
// next stretch of a ramp. So is the next in a close run of changes to one perspective,
// such as hires, unless it undoes something.
func (m *Monitor) continues(f *finding, position int) bool {
	if m.calm.cases == 0 {
		return false
	}
	both := m.judged(f.series, m.earlier, 0)
	raised := firstAt(both.history, m.raised.time)
	if f.isNumber() && f.score == adjust.Rank && len(both.history) > 0 { // ranks would bend a ramp
		both.scores = clipped(both.history)
		both.cells = tally(both.scores, false)
	} else {
		m.removeHabit(both)
	}
	changes := f.asTest().Fit(both.cells).Changes()
	if len(changes) > 0 && raised > 0 && changes[len(changes)-1].Start <= raised {
		return true
	}
	gap := position - m.raised.cases
	return len(changes) < 2 && f.family.Perspective == m.perspective && gap < min(4*tuning.Lasting, (m.calm.cases-m.earlier.cases)/2)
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
		} else if s != first.series && (f.strength < tuning.LesserCause || m.isBookkeeping(s)) {
			continue
		}
		w := weighed{f, f.strength}
		if s.family.Queues == features.IsQueue || s.family.Perspective == drift.Dependency || s.track != nil && s.track.Summary || s != first.series && m.spell(s.family) > 0 {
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
	for _, o := range m.judged(s, m.calm, 0).history {
		if isRunning && m.cases.Position(o.decided()) < position || !isRunning && o.index < position {
			before = append(before, o)
		} else {
			after = append(after, o)
		}
	}
	f := &finding{series: s, history: append(before, after...), split: len(before)}
	f.scores = s.scores(nil, f.history)
	if f.cells = tallyIn(f.scores, 1, s.isBinary()); len(before) > 0 && len(after) > 0 {
		m.removeHabit(f)
		f.gain = f.cells.Gain(f.at(), f.all())
	}
	return f
}
