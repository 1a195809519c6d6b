package scan

import (
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/segment"
)

// fit finds the changes in a probe. What sums up other features has no slope of its own.
func (s *scanner) fit(p *probe) *segment.Fit {
	if p.own != nil {
		return p.own
	}
	p.pattern, p.test.MaySlope = nil, p.scale != nil && p.score == adjust.Mean && !p.Summary
	fit, pattern := s.fitBesideCalendar(p.test, p.series(p.grid(1)), p.Cycle)
	if p.pattern = &pattern; p.score == adjust.Rank {
		p.test.AtLeast = fit.Threshold // what makes the level wander moves the spread and the tail too
	}
	p.own = &fit
	return p.own
}

// fitBesideCalendar finds a series' pattern, and its changes beside that. A sawtooth and
// a cycle may pass for each other, so the account with the lower cost is taken. Changes distort
// a pattern too, so it is taken again from what they leave.
func (s *scanner) fitBesideCalendar(test segment.Test, series *segment.Series, ownDays int) (segment.Fit, adjust.Pattern) {
	pattern := s.period.Calendar(series, nil, ownDays)
	fit := test.Fit(pattern.Remove(series))
	if !pattern.IsEmpty() && fit.Slope == 0 && test.MaySlope {
		if plain := test.Fit(series); plain.Slope != 0 && plain.Cost() < fit.Cost()+2*pattern.Parameters() {
			return plain, adjust.Pattern{}
		}
	}
	if !pattern.IsEmpty() && len(fit.Changes()) > 0 {
		pattern = s.period.Calendar(series, fit.Levels(series), ownDays)
		fit = test.Fit(pattern.Remove(series))
	}
	return fit, pattern
}

// fitQueue fits the probes of one delay. Where its level wanders so do its other
// scores, and those are dropped.
func (s *scanner) fitQueue(probes []*probe) []*probe {
	for i, p := range probes {
		if p.score >= adjust.Spread && p.test.AtLeast.Wanders() {
			return probes[:i]
		}
		s.fit(p)
	}
	return probes
}
