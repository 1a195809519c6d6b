package models

import (
	"cmp"
	"slices"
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
