package adjust

import (
	"slices"
	"sync"
	"time"
	_ "time/tzdata" // the program is static

	"github.com/driftbench/driftbench/detectors/internal/sample"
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

// findClock takes the rule of daylight saving, if any, that best keeps the times of
// day across its own changes. Times far from those say nothing, as hours may change too.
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
	best, most := "", 0.0
	for _, rule := range summerRules {
		p.follow(rule)
		if c := p.continuity(times); c > most {
			best, most = rule, c
		}
	}
	p.follow(best)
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

// continuity counts the pairs of times, in the fortnights before and after each change of
// the clock, that fall in the same half hour of the day. It returns how many more do by
// the clock than in UTC, less what chance gives.
func (k *clock) continuity(times []eventlog.Time) (more float64) {
	const fortnight = 14
	var byClock, inUTC float64
	for d := 1; d < len(k.dates); d++ {
		if k.dates[d].summer == k.dates[d-1].summer {
			continue
		}
		var before, after [48]float64
		for _, t := range times {
			if since := int(t/day-k.firstDay) - d; -fortnight <= since && since < 0 {
				before[max(t, 0)%day/(hour/2)]++
			} else if 0 <= since && since < fortnight {
				after[max(t, 0)%day/(hour/2)]++
			}
		}
		moved := int((k.dates[d].summer - k.dates[d-1].summer) / (hour / 2))
		for i, count := range after {
			byClock, inUTC = byClock+count*before[(i+moved+len(before))%len(before)], inUTC+count*before[i]
		}
	}
	return byClock - inUTC*(1+1e-3)
}
