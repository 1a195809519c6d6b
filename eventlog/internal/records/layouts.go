package records

import (
	"regexp"
	"slices"
	"strings"
	"time"
)

// A layout is one way to write a time. Where day and month could be swapped,
// main has the day first and swapped has the month first. Where the year has two
// digits too, yearFirst is the third reading.
type layout struct {
	main, swapped, yearFirst string
	zoned                    bool // it has an offset
}

// These turn a pattern of strftime, or of Java and spreadsheets, into one of package time.
var (
	fromStrftime = strings.NewReplacer("%Y", "2006", "%y", "06", "%m", "1", "%d", "2", "%b", "Jan", "%B", "January",
		"%a", "Mon", "%A", "Monday", "%H", "15", "%I", "3", "%M", "04", "%S", "05", "%f", "999999999", "%p", "PM",
		"%z", "Z0700", "%:z", "Z07:00", "%Z", "Z07:00", "%F", "2006-01-02", "%T", "15:04:05")
	fromLetters = strings.NewReplacer("yyyy", "2006", "YYYY", "2006", "yy", "06", "YY", "06", "MMMM", "January", "MMM", "Jan", "MM", "1", "M", "1",
		"dd", "2", "DD", "2", "d", "2", "hh", "3", "h", "3", "a", "PM",
		"HH", "15", "H", "15", "mm", "04", "ss", "05", "SSS", "999", "XXX", "Z07:00", "'", "")
)

// layoutOf returns the layout of a user's pattern.
func layoutOf(pattern string) layout {
	replacer := fromLetters
	if strings.Contains(pattern, "%") {
		replacer = fromStrftime
	}
	main := replacer.Replace(pattern)
	return layout{main: main, zoned: strings.Contains(main, "Z07") || strings.Contains(main, "-07")}
}

// The usual ways to write the parts of a time.
var (
	dateLayouts = []layout{
		{main: "2006-1-2"}, {main: "2006/1/2"}, {main: "2006.1.2"}, {main: "20060102"},
		{main: "2/1/2006", swapped: "1/2/2006"}, {main: "2/1/06", swapped: "1/2/06", yearFirst: "06/1/2"},
		{main: "2.1.2006", swapped: "1.2.2006"}, {main: "2.1.06", swapped: "1.2.06", yearFirst: "06.1.2"},
		{main: "2-1-2006", swapped: "1-2-2006"}, {main: "2-1-06", swapped: "1-2-06", yearFirst: "06-1-2"},
		{main: "2 Jan 2006"}, {main: "2 January 2006"}, {main: "2-Jan-2006"}, {main: "2-Jan-06"}, {main: "2/Jan/2006"}, {main: "2Jan2006"},
		{main: "Jan 2, 2006"}, {main: "January 2, 2006"}, {main: "Jan 2 2006"}, {main: "2006-Jan-2"},
		{main: "Mon, 2 Jan 2006"}, {main: "Mon Jan 2 2006"}, {main: "Monday, January 2, 2006"},
	}
	hourLayouts = []string{
		"15:04:05", "15:04", "15.04.05", "15.04", "15-04-05", "150405",
		"3:04:05 PM", "3:04 PM", "3:04:05PM", "3:04PM", "3.04.05 PM",
	}
	offsetLayouts = []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700", " Z07"}

	// wholeLayouts do not have the hour after the date, or nothing before it.
	wholeLayouts = []layout{{main: time.ANSIC}, {main: "Mon Jan 2 15:04:05 Z07:00 2006", zoned: true}, {main: "20060102150405"}}
)

// timeParts matches a date, and then captures what follows it, the hour and the offset.
var timeParts = regexp.MustCompile(`^.{6,}?( AT |[ T/_,:@|-]{1,3})` +
	`((?:\d\d?[:.]\d\d(?:[:.]\d\d)?|\d\d-\d\d-\d\d|\d{6})(?:[.,]\d+)?(?: ?[AP]M)?)( ?(?:Z|[-+]\d\d(?::?\d\d)?))?$`)

// usualLayouts returns the layouts that text, in upper case, may have.
func usualLayouts(text string) []layout {
	parts := timeParts.FindStringSubmatch(text)
	if parts == nil {
		return slices.Concat(dateLayouts, wholeLayouts)
	}
	tail := parts[1] + firstFit(hourLayouts, parts[2]) + firstFit(offsetLayouts, parts[3])
	layouts := slices.Clone(dateLayouts)
	for i := range layouts {
		l := &layouts[i]
		l.zoned = parts[3] != ""
		for _, date := range []*string{&l.main, &l.swapped, &l.yearFirst} {
			if *date != "" {
				*date += tail
			}
		}
	}
	return layouts
}

func firstFit(layouts []string, text string) string {
	for _, l := range layouts {
		if _, err := time.Parse(l, text); err == nil {
			return l
		}
	}
	return ""
}
