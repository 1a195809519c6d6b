package adjust

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // the program is static

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// A clock is the organisation's wall clock, as far as a log in UTC shows it.
type clock struct {
	firstDay eventlog.Time
	// dates holds the days from the first on. It is empty for a log of centuries.
	dates []calendarDay
}

type calendarDay struct {
	// summer is what daylight saving adds.
	summer               eventlog.Time
	month, day, daysLeft int
}

// mostDays is the limit on those for which a calendar is kept.
const mostDays = 300 * 366

// Local returns a time as it would be with no daylight saving to move the
// working hours.
func (k *clock) Local(t eventlog.Time) eventlog.Time {
	if d := uint64(t/day - k.firstDay); d < uint64(len(k.dates)) {
		return t + k.dates[d].summer
	}
	return t
}

// summerRules stand for the three sets of dates on which most clocks change.
var summerRules = []string{"Europe/Berlin", "America/New_York", "Australia/Sydney"}

var zones = sync.OnceValue(func() map[string]*time.Location {
	zones := map[string]*time.Location{"": time.UTC}
	for _, name := range summerRules {
		zones[name], _ = time.LoadLocation(name) // the rules are built in
	}
	return zones
})

// findClock takes the rule of daylight saving, if any, that best keeps the times of day
// in the fortnights around its changes, and in as long as it takes to hold enough cases.
// Failing that, whole seasons count, as a log's dates may have been blurred; but not one
// change alone, which may be to new hours.
func (p *Period) findClock() {
	p.firstDay = p.began[0]/day - 1
	days := p.end/day - p.firstDay + 2
	if days > mostDays || p.firstDay < -1 {
		return
	}
	p.dates = make([]calendarDay, days)
	for i := range p.dates {
		t := p.noon(i)
		p.dates[i] = calendarDay{month: int(t.Month()) - 1, day: t.Day() - 1, daysLeft: t.AddDate(0, 1, -t.Day()).Day() - t.Day()}
	}
	var times []eventlog.Time
	for e := 0; e < p.log.Events(); e += 1 + p.log.Events()/(1<<14) {
		if t := max(p.log.Start[e], p.log.Complete[e]); t >= p.began[0] && t <= p.end {
			times = append(times, t)
		}
	}
	const fortnight, season = 14, 120
	enough := min(max(2*tuning.Swing*int(days)/len(p.began), fortnight), season)
	p.follow(cmp.Or(p.bestRule(times, 0, fortnight, enough), p.bestRule(times, 1, season)))
	var busy [7 * 24]int
	for _, t := range times {
		busy[p.Local(t)/hour%eventlog.Time(len(busy))]++
	}
	slices.Sort(busy[:])
	p.closes = sample.Quantile(busy[:], 0.25)*3 < sample.Quantile(busy[:], 0.9)
}

func (k *clock) noon(i int) time.Time { return ((k.firstDay+eventlog.Time(i))*day + 12*hour).UTC() }

// follow sets the clock by a zone's daylight saving. The empty name is UTC.
func (k *clock) follow(name string) {
	zone := zones()[name]
	for i := range k.dates {
		if k.dates[i].summer = 0; k.noon(i).In(zone).IsDST() {
			k.dates[i].summer = hour
		}
	}
}

// bestRule returns the rule with the most continuity, if it has any within each number
// of days, but for its best few changes.
func (k *clock) bestRule(times []eventlog.Time, butFor int, within ...int) (best string) {
	most, within := 0.0, slices.Compact(within)
	for _, rule := range summerRules {
		k.follow(rule)
		gain := math.Inf(1)
		for _, days := range within {
			gains := slices.Sorted(k.continuity(times, days))
			gain = min(gain, floats.Sum(gains[:max(len(gains)-butFor, 0)]))
		}
		if gain > most {
			best, most = rule, gain
		}
	}
	return best
}

// continuity counts the pairs of times, within some days before and after a change of the
// clock, that fall in the same half hour of the day. For each change it yields how many
// more do by the clock than in UTC, less a margin for chance.
func (k *clock) continuity(times []eventlog.Time, days int) iter.Seq[float64] {
	return func(yield func(float64) bool) {
		for d := 1; d < len(k.dates); d++ {
			moved := int((k.dates[d].summer - k.dates[d-1].summer) / (hour / 2))
			if moved == 0 {
				continue
			}
			var before, after [48]float64
			for _, t := range times {
				if since := int(t/day-k.firstDay) - d; -days <= since && since < 0 {
					before[max(t, 0)%day/(hour/2)]++
				} else if 0 <= since && since < days {
					after[max(t, 0)%day/(hour/2)]++
				}
			}
			gain := 0.0
			for i, count := range after {
				gain += count * (before[(i+moved+len(before))%len(before)] - before[i]*(1+1e-3))
			}
			if !yield(gain) {
				return
			}
		}
	}
}
