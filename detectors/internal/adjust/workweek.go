package adjust

import (
	"slices"
	"time"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// The cycles that every organisation has.
const (
	Day  = day
	Week = 7 * day
)

// A Workweek learns the wall clock of a live process, whether that keeps hours,
// and for how long its people are away. The zero value has seen nothing.
type Workweek struct {
	first, now eventlog.Time
	today      eventlog.Time
	// rules are UTC, and then each of summerRules.
	rules [4]struct {
		origin, summer eventlog.Time
		counts         [48]float64
		pairs          float64
	}
	rule int
	// The events, and the whole days that have passed, by weekday.
	events, days [7]float64
	lastWorked   []eventlog.Time // by resource
	absence      eventlog.Time
}

// Add notes an event, and who did it or NoName.
func (w *Workweek) Add(t eventlog.Time, resource int32) {
	if w.now = max(t, 0); w.now/day != w.today || w.first == 0 {
		w.beginDay()
	}
	w.events[w.today%7]++
	if w.rules[1].summer|w.rules[2].summer|w.rules[3].summer != 0 || int(w.events[w.today%7])%4 == 0 {
		for i := range w.rules {
			r := &w.rules[i]
			count := &r.counts[(w.now+day+r.summer)%day/(hour/2)]
			r.pairs, *count = r.pairs+*count, *count+1
		}
	}
	if resource != eventlog.NoName {
		if more := int(resource) + 1 - len(w.lastWorked); more > 0 {
			w.lastWorked = append(w.lastWorked, make([]eventlog.Time, more)...)
		}
		if last := w.lastWorked[resource]; last != 0 {
			w.absence = max(w.absence, w.now-last)
		}
		w.lastWorked[resource] = w.now
	}
}

// beginDay takes the rule of daylight saving under which the times of day are
// clearly most concentrated. The clock of the first day stays as it is.
func (w *Workweek) beginDay() {
	for d := max(w.today, w.now/day-7); d < w.now/day && w.first != 0; d++ {
		w.days[d%7] += min(float64((d+1)*day-w.first)/float64(day), 1)
	}
	w.today = w.now / day
	for i, name := range summerRules {
		r, summer := &w.rules[i+1], eventlog.Time(0)
		if (w.today*day + 12*hour).UTC().In(zones()[name]).IsDST() {
			summer = hour
		}
		if w.first == 0 {
			r.origin = summer
		}
		if r.summer = summer - r.origin; r.pairs > w.rules[w.rule].pairs*(1+1e-3) {
			w.rule = i + 1
		}
	}
	if w.first == 0 {
		w.first = max(w.now, 1)
	} else if w.rules[0].pairs > w.rules[w.rule].pairs {
		w.rule = 0
	}
}

// Local returns a recent time as it would be with no daylight saving.
func (w *Workweek) Local(t eventlog.Time) eventlog.Time { return t + w.rules[w.rule].summer }

// KeepsHours reports whether a quarter of the day, or a weekday, has been seen to
// have less than half its share of the work.
func (w *Workweek) KeepsHours() bool {
	// Only whole days give each hour its turn.
	age := max(w.now-w.first, 1)
	whole := float64(age-age%day) / float64(age)
	counts, all := w.rules[w.rule].counts[:], 0.0
	for _, count := range counts {
		all += count
	}
	for from := range counts {
		quarter := 0.0
		for i := range len(counts) / 4 {
			quarter += counts[(from+i)%len(counts)]
		}
		if quarter < whole*all/8 {
			return true
		}
	}
	var rates []float64
	for d, days := range w.days {
		if days >= 1 {
			rates = append(rates, w.events[d]/days)
		}
	}
	slices.Sort(rates)
	return len(rates) > 2 && rates[0] < rates[len(rates)/2]/2
}

// Spell returns how long a burst, a backlog or a holiday may last. Where the
// process keeps hours that is a week, as a weekend may be still to come.
func (w *Workweek) Spell() eventlog.Time {
	if w.KeepsHours() {
		return tuning.SpellDays * day
	}
	return min(tuning.SpellDays*day, eventlog.Time(2*tuning.SpellShare*float64(w.now-w.first)))
}

// Absence returns how long a person may be away. Two leaves may run together.
func (w *Workweek) Absence() eventlog.Time {
	usual := w.Spell()
	if w.KeepsHours() {
		usual = tuning.LeaveDays * day
	}
	return max(usual, 2*min(w.absence, tuning.LeaveDays*day))
}

// A Habit is what the calendar adds to a live series. The zero value adds nothing.
type Habit struct {
	Pattern
	// The latest moment that was asked for, and the answer.
	hour eventlog.Time
	adds float64
}

// LearnHabit finds the pattern in some scores, as [Period.Calendar] does. Their
// times are by the wall clock, in any order.
func LearnHabit(times []eventlog.Time, scores []float64) *Habit {
	const mostHours = 4 * 366 * 24
	last := int(max(slices.Max(times), 0) / hour)
	first := max(int(slices.Min(times)/hour), last-mostHours, 0)
	places := make([]int32, last-first+1) // by hour: that of its cell, plus 1
	for _, t := range times {
		places[max(int(t/hour)-first, 0)] = 1
	}
	var moments []moment
	for h, used := range places {
		if used == 0 {
			continue
		}
		m := moment{hour: first + h}
		if n := len(moments); n > 0 && moments[n-1].hour/24 == m.hour/24 {
			m.day = moments[n-1].day
		} else {
			m.day = dayOf(eventlog.Time(m.hour) * hour)
		}
		moments = append(moments, m)
		places[h] = int32(len(moments))
	}
	cells := make([]segment.Tally, len(moments))
	for i, t := range times {
		cell := &cells[places[max(int(t/hour)-first, 0)]-1]
		cell.N, cell.Sum = cell.N+1, cell.Sum+scores[i]
	}
	return &Habit{Pattern: Pattern{effects: effectsIn(cells, moments, 0)}, hour: -1}
}

func dayOf(t eventlog.Time) *calendarDay {
	year, month, d := t.UTC().Date()
	return &calendarDay{month: int(month) - 1, day: d - 1, daysLeft: time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day() - d}
}

// At returns what it adds at a time of the wall clock.
func (h *Habit) At(t eventlog.Time) float64 {
	if t = max(t, 0); t/hour != h.hour && !h.IsEmpty() {
		h.hour, h.adds = t/hour, 0
		m := moment{hour: int(h.hour)}
		for _, e := range h.effects {
			if m.day == nil && e.period > 28*24 {
				m.day = dayOf(t)
			}
			h.adds += e.at(m)
		}
	}
	return h.adds
}
