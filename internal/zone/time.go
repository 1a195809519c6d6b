package zone

import (
	"strings"
	"time"
)

// ParseTime reads an ISO 8601 date, perhaps with a time after a T or a space, and
// perhaps with an offset. Without one it is in UTC.
func ParseTime(text string) (t time.Time, ok bool) {
	text = strings.Replace(text, " ", "T", 1)
	for _, day := range []string{"2006-1-2", "2006-1", "2006-002"} {
		for _, clock := range []string{"T15:4:5", "", "T15:4", "T15", "T"} {
			for _, offset := range []string{"Z07:00", "", "Z0700", "Z07"} {
				if t, err := time.ParseInLocation(day+clock+offset, text, time.UTC); err == nil {
					return t, true
				}
			}
		}
	}
	return t, false
}
