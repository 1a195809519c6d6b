package models

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// leapYear is a year that has every day that a year can have.
const leapYear = 2024

// Holidays are whole days, from midnight to midnight. They cannot be changed,
// and the zero value has none.
type Holidays struct {
	dated []span // merged, on the wall clock
	// yearly has a bit for each day of each month.
	yearly [13]uint32
	// weekdays has, for each day of the week in each month, a bit for each of
	// its five turns, and then lastTurn.
	weekdays [13][7]uint8
	// fromEaster are merged spans of days after Easter Sunday.
	fromEaster []span
	texts      []string
	// share is the part of a year that the recurring ones take.
	share float64
}

const lastTurn = 1 << 5

// A Holiday is a day or a run of days, once or every year.
type Holiday struct {
	text  string
	addTo func(*Holidays)
}

// NewHolidays gathers holidays, and refuses those that leave no other day.
func NewHolidays(all ...Holiday) (*Holidays, error) {
	h := new(Holidays)
	for _, holiday := range all {
		holiday.addTo(h)
		h.texts = append(h.texts, holiday.text)
	}
	h.dated, h.fromEaster, h.texts = merged(h.dated), merged(h.fromEaster), slices.Compact(slices.Sorted(slices.Values(h.texts)))
	days := 0
	for d := range 366 {
		if h.recurOn(time.Date(leapYear, time.January, 1+d, 0, 0, 0, 0, time.UTC)) {
			days++
		}
	}
	if h.share = float64(days) / 366; days == 366 {
		return nil, errors.New("the holidays take the whole year; leave some days out")
	}
	return h, nil
}

// String lists the holidays as [ParseHoliday] reads them.
func (h *Holidays) String() string {
	if !h.exist() {
		return "none"
	}
	return strings.Join(h.texts, ", ")
}

func (h *Holidays) exist() bool { return h != nil && len(h.texts) > 0 }

func (h *Holidays) include(wall int64) bool {
	return h.exist() && (covers(h.dated, wall) || h.recurOn(dateOf(wall)))
}

func (h *Holidays) recurOn(date time.Time) bool {
	year, month, d := date.Date()
	turns := h.weekdays[month][date.Weekday()]
	return h.yearly[month]&(1<<d) != 0 ||
		turns&(1<<((d-1)/7)) != 0 || turns&lastTurn != 0 && daysLeft(date) < 7 ||
		h.fromEaster != nil && covers(h.fromEaster, int64(date.YearDay()-easter(year).YearDay()))
}

// easter returns Easter Sunday in the Gregorian calendar: the Sunday after the
// paschal full moon, which the year's epact gives.
func easter(year int) time.Time {
	golden, century := year%19+1, year/100+1
	epact := int(modulo(int64(11*golden+20+(8*century+5)/25-5-(3*century/4-12)), 30))
	if epact == 24 || epact == 25 && golden > 11 {
		epact++
	}
	moon := time.Date(year, time.March, 21+(53-epact)%30, 0, 0, 0, 0, time.UTC)
	return moon.AddDate(0, 0, 7-int(moon.Weekday()))
}

// The days around Easter that always fall in its year.
const earliestFromEaster, latestFromEaster = -80, 250

const (
	isoDate     = `(\d{4}-\d\d?-\d\d?)`
	through     = ` ?(?:to|-|–|\.\.) ?`
	monthAndDay = `([a-z]+\.? \d\d?|\d\d?\.? [a-z]+|\d\d?)`
)

var holidayForms = []struct {
	*regexp.Regexp
	parse func(first, second, third string) (Holiday, error)
}{
	{regexp.MustCompile(`^` + isoDate + `(?:` + through + isoDate + `)?()$`), parseDated},
	{regexp.MustCompile(`^easter(?: ?([-+]) ?(\d+))?()$`), parseFromEaster},
	{regexp.MustCompile(`^(\w+) ([a-z]+) (?:of|in) ([a-z]+)$`), parseTurn},
	{regexp.MustCompile(`^` + monthAndDay + `(?:` + through + monthAndDay + `)?()$`), parseYearly},
}

