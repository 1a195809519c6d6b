package adjust

import (
	"cmp"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// An absence is the days [from, to) on which a person was away, counted from the clock's first.
type absence struct {
	resource int32
	from, to int
}

func (a absence) days() int { return a.to - a.from }

// IsAbsence reports whether anyone's common absence, or any spell of days, could
// account for some cases.
func (p *Period) IsAbsence(r segment.Span) bool {
	return p.IsDays(r) || p.HasTimes() && p.lasts(r) < p.longestAbsence
}

// IsAbsenceOf is IsAbsence for the mainstays of some activities, and for one more person
// unless that is NoName. One of them must have been away for a good part of the time, unless
// that is under a week.
func (p *Period) IsAbsenceOf(activities []string, person int32, r segment.Span) bool {
	if may := p.IsAbsence(r); !may || p.absences == nil {
		return may
	}
	longest := Week
	for resource, isMainstay := range p.areMainstays(activities) {
		if isMainstay || resource == int(person) {
			longest = max(longest, tuning.AbsenceMargin*p.longestAway[resource])
		}
	}
	return p.lasts(r) < longest
}

// commonAbsences is how many make their length a habit.
const commonAbsences = 3

// findAbsences finds when people were away and came back, if that is common. Once no more
// cases begin, work dwindles for everyone.
func (p *Period) findAbsences() {
	days := min(len(p.dates), int(p.began[len(p.began)-1]/day-p.firstDay)+2)
	if days*p.log.Resources.Len() > 1<<26 {
		return
	}
	worked, anyone := make([]bool, days*p.log.Resources.Len()), make([]bool, days)
	for e, r := range p.log.Resource {
		if d := uint64(p.log.Complete[e]/day - p.firstDay); r != eventlog.NoName && d < uint64(days) {
			worked[int(r)*days+int(d)], anyone[d] = true, true
		}
	}
	p.longestAway = make([]eventlog.Time, p.log.Resources.Len())
	for r := range p.longestAway {
		for _, a := range absencesOf(int32(r), worked[r*days:][:days], anyone) {
			p.absences, p.longestAway[r] = append(p.absences, a), max(p.longestAway[r], eventlog.Time(a.days())*day)
		}
	}
	// Only those that the log shows whole tell how long they last.
	all := slices.DeleteFunc(slices.Clone(p.absences), func(a absence) bool { return a.from == 0 || a.to == days })
	if len(all) < commonAbsences {
		p.absences = nil
		return
	}
	slices.SortStableFunc(all, func(a, b absence) int { return cmp.Compare(a.days(), b.days()) })
	usual, long := sample.Quantile(all, 0.5).days(), all[min(len(all)*9/10, len(all)-commonAbsences)].days()
	longest := max(tuning.AbsenceMargin*usual, 2*long)
	p.absences = slices.DeleteFunc(p.absences, func(a absence) bool { return a.days() >= longest })
	p.longestAbsence = eventlog.Time(longest) * day
	p.note(drift.StaffingNote, "People are often away, as a rule for %s; such an absence is no change.", count(usual, "day"))
}

// absencesOf returns a person's pauses in which they would else have worked on many days.
func absencesOf(resource int32, worked, anyone []bool) (all []absence) {
	var missed []int // in each pause, the days on which others worked
	active, idle, pause, from := 0, 0, 0, 0
	for d := range len(worked) + 1 {
		if d < len(worked) && !worked[d] {
			pause += b2i(anyone[d])
			continue
		}
		if pause > 0 {
			all, missed = append(all, absence{resource, from, d}), append(missed, pause)
			idle += pause * b2i(from > 0 && d < len(worked))
		}
		active, from, pause = active+1, d+1, 0
	}
	kept := all[:0]
	for i, a := range all {
		if missed[i]*active >= commonAbsences*max(active+idle-missed[i], active) {
			kept = append(kept, a)
		}
	}
	return kept
}

// Unstaffed returns the ranges of cases that may have met a common absence of someone who
// does a good part of one of some activities, or the backlog after it. No activities
// stand for all. lags is a sample of the seconds into a case at which they would.
func (p *Period) Unstaffed(activities []string, lags []float32) (ranges []segment.Span) {
	if p.absences == nil {
		return nil
	}
	missed := p.areMainstays(activities)
	sorted := sample.Sorted(append(slices.Clone(lags), 0))
	early, late := eventlog.Time(sample.Quantile(sorted, 0.1))*second, eventlog.Time(sample.Quantile(sorted, 0.9))*second
	for _, a := range p.absences {
		if from, to := (p.firstDay+eventlog.Time(a.from))*day, (p.firstDay+eventlog.Time(a.to))*day; missed[a.resource] {
			ranges = append(ranges, segment.Span{Start: p.Position(from - late), End: p.Position(to + (to-from)/2 - early)})
		}
	}
	return ranges
}

// areMainstays reports it of each resource, for some activities or, with none, for any.
func (p *Period) areMainstays(activities []string) []bool {
	are := make([]bool, p.log.Resources.Len())
	for name, resources := range p.mainstays() {
		for _, r := range resources {
			are[r] = are[r] || activities == nil || slices.Contains(activities, name)
		}
	}
	return are
}

// findMainstays returns, by activity, the resources that do a good part of it.
func (p *Period) findMainstays() map[string][]int32 {
	tasks, totals := map[[2]int32]float64{}, make([]float64, p.log.Activities.Len())
	for c := range p.sampled(p.Cases) {
		for e, end := p.log.Span(c); e < end; e++ {
			tasks[[2]int32{p.log.Activity[e], p.log.Resource[e]}]++
			totals[p.log.Activity[e]]++
		}
	}
	mainstays := map[string][]int32{}
	for pair, count := range tasks {
		if name := p.log.Activities.Name(pair[0]); pair[1] != eventlog.NoName && count > tuning.RareSegment/2*totals[pair[0]] {
			mainstays[name] = append(mainstays[name], pair[1])
		}
	}
	return mainstays
}
