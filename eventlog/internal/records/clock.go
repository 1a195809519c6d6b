package records

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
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
	flag      string // that names the column
	zone      *time.Location
	pattern   string   // the user's layout, if it is more than an order
	layouts   []layout // the most recently used first
	order     dayOrder // "" while it is unknown
	undecided []reading
	example   string // the first undecided value
}

// A reading is the month-first time of a row whose date fits both orders.
type reading struct {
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
		if c.undecided = append(c.undecided, reading{row, swapped}); c.example == "" {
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
		if order == "" && len(c.undecided) > 0 {
			return fmt.Errorf("dates such as %q could have the day or the month first; add --time-layout %s or --time-layout %s", c.example, dayFirst, monthFirst)
		}
		if order == monthFirst {
			for _, d := range c.undecided {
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
