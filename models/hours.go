package models

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// Hours is a daily opening on the days from First to Last, which may wrap
// around the week. Hours that close no later than they open run past midnight.
type Hours struct {
	First, Last time.Weekday
	// Opens and Closes count from midnight, up to 24 hours.
	Opens, Closes time.Duration
}

func (h Hours) spans() []span {
	opens, closes := h.Opens.Milliseconds(), h.Closes.Milliseconds()
	if closes <= opens {
		closes += day
	}
	var spans []span
	for i := range int64(h.Last-h.First+7)%7 + 1 {
		midnight := (int64(h.First-time.Monday) + i) * day
		spans = append(spans, span{midnight + opens, midnight + closes})
	}
	return spans
}

var (
	daysAndTimes = regexp.MustCompile(`^(\pL+)(?:\s*[-–]\s*(\pL+))?(?:\s+([\d:]+)\s*[-–]\s*([\d:]+))?$`)
	daysAndTime  = regexp.MustCompile(`^(?:(\pL+)(?:\s*[-–]\s*(\pL+))?\s+)?([\d:]+)$`)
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

// ParseTimes is [ParseHours] for a schedule. It also reads a set time, such as
// "Mon-Fri 16:00" or, for every day, "02:00", as hours that last a millisecond.
func ParseTimes(text string) (Hours, error) {
	match := daysAndTime.FindStringSubmatch(plainSpaces(text))
	if match == nil {
		if h, err := ParseHours(text); err == nil {
			return h, nil
		}
		return Hours{}, fmt.Errorf("%q is neither a set time nor hours; write such as 02:00, Mon-Fri 16:00 or Sat 9-12", text)
	}
	h, err := NewHours(cmp.Or(match[1], "Mon"), cmp.Or(match[2], match[1], "Sun"), match[3], "24")
	h.Closes = h.Opens + time.Millisecond
	return h, err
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
		if len(name) >= 2 && abbreviates(name, d) {
			return d, nil
		}
	}
	return 0, fmt.Errorf("%q is not a day; use Mon, Tue, Wed, Thu, Fri, Sat or Sun", name)
}

func parseMonth(name string) (time.Month, error) {
	for m := time.January; m <= time.December; m++ {
		if len(name) >= 3 && abbreviates(name, m) {
			return m, nil
		}
	}
	return 0, fmt.Errorf("%q is not a month; use such as Jan or December", name)
}

func abbreviates(name string, whole fmt.Stringer) bool {
	return strings.HasPrefix(strings.ToLower(whole.String()), strings.ToLower(name))
}

// fromMonday numbers the days of the week from 0 for Monday.
func fromMonday(d time.Weekday) int { return int(d+6) % 7 }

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
