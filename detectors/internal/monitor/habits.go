package monitor

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A habit makes a process unlike itself for a while, with no change in its rules. No
// later part of the log is there to show that such a state has passed, so a finding is
// held for as long as a habit could account for it.
type habit struct {
	name     string
	explains func(*finding) bool
}

// habits are all that are allowed for, the cheapest to rule out first. Each has a log in
// the tests that raises a false alarm without it.
var habits = []habit{
	{"lag", (*finding).mayBeLag},
	{"spell", (*finding).mayBeSpell},
	{"week", (*finding).mayBeWeek},
	{"season", (*finding).mayBeSeason},
	{"cluster", (*finding).mayBeCluster},
	{"blip", (*finding).mayBeBlip},
	{"bookkeeping", (*finding).isBookkeeping},
	{"swing", (*finding).mayBeSwing},
	{"load", (*finding).mayBeLoad},
	{"batch", (*finding).mayBeBatch},
}

func (f *finding) mayBeHabit() bool {
	return slices.ContainsFunc(habits, func(h habit) bool { return h.explains(f) })
}

// The calendar, in whole weeks.
const weekend, month, year = 5 * adjust.Day / 2, 5 * adjust.Week, 52 * adjust.Week

// repeats is how often a cycle or a state must have had time to come for it to be learnt.
const repeats = 3

// learnt is the cases in which the habits of a queue or a staff show.
const learnt = repeats * tuning.Lasting

// mayBeLag reports whether the old state was briefer than its observations can take.
// It may then only have lacked the slow ones, as between two batches.
func (f *finding) mayBeLag() bool {
	return !f.followed(longest(f.history, adjust.Rare, func(o *observation) float32 { return o.lead }), 0)
}

// mayBeSpell reports whether either state is no longer than a burst, a holiday or a
// leave, in a series that follows those.
func (f *finding) mayBeSpell() bool {
	if f.family.Spells == features.NoSpells {
		return false
	}
	spell := f.m.spell(f.family)
	f.notBefore.time = min(f.notBefore.time, f.changed()+spell)
	return !f.outlasts(spell)
}

// mayBeWeek reports whether the new state may be a part of the day or week that has yet
// to repeat. That is no longer than the process had run, or than a weekend. Where the
// process keeps hours it may be all the working days, and the first weekend that a task
// spans is as blatant as any change.
func (f *finding) mayBeWeek() bool {
	age, part := f.changed()-f.m.cases.Opened, weekend
	if !f.m.cases.Timed || age > repeats*adjust.Week || f.differsFromLast(adjust.Week) {
		return false
	}
	keepsHours := f.m.week.KeepsHours()
	if keepsHours {
		part = adjust.Week
	}
	return (!f.isBlatant() || keepsHours && f.isNumber()) && !f.holds(min(max(age, adjust.Day/2), part), 0)
}

// mayBeSeason reports whether a change in volume or in delays may be a season that has
// yet to repeat. Seasons are slow, so it is none if it shows within a month on either side.
func (f *finding) mayBeSeason() bool {
	return f.family.Perspective == drift.Time && f.family.Spells != features.NoSpells && f.changed()-f.m.cases.Opened < repeats*year &&
		f.Strength(f.cells.Gain(f.at(), f.between(f.changed()-month, f.changed()+month))) < tuning.Blur && !f.differsFromLast(year)
}

// mayBeCluster reports whether either state of an attribute may be one run of like cases,
// or one day's import.
func (f *finding) mayBeCluster() bool {
	return slices.ContainsFunc(f.tracks(), (*track).isAttribute) &&
		(!f.followed(0, tuning.Lasting) || !f.holds(min(adjust.Day, f.m.spell(f.family)), tuning.Lasting))
}

// mayBeBlip reports whether a number's new state is only a few values, such as those of
// the tasks that were left overnight.
func (f *finding) mayBeBlip() bool {
	return f.isNumber() && !f.isBlatant() && (len(f.history)-f.split < tuning.Blip || !f.holds(0, 0))
}

// mayBeSwing reports whether the new state may be one swing of a queue: its own, if it
// wanders, or one that moved with it. The first swing of all is as blatant as any change.
func (f *finding) mayBeSwing() bool {
	if f.family.Queues != features.NoQueue && f.strength < tuning.QueueMargin && (f.Wanders() || f.queuesMove()) {
		return true
	}
	return (f.strength < tuning.Blatant || f.cases() < repeats*learnt) && f.queuesMove() &&
		(!f.outlasts(f.m.week.Spell()) || !f.holds(0, 2*learnt))
}