// ParseHoliday reads a date or a range of dates ("2024-07-22 to 2024-08-09"), or
// days of every year: "Dec 25", "Dec 24 to Jan 2", "Easter+1", "last Mon of May".
func ParseHoliday(text string) (Holiday, error) {
	err := errors.New("write such as 2024-05-10, 2024-07-22 to 2024-08-09, Dec 25, Dec 24-26, Easter+1 or last Mon of May")
	for _, form := range holidayForms {
		if match := form.FindStringSubmatch(strings.ToLower(plainSpaces(text))); match != nil {
			var h Holiday
			if h, err = form.parse(match[1], match[2], match[3]); err == nil {
				return h, nil
			}
			break
		}
	}
	return Holiday{}, fmt.Errorf("%.60q is not a holiday: %w", text, err)
}

func rangeText(first, last time.Time, layout string) string {
	if first.Equal(last) {
		return first.Format(layout)
	}
	return first.Format(layout) + " to " + last.Format(layout)
}

func parseDated(from, to, _ string) (Holiday, error) {
	first, errFirst := time.Parse("2006-1-2", from)
	last, errLast := time.Parse("2006-1-2", cmp.Or(to, from))
	if errFirst != nil || errLast != nil || last.Before(first) {
		return Holiday{}, errors.New("write dates that exist as year-month-day, the earlier one first")
	}
	return Holiday{rangeText(first, last, time.DateOnly), func(h *Holidays) {
		h.dated = append(h.dated, span{first.UnixMilli(), last.UnixMilli() + day})
	}}, nil
}

func parseFromEaster(sign, digits, _ string) (Holiday, error) {
	days, err := strconv.ParseInt(sign+cmp.Or(digits, "0"), 10, 64)
	if err != nil || days < earliestFromEaster || days > latestFromEaster {
		return Holiday{}, fmt.Errorf("use from Easter%d to Easter+%d", earliestFromEaster, latestFromEaster)
	}
	return Holiday{strings.TrimSuffix(fmt.Sprintf("Easter%+d", days), "+0"), func(h *Holidays) {
		h.fromEaster = append(h.fromEaster, span{days, days + 1})
	}}, nil
}

var turnNames = []string{"1st", "2nd", "3rd", "4th", "5th", "last", "first", "second", "third", "fourth", "fifth"}

func parseTurn(turnName, dayName, monthName string) (Holiday, error) {
	turn := slices.Index(turnNames, turnName) % 6
	if turn < 0 {
		return Holiday{}, errors.New("begin with 1st, 2nd, 3rd, 4th, 5th or last")
	}
	weekday, errDay := parseWeekday(dayName)
	month, errMonth := parseMonth(monthName)
	return Holiday{fmt.Sprintf("%s %.3s of %.3s", turnNames[turn], weekday, month), func(h *Holidays) {
		h.weekdays[month][weekday] |= 1 << turn
	}}, cmp.Or(errDay, errMonth)
}

func parseYearly(from, to, _ string) (Holiday, error) {
	to = cmp.Or(to, from)
	monthIn := func(text string) string { return strings.Trim(text, "0123456789. ") }
	parse := func(text, other string) (time.Time, error) {
		month, err := parseMonth(cmp.Or(monthIn(text), monthIn(other)))
		d, _ := strconv.Atoi(strings.Trim(text, monthIn(text)+". ")) // the form has digits there
		date := time.Date(leapYear, month, d, 0, 0, 0, 0, time.UTC)
		if err == nil && date.Month() != month {
			err = fmt.Errorf("%s has no day %d", month, d)
		}
		return date, err
	}
	if monthIn(from+to) == "" {
		return Holiday{}, errors.New("name the month, as in Dec 25")
	}
	first, errFirst := parse(from, to)
	last, errLast := parse(to, from)
	if first.Month() == last.Month() && last.Before(first) {
		errLast = cmp.Or(errLast, errors.New("name both months, as in Dec 24 to Jan 2"))
	}
	return Holiday{rangeText(first, last, "Jan 2"), func(h *Holidays) {
		for date := first; ; date = time.Date(leapYear, date.Month(), date.Day(), 0, 0, 0, 0, time.UTC) {
			if h.yearly[date.Month()] |= 1 << date.Day(); date.Equal(last) {
				return
			}
			date = date.AddDate(0, 0, 1)
		}
	}}, cmp.Or(errFirst, errLast)
}
