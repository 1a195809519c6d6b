package scan

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
)

// stands reports whether a finding is more than the habits of the log account for.
func (p *perspective) stands(f finding) bool {
	within := f.within
	brief, rest := segment.Span{Start: within.Start, End: f.Middle()}, segment.Span{Start: f.Middle(), End: within.End}
	if rest.Length() < brief.Length() {
		brief, rest = rest, brief
	}
	isSwing := brief.Length() < max(tuning.Swing, p.period.Overlap)
	isUneven := brief.Length() < tuning.Blip || 2*f.fit.Inflation > tuning.Wandering || len(f.pattern.Cycles()) > 0
	switch {
	case f.fit.Slope != 0:
		return true
	case f.Unit == features.Seconds && !f.Subject.Arrivals && p.period.IsClosure(brief, f.rawMean(brief)-f.rawMean(rest)):
		return false
	case isSwing && isUneven && (f.strength < tuning.WeakChange || f.Family.Queues == features.IsQueue):
		return false // a rare swing is far larger than the usual ones let one expect
	case f.Cycle > 1 && f.strength < tuning.SureChange && !f.isGone(brief, rest):
		return false // a log has few weeks, and a burst tilts the weekdays of a whole one
	case brief.Length() < tuning.Blip && f.isTimed() && f.strength < tuning.SureChange:
		return false
	case (f.isTimed() || f.Family.Queues == features.IsQueue || f.Subject.Arrivals && f.score >= adjust.Spread) && !p.holdsWhenStaffed(f, brief, rest):
		return false
	case f.Family.Queues == features.IsQueue:
		return f.strength > tuning.QueueMargin
	case f.Family.Perspective == drift.Resource && p.amongPeers(f).Strength(f.fit.Gain(f.Span, within)) < 1:
		return false
	case f.Family.Queues == features.NoQueue || !p.period.HasTimes() || f.strength > tuning.SureChange:
		return true
	}
	return p.holdsUnderLoad(f, within, isSwing || f.isTimed() && (f.strength < tuning.WeakChange || p.isAbsence(f.Variable, brief)))
}

// isTimed reports whether a probe hangs on which of two things comes first, as the
// order of activities and the choice of a resource do. Whether an activity occurs seldom does.
func (p *probe) isTimed() bool { return p.Family.Queues == features.Swayed && p.Kind != features.Mark }

// isGone reports whether a finding is of a share that is all but absent on one side.
func (f finding) isGone(one, other segment.Span) bool {
	a, b := f.fit.Over(one).Mean(), f.fit.Over(other).Mean()
	return f.scale == nil && min(a, b) < tuning.RareSegment*max(a, b)
}

// holdsWhenStaffed reports whether a finding still shows in the cases that met no absence.
// A state that outlasts any absence holds too if a share is all but gone in it, or if the
// series was calm through all the absences.
func (s *scanner) holdsWhenStaffed(f finding, brief, rest segment.Span) bool {
	isCalm := 2*f.fit.Inflation < tuning.Wandering && len(f.fit.Changes()) == 1 &&
		(f.scale != nil && f.strength > tuning.QueueMargin || f.strength > tuning.WeakChange)
	if (f.isGone(brief, rest) || isCalm) && !s.isAbsence(f.Variable, brief) {
		return true
	}
	lags := f.Lags
	if f.Parts != nil {
		lags = f.Parts[0].Lags
	}
	away := s.period.Unstaffed(f.Subject.Activities, lags)
	if away == nil {
		return true
	}
	staffed := f.fit.Without(away)
	kept := (staffed.Over(brief).Mean() - staffed.Over(rest).Mean()) / (f.fit.Over(brief).Mean() - f.fit.Over(rest).Mean())
	return kept > tuning.Blur && f.fit.Strength(staffed.Gain(f.Span, f.within)) >= tuning.LesserCause
}

// amongPeers returns a finding's threshold with the usual dependence of the series
// that are like its own but for the person. People come and go in spells, and one's
// few may all have been fitted as changes.
func (s *scanner) amongPeers(f finding) segment.Threshold {
	const most = 15
	thresholds, changes := []segment.Threshold{f.fit.Threshold}, f.fit.Changes()
	for _, v := range s.variables {
		peer := s.subjects[v]
		if len(thresholds) < most && peer != nil && peer.judged.Length() > 0 && v != f.Variable && v.Set == f.Set && (v.Kind != features.Label || v.Feature == f.Feature) {
			series := peer.allSeries(peer.grid(4))[f.score]
			thresholds = append(thresholds, f.test.Threshold(s.period.Calendar(series, nil, v.Cycle).Remove(series), changes...))
		}
	}
	slices.SortFunc(thresholds, func(a, b segment.Threshold) int { return cmp.Compare(a.Inflation, b.Inflation) })
	usual := thresholds[len(thresholds)*5/6]
	usual.Freedom *= float64(len(thresholds)) // all have their part in it
	return usual
}

// holdsUnderLoad reports whether a finding stays between cases that met equally
// long queues.
func (p *perspective) holdsUnderLoad(f finding, within segment.Span, doubt bool) bool {
	changes := f.fit.Changes()
	for _, other := range p.findings {
		changes = append(changes, other.Span)
	}
	spared := p.load().Spares(f.loadSeries(adjust.LoadGrid(p.period.Cases)), f.Span, within, changes, doubt)
	return f.fit.Strength(spared*f.fit.Gain(f.Span, within)) >= 0.9
}

// loadSeries returns a probe's series in a grid that may be wider than its cases.
func (p *probe) loadSeries(g segment.Grid) *segment.Series { return p.series(g).Only(p.judged) }

// findLoad reads the queues from the delays that seem to change, which all do that swing.
func (s *scanner) findLoad() adjust.Load {
	var delays []*segment.Series
	all := 0
	for _, v := range s.variables {
		if v.Family.Queues == features.IsQueue {
			all++
		}
	}
	for _, p := range s.suspects {
		if p.Family.Queues == features.IsQueue && p.score == adjust.Rank {
			delays = append(delays, p.loadSeries(adjust.LoadGrid(s.period.Cases)))
		}
	}
	return adjust.NewLoad(delays, all)
}
