package records

import (
	"strings"
	"sync"
)

// A layout is one way to write a time. Where day and month could be swapped,
// main has the day first and swapped has the month first.
type layout struct{ main, swapped string }

// These turn a pattern of strftime, or of Java and spreadsheets, into one of package time.
var (
	fromStrftime = strings.NewReplacer("%Y", "2006", "%y", "06", "%m", "1", "%d", "2", "%b", "Jan", "%B", "January",
		"%a", "Mon", "%A", "Monday", "%H", "15", "%I", "3", "%M", "04", "%S", "05", "%f", "999999999", "%p", "PM",
		"%z", "Z0700", "%:z", "Z07:00", "%F", "2006-01-02", "%T", "15:04:05")
	fromLetters = strings.NewReplacer("yyyy", "2006", "YYYY", "2006", "yy", "06", "YY", "06", "MMMM", "January", "MMM", "Jan", "MM", "1", "M", "1",
		"dd", "2", "DD", "2", "d", "2", "hh", "3", "h", "3", "a", "PM",
		"HH", "15", "H", "15", "mm", "04", "ss", "05", "SSS", "999", "XXX", "Z07:00", "'", "")
)

// usualLayouts crosses the usual ways to write a date, an hour and an offset.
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
