package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// A dayOrder says which of day and month comes first in a date like 01/02/2024.
type dayOrder string

const (
	dayFirst   dayOrder = "day-first"
	monthFirst dayOrder = "month-first"
)

// A clock reads the times of one column. Until a value shows the order of day
// and month, it reads the day first and keeps the other reading too.
type clock struct {
	flag    string // that names the column
	zone    *time.Location
	pattern string   // the user's layout, if it is more than an order
	layouts []layout // the most recently used first
	order   dayOrder // "" while it is unknown
	doubts  []doubt
	example string // the first value in doubt
}

// A layout is one way to write a time. Where day and month could be swapped,
// main has the day first and swapped has the month first.
type layout struct{ main, swapped string }

// A doubt is the month-first reading of a row's time.
type doubt struct {
	row     int32
	swapped eventlog.Time
}

func newClock(schema eventlog.Schema, flag string) *clock {
	c := &clock{flag: flag, zone: schema.Zone, pattern: schema.TimeLayout}
	switch order := dayOrder(c.pattern); {
	case order == dayFirst || order == monthFirst:
		c.order, c.pattern = order, ""
	case strings.Contains(c.pattern, "%"):
		c.layouts = []layout{{main: fromStrftime.Replace(c.pattern)}}
	case c.pattern != "":
		c.layouts = []layout{{main: fromLetters.Replace(c.pattern)}}
	}
	return c
}

var (
	fromStrftime = strings.NewReplacer("%Y", "2006", "%y", "06", "%m", "1", "%d", "2", "%b", "Jan", "%B", "January",
		"%a", "Mon", "%A", "Monday", "%H", "15", "%I", "3", "%M", "04", "%S", "05", "%f", "999999999", "%p", "PM",
		"%z", "Z0700", "%:z", "Z07:00", "%F", "2006-01-02", "%T", "15:04:05")
	fromLetters = strings.NewReplacer("yyyy", "2006", "YYYY", "2006", "yy", "06", "YY", "06", "MMMM", "January", "MMM", "Jan", "MM", "1", "M", "1",
		"dd", "2", "DD", "2", "d", "2", "hh", "3", "h", "3", "a", "PM",
		"HH", "15", "H", "15", "mm", "04", "ss", "05", "SSS", "999", "XXX", "Z07:00", "'", "")
)

var usualLayouts = sync.OnceValue(func() []layout {
	dates := []layout{}
	for _, date := range []string{"2006-1-2", "2006/1/2", "2006.1.2", "20060102", "2 Jan 2006", "2 January 2006",
		"2-Jan-2006", "2-Jan-06", "Jan 2, 2006", "January 2, 2006", "Jan 2 2006", "Mon, 2 Jan 2006"} {
		dates = append(dates, layout{main: date})
	}
	// 24-01-15 is not among these, as its year could as well come first.
	dates = append(dates, layout{"2/1/2006", "1/2/2006"}, layout{"2/1/06", "1/2/06"},
		layout{"2.1.2006", "1.2.2006"}, layout{"2.1.06", "1.2.06"}, layout{"2-1-2006", "1-2-2006"})
	var all []layout
	for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
		for _, hour := range []string{" 15:04:05", " 15:04", "T15:04:05", "T15:04", "T150405", ":15.04",
			" 3:04:05 PM", " 3:04 PM", " 3:04PM", ", 15:04:05", ", 15:04", ", 3:04:05 PM", ", 3:04 PM", ""} {
			for _, date := range dates {
				if date.main += hour + zone; date.swapped != "" {
					date.swapped += hour + zone
				}
				if hour != "" || zone == "" {
					all = append(all, date)
				}
			}
		}
	}
	return all
})

// spelling brings a time to the form that package time knows.
var spelling = strings.NewReplacer(" UTC", "Z", " GMT", "Z", "\u00a0", " ", "\u202f", " ")

