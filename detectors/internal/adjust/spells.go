package adjust

import (
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// lasts returns the time from the first case of a range to the one after it.
func (p *Period) lasts(r segment.Span) eventlog.Time {
	last := len(p.began) - 1
	return p.began[min(r.End, last)] - p.began[min(r.Start, last)]
}

// IsDays reports whether some cases began within so few days that a burst, a
// backlog or a holiday could account for them.
func (p *Period) IsDays(r segment.Span) bool {
	if !p.HasTimes() {
		return false
	}
	const longWeekend = 3 * day
	longest := eventlog.Time(tuning.SpellShare * float64(p.lasts(p.Cases)))
	if r.Start > p.Cases.Start && r.End < p.Cases.End-p.Overlap {
		longest = max(longest, longWeekend)
	}
	return p.lasts(r) < min(tuning.SpellDays*day, longest)
}

// IsClosure reports whether a night, a weekend or a holiday could account for some
// cases having taken so many seconds longer.
func (p *Period) IsClosure(r segment.Span, longer float64) bool {
	const night = 6 * 3600
	return p.closes && longer > night/3 && p.lasts(r) < tuning.SpellDays*day
}

// IsWithin reports whether some cases began within too few repeats of a cycle of so
// many days to show a habit.
func (p *Period) IsWithin(r segment.Span, days int) bool {
	return days > 0 && (!p.HasTimes() || float64(p.lasts(r)) < fewestRepeats*float64(days)*float64(day))
}
