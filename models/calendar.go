package models

import (
	"cmp"
	"math"
	"time"

	"github.com/driftbench/driftbench/internal/zone"
)

// A Calendar says when something is open: in weekly hours on the wall clock of a
// time zone, but not on holidays. It cannot be changed, and its zero value is
// always open. Its methods count in milliseconds since 1970.
//
// An hour that daylight saving skips is lost, and one that it repeats counts
// twice. In a calendar of set times, [Calendar.Next] finds each time once.
type Calendar struct {
	hours timetable
	// zone and holidays are nil unless given, and then the model's apply.
	zone     *zone.Table
	holidays *Holidays
}

// NewCalendar returns the calendar that is open during any of the given hours,
// or always if there are none.
func NewCalendar(hours ...Hours) Calendar {
	var spans []span
	for _, h := range hours {
		spans = append(spans, h.spans()...)
	}
	return Calendar{hours: newTimetable(spans)}
}

// In returns the calendar with a zone of its own, in place of the model's.
func (c Calendar) In(location *time.Location) Calendar {
	c.zone = zone.TableOf(location)
	return c
}

// Except returns the calendar with holidays of its own, in place of the model's.
func (c Calendar) Except(holidays *Holidays) Calendar {
	c.holidays = holidays
	return c
}

// WithHours returns the calendar with the weekly hours of other.
func (c Calendar) WithHours(other Calendar) Calendar {
	c.hours = other.hours
	return c
}

// Or returns the calendar with the zone and the holidays of other, where it has
// none of its own.
func (c Calendar) Or(other Calendar) Calendar {
	return Calendar{c.hours, cmp.Or(c.zone, other.zone), cmp.Or(c.holidays, other.holidays)}
}

// Blend returns other with the hours that lie the part t of the way from those
// of c. Times of opening and closing move in a straight line, by whole minutes.
func (c Calendar) Blend(other Calendar, t float64) Calendar {
	if t != 1 {
		other.hours = c.hours.blend(other.hours, t)
	}
	return other
}

// String lists the open stretches, such as "Mon 09:00-17:00, Tue 09:00-17:00",
// and the zone and holidays if they matter.
func (c Calendar) String() string {
	text := c.hours.String()
	if name := c.Zone().String(); name != "UTC" && !c.AlwaysOpen() {
		text += " in " + name
	}
	if c.holidays.exist() {
		text += " except " + c.holidays.String()
	}
	return text
}

// Zone returns the calendar's zone, which is UTC unless it was given.
func (c Calendar) Zone() *time.Location {
	if c.zone == nil {
		return time.UTC
	}
	return c.zone.Location
}

// Holidays returns the calendar's holidays, which are nil unless they were given.
func (c Calendar) Holidays() *Holidays { return c.holidays }

// AlwaysOpen reports whether the calendar never closes.
func (c Calendar) AlwaysOpen() bool { return c.hours.open == nil && !c.holidays.exist() }

// OpenShare returns about the part of a year for which the calendar is open.
func (c Calendar) OpenShare() float64 {
	share := 1.0
	if c.hours.open != nil {
		share = float64(c.hours.weekly) / float64(week)
	}
	if c.holidays.exist() {
		share *= 1 - c.holidays.share
	}
	return share
}

// Next returns the first open moment at or after t.
func (c Calendar) Next(t int64) int64 {
	if c.AlwaysOpen() {
		return t
	}
	if c.zone != nil && c.hours.isSetTimes() {
		return c.nextSetTime(t)
	}
	return c.Add(t, 1) - 1
}

// nextSetTime leaves it to package time where a skipped or repeated time falls.
func (c Calendar) nextSetTime(t int64) int64 {
	const longestReset = 2 * hour
	wall, _ := c.Wall(t)
	for wall -= longestReset; wall < endOfTime; {
		wall = c.hours.add(wall, 1)
		d := dateOf(wall - 1)
		at := time.Date(d.Year(), d.Month(), d.Day(), d.Hour(), d.Minute(), d.Second(), 0, c.zone.Location).UnixMilli()
		if at >= t && !c.holidays.include(wall) {
			return at
		}
	}
	return max(t, endOfTime)
}

// Add returns the moment at which the calendar has been open for the given
// length since t. A length of 0 gives t. A moment after the year 9999 is not exact.
func (c Calendar) Add(t, length int64) int64 {
	if c.AlwaysOpen() || length == 0 {
		return t + length
	}
	if c.zone == nil && c.holidays == nil {
		return c.hours.add(t, length)
	}
	for t+length < endOfTime {
		wall, until := c.Wall(t)
		open := c.openFrom(wall, until-t)
		if length <= open {
			return t + c.hours.add(wall, length) - wall
		}
		t, length = until, length-open
	}
	return t + length
}

// OpenBetween returns how long the calendar is open between two moments.
func (c Calendar) OpenBetween(from, to int64) (open int64) {
	for from < to {
		wall, until := c.Wall(from)
		open += c.openFrom(wall, min(until, to)-from)
		from = until
	}
	return open
}

// openFrom returns the open part of a length of time that ends by midnight.
func (c Calendar) openFrom(wall, length int64) int64 {
	if c.holidays.include(wall) {
		return 0
	}
	offset := intoWeek(wall)
	return c.hours.openBetween(offset, offset+length)
}

// Wall returns what the zone's clock shows at t, as the moment at which a clock
// in UTC shows that. until is when it next reaches midnight or is reset.
func (c Calendar) Wall(t int64) (wall, until int64) {
	offset, reset := int64(0), int64(math.MaxInt64)
	if c.zone != nil {
		offset, reset = c.zone.Offset(t)
	}
	return t + offset, min(t-modulo(t+offset, day)+day, reset)
}

// dateOf gives access to the date and the time of day on a wall clock.
func dateOf(wall int64) time.Time { return time.UnixMilli(wall).UTC() }

// daysLeft returns how many days of its month follow a date.
func daysLeft(date time.Time) int {
	year, month, d := date.Date()
	return time.Date(year, month+1, 0, 0, 0, 0, 0, time.UTC).Day() - d
}