// read returns the time in text, which belongs to the given row.
func (c *clock) read(text string, row int32) (eventlog.Time, error) {
	if text == "" {
		return eventlog.NoTime, nil
	}
	if c.pattern == "" {
		if t, ok := parseISO(text, c.zone); ok {
			return t, nil
		}
	}
	if text = strings.TrimSpace(text); IsMissing(text) {
		return eventlog.NoTime, nil
	}
	if t, ok := c.parse(text, row); ok {
		return t, nil
	}
	if c.pattern != "" || c.order != "" {
		return 0, fmt.Errorf("the time %.60q does not fit the layout %q; correct it, or change --time-layout", text, cmp.Or(c.pattern, string(c.order)))
	}
	return 0, fmt.Errorf(`cannot read the time %.60q; give its layout, as in --time-layout "%%d/%%m/%%Y %%H:%%M" or --time-layout unix, or name another column with %s`, text, c.flag)
}

// fits reports whether text is a time, in either order of day and month.
func (c *clock) fits(text string) bool {
	c.order = ""
	t, err := c.read(text, 0)
	return err == nil && t != eventlog.NoTime
}

func (c *clock) parse(text string, row int32) (eventlog.Time, bool) {
	switch c.pattern {
	case "unix":
		return parseUnix(text, second)
	case "unix-ms":
		return parseUnix(text, second/1000)
	case "":
		if c.layouts == nil {
			c.layouts = slices.Clone(usualLayouts())
		}
		if t, ok := c.parseAs(c.layouts[0], text, row); ok {
			return t, true
		}
		text = spelling.Replace(strings.ToUpper(text))
	}
	for i, l := range c.layouts {
		if t, ok := c.parseAs(l, text, row); ok {
			copy(c.layouts[1:i+1], c.layouts[:i])
			c.layouts[0] = l
			return t, true
		}
	}
	return parseISO(text, c.zone)
}

func (c *clock) parseAs(l layout, text string, row int32) (eventlog.Time, bool) {
	parse := func(layout string) (eventlog.Time, bool) {
		t, err := time.ParseInLocation(layout, text, cmp.Or(c.zone, time.UTC))
		return eventlog.Time(t.UnixMicro()), err == nil
	}
	switch {
	case l.swapped == "" || c.order == dayFirst:
		return parse(l.main)
	case c.order == monthFirst:
		return parse(l.swapped)
	}
	t, fits := parse(l.main)
	swapped, fitsSwapped := parse(l.swapped)
	switch {
	case fitsSwapped && !fits:
		c.order = monthFirst
		return swapped, true
	case fits && !fitsSwapped:
		c.order = dayFirst
	case fits && t != swapped:
		if c.doubts = append(c.doubts, doubt{row, swapped}); c.example == "" {
			c.example = strings.Clone(text)
		}
	}
	return t, fits
}

func parseUnix(text string, unit float64) (eventlog.Time, bool) {
	const latest = 1e10 * second // the year 2286: a larger number is in another unit
	value, err := strconv.ParseFloat(text, 64)
	return eventlog.Time(math.Round(value * unit)), err == nil && math.Abs(value*unit) < latest
}

// settleDayOrder corrects the times that were read before their column's order
// was known. A column that never shows its order follows the other.
func (b *Builder) settleDayOrder() error {
	settle := func(c *clock, times *paged[eventlog.Time], other *clock) error {
		order := cmp.Or(c.order, other.order)
		if order == "" && len(c.doubts) > 0 {
			return fmt.Errorf("dates such as %q could have the day or the month first; add --time-layout %s or --time-layout %s", c.example, dayFirst, monthFirst)
		}
		if order == monthFirst {
			for _, d := range c.doubts {
				times.set(d.row, d.swapped)
			}
		}
		return nil
	}
	if order := cmp.Or(b.endClock.order, b.startClock.order); order != "" {
		b.Notef("dates are %s", order)
	}
	return cmp.Or(settle(b.endClock, &b.end, b.startClock), settle(b.startClock, &b.start, b.endClock))
}
