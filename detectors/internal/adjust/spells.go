package adjust

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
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

// IsAbsence reports whether a common absence, or any spell of days, could
// account for some cases.
func (p *Period) IsAbsence(r segment.Span) bool {
	return p.IsDays(r) || p.HasTimes() && p.lasts(r) < tuning.AbsenceMargin*p.absence
}

// commonAbsences is how many make their length a habit.
const commonAbsences = 3

// findAbsences finds for how long people are usually away and come back.
// A pause counts if the person would else have worked on many days of it.
func (p *Period) findAbsences() {
	days := len(p.dates)
	if days*p.log.Resources.Len() > 1<<26 {
		return
	}
	worked, anyone := make([]bool, days*p.log.Resources.Len()), make([]bool, days)
	for e, r := range p.log.Resource {
		if d := uint64(p.log.Complete[e]/day - p.firstDay); r != eventlog.NoName && d < uint64(days) {
			worked[int(r)*days+int(d)], anyone[d] = true, true
		}
	}
	var absences []int
	for own := range slices.Chunk(worked, max(days, 1)) {
		var pauses [][2]int // in all days, and in those on which others worked
		active, missed, latest := 0, 0, -1
		for d, works := range own {
			if works {
				if active++; latest >= 0 {
					pauses = append(pauses, [2]int{d - latest - 1, missed})
				}
				latest, missed = d, 0
			} else if anyone[d] {
				missed++
			}
		}
		idle := 0
		for _, pause := range pauses {
			idle += pause[1]
		}
		for _, pause := range pauses {
			if pause[1]*active >= commonAbsences*(active+idle-pause[1]) {
				absences = append(absences, pause[0])
			}
		}
	}
	if slices.Sort(absences); len(absences) >= commonAbsences {
		longest := sample.Quantile(absences, 0.5)
		p.absence = eventlog.Time(longest) * day
		p.note(drift.StaffingNote, "People are often away, as a rule for %s; such an absence is no change.", count(longest, "day"))
	}
}
