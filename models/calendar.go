package models

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Lengths in milliseconds, the unit of simulated time.
const (
	day  = int64(24 * time.Hour / time.Millisecond)
	week = 7 * day
	// epochWeekday is how far into its week, from Monday, 1970-01-01 falls.
	epochWeekday = 3 * day
)

// A Calendar is a weekly timetable in UTC. It cannot be changed, and its zero
// value is always open. Its methods count in milliseconds since 1970.
type Calendar struct {
	open   []span // sorted and apart, from Monday 00:00
	weekly int64  // their total length
}

type span struct{ from, to int64 }

// Hours is a daily opening on the days from First to Last, which may wrap
// around the week. Hours that close no later than they open run past midnight.
type Hours struct {
	First, Last time.Weekday
	// Opens and Closes count from midnight, up to 24 hours.
	Opens, Closes time.Duration
}

// NewCalendar returns the calendar that is open during any of the given hours,
// or always if there are none.
func NewCalendar(hours ...Hours) Calendar {
	var spans []span
	for _, h := range hours {
		spans = append(spans, h.spans()...)
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	var c Calendar
	for _, s := range spans {
		if last := len(c.open) - 1; last >= 0 && s.from <= c.open[last].to {
			c.open[last].to = max(c.open[last].to, s.to)
		} else if s.from < s.to {
			c.open = append(c.open, s)
		}
	}
	for _, s := range c.open {
		c.weekly += s.to - s.from
	}
	if c.weekly == week {
		return Calendar{}
	}
	return c
}

func (h Hours) spans() []span {
	opens, closes := h.Opens.Milliseconds(), h.Closes.Milliseconds()
	if closes <= opens {
		closes += day
	}
	var spans []span
	for i := range int64(h.Last-h.First+7)%7 + 1 {
		midnight := (int64(h.First-time.Monday) + 7 + i) % 7 * day
		spans = append(spans, span{midnight + opens, min(midnight+closes, week)})
		if midnight+closes > week {
			spans = append(spans, span{0, midnight + closes - week})
		}
	}
	return spans
}

// String lists the open stretches, such as "Mon 09:00-17:00, Tue 09:00-17:00".
func (c Calendar) String() string {
	var parts []string
	for _, s := range c.open {
		from, to := time.UnixMilli(s.from-epochWeekday).UTC(), time.UnixMilli(s.to-epochWeekday).UTC()
		layout := "-15:04"
		if s.to-s.from >= day {
			layout = "-Mon 15:04"
		}
		parts = append(parts, from.Format("Mon 15:04")+to.Format(layout))
	}
	return cmp.Or(strings.Join(parts, ", "), "always")
}

// AlwaysOpen reports whether the calendar never closes.
func (c Calendar) AlwaysOpen() bool { return c.open == nil }

// OpenShare returns the part of the week for which the calendar is open.
func (c Calendar) OpenShare() float64 {
	if c.AlwaysOpen() {
		return 1
	}
	return float64(c.weekly) / float64(week)
}

// Next returns the first open moment at or after t.
func (c Calendar) Next(t int64) int64 {
	if c.AlwaysOpen() {
		return t
	}
	return c.Add(t, 1) - 1
}

// Add returns the moment at which the calendar has been open for the given
// length since t. A length of 0 gives t.
func (c Calendar) Add(t, length int64) int64 {
	if c.AlwaysOpen() || length == 0 {
		return t + length
	}
	offset := ((t+epochWeekday)%week + week) % week
	for _, s := range c.open { // count from the start of this week instead
		length += max(min(s.to, offset)-s.from, 0)
	}
	weeks := (length - 1) / c.weekly
	length -= weeks * c.weekly
	i := 0
	for ; length > c.open[i].to-c.open[i].from; i++ {
		length -= c.open[i].to - c.open[i].from
	}
	return t - offset + weeks*week + c.open[i].from + length
}

var (
	daysAndTimes = regexp.MustCompile(`^(\pL+)(?:\s*[-–]\s*(\pL+))?(?:\s+([\d:]+)\s*[-–]\s*([\d:]+))?$`)
	clockTime    = regexp.MustCompile(`^(\d\d?)(?::([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)?)?(?:Z|[-+]\d\d:?\d\d)?$`)
)

// ParseHours reads opening hours such as "Mon-Fri 09:00-17:00", "Sat 9-12" or,
// for whole days, "Mon-Sun".
func ParseHours(text string) (Hours, error) {
	match := daysAndTimes.FindStringSubmatch(plainSpaces(text))
	if match == nil {
		return Hours{}, fmt.Errorf("%q is not a set of days and hours; write such as Mon-Fri 09:00-17:00", text)
	}
	return NewHours(match[1], cmp.Or(match[2], match[1]), cmp.Or(match[3], "0"), cmp.Or(match[4], "24"))
}

// NewHours reads English names of days and times of day. A zone after a time
// is left out, and 23:59 closes at midnight, as other tools mean it to.
func NewHours(first, last, opens, closes string) (Hours, error) {
	var h Hours
	var errs [4]error
	h.First, errs[0] = parseWeekday(first)
	h.Last, errs[1] = parseWeekday(last)
	h.Opens, errs[2] = parseClock(opens)
	h.Closes, errs[3] = parseClock(closes)
	if h.Closes >= 24*time.Hour-time.Minute {
		h.Closes = 24 * time.Hour
	}
	h.Opens %= 24 * time.Hour
	return h, cmp.Or(errs[:]...)
}

func parseWeekday(name string) (time.Weekday, error) {
	for d := time.Sunday; d <= time.Saturday; d++ {
		if len(name) >= 2 && strings.HasPrefix(strings.ToLower(d.String()), strings.ToLower(name)) {
			return d, nil
		}
	}
	return 0, fmt.Errorf("%q is not a day; use Mon, Tue, Wed, Thu, Fri, Sat or Sun", name)
}

func parseClock(text string) (time.Duration, error) {
	match := clockTime.FindStringSubmatch(text)
	var clock time.Duration
	for i := 1; i < len(match); i++ {
		n, _ := strconv.Atoi(match[i]) // an absent part counts 0
		clock = 60*clock + time.Duration(n)*time.Second
	}
	if match == nil || clock > 24*time.Hour {
		return 0, fmt.Errorf("%q is not a time of day; write from 00:00 to 24:00", text)
	}
	return clock, nil
}
