package models_test

import (
	"flag"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/models"
)

func init() { _ = flag.Set("rapid.seed", "1") }

const hour = int64(time.Hour / time.Millisecond)

// isOpen asks package time, for whole hours.
func isOpen(all []models.Hours, at int64) bool {
	for _, h := range all {
		length := (h.Closes-h.Opens+23*time.Hour)%(24*time.Hour) + time.Hour
		sinceOpening := time.UnixMilli(at).UTC().Add(-h.Opens)
		if (sinceOpening.Weekday()-h.First+7)%7 <= (h.Last-h.First+7)%7 && time.Duration(sinceOpening.Hour())*time.Hour < length {
			return true
		}
	}
	return false
}

func TestCalendarAgreesWithCountingHours(t *testing.T) {
	hours := rapid.Custom(func(t *rapid.T) models.Hours {
		draw := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "") }
		return models.Hours{First: time.Weekday(draw(0, 6)), Last: time.Weekday(draw(0, 6)),
			Opens: time.Duration(draw(0, 23)) * time.Hour, Closes: time.Duration(draw(1, 24)) * time.Hour}
	})
	rapid.Check(t, func(t *rapid.T) {
		all := rapid.SliceOfN(hours, 1, 3).Draw(t, "hours")
		from, work := rapid.Int64Range(-500, 500_000).Draw(t, "from")*hour, rapid.Int64Range(0, 60).Draw(t, "work")
		next, end := from, from
		for !isOpen(all, next) {
			next += hour
		}
		for left := work; left > 0; end += hour {
			if isOpen(all, end) {
				left--
			}
		}
		if c := models.NewCalendar(all...); c.Next(from) != next || c.Add(from, work*hour) != end {
			t.Fatalf("%s: next %d and end %d, want %d and %d", c, c.Next(from), c.Add(from, work*hour), next, end)
		}
	})
}

func TestParseHours(t *testing.T) {
	for text, want := range map[string]string{
		"Mon-Tue 09:00-17:30": "Mon 09:00-17:30, Tue 09:00-17:30",
		"saturday 9 - 12":     "Sat 09:00-12:00",
		"Tue–Wed":             "Tue 00:00-Thu 00:00",
		"Mon-Sun 0:00-23:59":  "always",
		"Mon 9-25":            "",
		"T 9-17":              "",
		"9-17":                "",
	} {
		if hours, err := models.ParseHours(text); (err != nil) != (want == "") || err == nil && models.NewCalendar(hours).String() != want {
			t.Errorf("%q gives %s, %v; want %q", text, models.NewCalendar(hours), err, want)
		}
	}
}