// mayBeLoad reports whether a change fades when its observations are matched by those queues.
func (f *finding) mayBeLoad() bool { return f.Strength(f.spared()*f.gain) < tuning.Blur }

// mayBeBatch reports whether a change is only in the order in which things were seen: they
// came in a rush, or it shows in neither the order of their cases nor that in which they
// were decided. It places the finding.
func (f *finding) mayBeBatch() bool {
	usual := float64(f.changed()-f.history[0].now) / float64(f.split) * float64(len(f.history)-f.split)
	return float64(f.m.cases.Now-f.changed()) < usual/tuning.FewestBatches || f.Strength(f.place()) < tuning.Blur
}

// isBlatant reports whether a finding is more than the time of day or week would do. So
// is a route that comes or goes altogether, after a whole day of the other.
func (f *finding) isBlatant() bool {
	before, after := f.mean(0, f.split), f.mean(f.split, len(f.history))
	return f.strength >= tuning.Blatant || f.family.Perspective == drift.ControlFlow && f.isBinary() &&
		min(before, 1-before, after, 1-after) < tuning.RarestTrait && f.split >= 1/tuning.RarestTrait && f.changed()-f.history[0].now >= adjust.Day
}

// differsFromLast reports whether the new state is clearly unlike the same part of the
// cycle before, as far as that lies in the old state.
func (f *finding) differsFromLast(cycle eventlog.Time) bool {
	from, to := max(f.changed(), f.history[0].now+cycle), min(f.m.cases.Now+1, f.changed()+cycle)
	if from >= to {
		return false
	}
	last, this := f.cells.Over(f.between(from-cycle, to-cycle)), f.cells.Over(f.between(from, to))
	both := segment.NewSeries(segment.Grid{Span: segment.Span{End: 2}, Size: 1}, f.isBinary(), []segment.Tally{{}, last, this})
	return f.showsHalf(this.Mean()-last.Mean()) && both.Gain(segment.Span{Start: 1, End: 1}, both.Span) > tuning.Suspect*f.Inflation
}

// spell returns for how long a family may be unlike itself with no change.
func (m *Monitor) spell(f *family) eventlog.Time {
	switch {
	case !m.cases.Timed:
		return 0
	case f.OfClock:
		return adjust.Week
	case f.Spells == features.Absences:
		return m.week.Absence()
	}
	return m.week.Spell()
}

// outlasts reports whether the states on both sides of a change are longer than a spell,
// in time and in cases.
func (f *finding) outlasts(spell eventlog.Time) bool {
	return f.followed(spell, learnt) && f.holds(spell, tuning.Lasting) && !f.endedWithin(spell)
}

// endedWithin reports whether the new state clearly gave way to the old one again within
// some time, as when someone is back from leave.
func (f *finding) endedWithin(span eventlog.Time) bool {
	n, old := len(f.history), f.mean(0, f.split)
	after := segment.Span{Start: f.split, End: n}
	for end := f.split + f.cells.Size; end < min(firstAt(f.history, f.changed()+span), n); end += f.cells.Size {
		if !f.showsHalf(f.mean(end, n)-old) && f.cells.Gain(segment.Span{Start: end, End: end}, after) > tuning.Suspect*f.Inflation {
			return !f.isRamp
		}
	}
	return false
}

// followed reports whether the state before a change had held for some time and cases.
// If not it never will have, and the finding is void.
func (f *finding) followed(span eventlog.Time, cases int) bool {
	f.isVoid = f.changed()-f.history[0].now < span || f.cases()-f.history[0].index < cases
	return !f.isVoid
}

// holds reports whether the state after a change has held for some time and cases. Each
// half of it must show half of the change, lest a brief state count for the calm after it.
func (f *finding) holds(span eventlog.Time, cases int) bool {
	n, old := len(f.history), f.mean(0, f.split)
	middle := (f.split + n) / 2
	return f.m.cases.Now-f.changed() >= span && f.m.cases.Begun-f.cases() >= cases &&
		(f.isRamp || f.showsHalf(f.mean(f.split, middle)-old)) && f.showsHalf(f.mean(middle, n)-old)
}

// showsHalf reports whether a difference in the mean is at least half of the change.
func (f *finding) showsHalf(difference float64) bool {
	return difference/(f.mean(f.split, len(f.history))-f.mean(0, f.split)) > 0.5
}
