package records

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// A dayOrder says which part comes first in a date like 01/02/2024 or 01/02/03.
type dayOrder string

const (
	dayFirst   dayOrder = "day-first"
	monthFirst dayOrder = "month-first"
	yearFirst  dayOrder = "year-first"
)

// A reading is the month-first time of a row whose date fits both orders.
type reading struct {
	row     int32
	swapped eventlog.Time
}

// shortDates gathers what dates like 24/03/10 show of where their year stands.
type shortDates struct {
	yearIsLast  bool
	example     string
	first, last extent // of the outer numbers
}

type extent struct{ least, most int }

func (e *extent) add(n int) { e.least, e.most = min(e.least, n), max(e.most, n) }

// add takes a time that begins with a short date.
func (d *shortDates) add(text string) {
	if d.yearIsLast {
		return
	}
	first, middle, last := twoDigits(text, 0), twoDigits(text, 3), 0
	switch {
	case first >= 0 && middle >= 0:
		last = twoDigits(text, 6)
	case first >= 0 && text[2] != '.': // 13.5.24 is written only where the year comes last
		last = twoDigits(text, 5)
	}
	if d.yearIsLast = middle > 12 || last < 1 || last > 31; d.example == "" {
		d.example, d.first, d.last = strings.Clone(text), extent{first, first}, extent{last, last}
	}
	d.first.add(first)
	d.last.add(last)
}

// inDoubt reports whether the year could come first. Days differ more than years do.
func (d *shortDates) inDoubt() bool {
	return d.example != "" && !d.yearIsLast && d.first.most-d.first.least <= d.last.most-d.last.least
}

// settled reports whether there are short dates, and their year comes last.
func (d *shortDates) settled() bool { return d.example != "" && !d.inDoubt() }

// settleDayOrder corrects the times that were read before their column's order
// was known. A column that never shows its order follows the other.
func (b *Builder) settleDayOrder() error {
	settle := func(c *timeColumn, other *clock) error {
		order := cmp.Or(c.order, other.order)
		if c.short.inDoubt() && !other.short.settled() {
			return fmt.Errorf("dates such as %q could have the year first or last; add --time-layout %s, %s or %s", c.short.example, yearFirst, dayFirst, monthFirst)
		}
		if order == "" && len(c.undecided) > 0 {
			return fmt.Errorf("dates such as %q could have the day or the month first; add --time-layout %s or --time-layout %s", c.example, dayFirst, monthFirst)
		}
		if order == monthFirst {
			for _, d := range c.undecided {
				c.set(d.row, d.swapped)
			}
		}
		return nil
	}
	if order := cmp.Or(b.end.order, b.start.order); order != "" {
		b.Notef("dates are %s", order)
	}
	return cmp.Or(settle(&b.end, b.start.clock), settle(&b.start, b.end.clock))
}
