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

// A stamp is a time as a file writes it.
type stamp struct {
	time  eventlog.Time // as if in UTC, where it is local
	nanos int16         // past the microsecond
	local bool          // it has no offset
}

// A clock reads the times of one column. Until a value shows the order of day
// and month, it reads the day first and keeps the other reading too.
type clock struct {
	flag    string // that names the column
	zones   zoneNames
	pattern string   // the user's layout, if it is more than an order
	layouts []layout // that have fitted, the most recent first

	order     dayOrder // "" while it is unknown
	undecided []reading
	example   string // the first undecided value
	short     shortDates

	dayZero eventlog.Time // of serial dates
	serials bool          // it has read one
}

func newClock(schema eventlog.Schema, flag string) *clock {
	c := &clock{flag: flag, zones: zoneNames{zone: schema.Zone}, pattern: schema.TimeLayout, dayZero: DayZero(false)}
	if order := dayOrder(c.pattern); order == dayFirst || order == monthFirst || order == yearFirst {
		c.order, c.pattern, c.short.yearIsLast = order, "", true
	} else if c.pattern != "" {
		c.layouts = []layout{layoutOf(c.pattern)}
	}
	return c
}

// read returns the time in text, which belongs to the given row.
func (c *clock) read(text string, row int32) (stamp, error) {
	if c.pattern == "" {
		if s, ok := parseISO(text); ok {
			return s, nil
		}
	}
	if text = strings.TrimSpace(text); IsMissing(text) {
		return stamp{time: eventlog.NoTime}, nil
	}
	if s, ok := c.parse(text, row); ok {
		return s, nil
	}
	if s, ok, err := c.parseRespelt(text, row); ok || err != nil {
		return s, err
	}
	if c.pattern != "" || c.order != "" {
		return stamp{}, fmt.Errorf("the time %.60q does not fit the layout %q; correct it, or change --time-layout", text, cmp.Or(c.pattern, string(c.order)))
	}
	example := `"%d/%m/%Y %H:%M"`
	if n, err := strconv.ParseFloat(text, 64); err == nil && n >= 1e8 {
		example = "unix or --time-layout unix-ms"
	}
	return stamp{}, fmt.Errorf("cannot read the time %.60q; give its layout, as in --time-layout %s, or name another column with %s", text, example, c.flag)
}

// fits reports whether text is a time, in either order of day and month. A
// number is one only under the user's layout.
func (c *clock) fits(text string) bool {
	if c.order != yearFirst {
		c.order = ""
	}
	s, err := c.read(text, 0)
	return (err == nil && s.time != eventlog.NoTime || isZoneDoubt(err)) && (c.pattern != "" || !IsNumber(text))
}

// parse tries what needs no search.
func (c *clock) parse(text string, row int32) (stamp, bool) {
	switch c.pattern {
	case "unix":
		return parseUnix(text, 9)
	case "unix-ms":
		return parseUnix(text, 6)
	case "":
		if t, ok := parseSerial(text, c.dayZero); ok {
			c.serials = true
			return stamp{time: t, local: true}, true
		}
	}
	if s, ok := c.parseAny(c.layouts, text, row); ok {
		return s, true
	}
	return parseISO(text)
}

var spaces = strings.NewReplacer("\u00a0", " ", "\u202f", " ", "A.M.", "AM", "P.M.", "PM")

// parseRespelt brings text to the form that package time knows, and searches the usual layouts.
func (c *clock) parseRespelt(text string, row int32) (s stamp, ok bool, err error) {
	const longest = 100
	if len(text) > longest {
		return s, false, nil
	}
	if text, err = c.zones.asOffset(spaces.Replace(strings.ToUpper(text))); err != nil {
		return s, false, err
	}
	if s, ok = c.parseAny(c.layouts, text, row); !ok && c.pattern == "" {
		s, ok = c.parseAny(usualLayouts(text), text, row)
	}
	return s, ok, nil
}

// parseAny parses text by the first layout that fits, which it tries first from then on.
func (c *clock) parseAny(layouts []layout, text string, row int32) (stamp, bool) {
	const remembered = 8
	for i := range layouts {
		s, ok := c.parseAs(&layouts[i], text, row)
		if !ok {
			continue
		}
		if l := layouts[i]; len(c.layouts) == 0 || c.layouts[0] != l {
			others := slices.DeleteFunc(c.layouts, func(other layout) bool { return other == l })
			c.layouts = slices.Insert(others[:min(len(others), remembered)], 0, l)
		}
		return s, true
	}
	return stamp{}, false
}

func (c *clock) parseAs(l *layout, text string, row int32) (stamp, bool) {
	parse := func(layout string) (stamp, bool) {
		t, err := time.ParseInLocation(layout, text, time.UTC)
		return stamp{eventlog.Time(t.UnixMicro()), int16(t.Nanosecond() % 1000), !l.zoned}, err == nil
	}
	var s stamp
	var fits bool
	switch {
	case l.yearFirst != "" && c.order == yearFirst:
		return parse(l.yearFirst)
	case l.swapped == "" || c.order == dayFirst:
		s, fits = parse(l.main)
	case c.order == monthFirst:
		s, fits = parse(l.swapped)
	case c.order == "":
		s, fits = parse(l.main)
		switch swapped, fitsSwapped := parse(l.swapped); {
		case fitsSwapped && !fits:
			c.order, s, fits = monthFirst, swapped, true
		case fits && !fitsSwapped:
			c.order = dayFirst
		case fits && s != swapped:
			if c.undecided = append(c.undecided, reading{row, swapped.time}); c.example == "" {
				c.example = strings.Clone(text)
			}
		}
	}
	if fits && l.yearFirst != "" {
		c.short.add(text)
	}
	return s, fits
}

// parseUnix reads a count of units since 1970, where a unit is 10^digits nanoseconds.
func parseUnix(text string, digits int) (stamp, bool) {
	const latest = 1e10 * second // the year 2286: a larger number is in another unit
	value, err := strconv.ParseFloat(text, 64)
	micros := value * math.Pow10(digits-3)
	s := stamp{time: eventlog.Time(math.Round(micros))}
	if whole, fraction, _ := strings.Cut(text, "."); len(fraction) > digits-3 { // finer than a float holds
		if nanos, err := strconv.ParseUint(whole+(fraction + "00")[:digits], 10, 64); err == nil && !strings.ContainsAny(fraction, "eE") {
			s = stamp{time: eventlog.Time(nanos / 1000), nanos: int16(nanos % 1000)}
		}
	}
	return s, err == nil && math.Abs(micros) < latest
}
