package models_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/internal/zone"
	"github.com/driftbench/driftbench/models"
)

func parseHolidays(texts ...string) (*models.Holidays, error) {
	var all []models.Holiday
	for _, text := range texts {
		h, err := models.ParseHoliday(text)
		if err != nil {
			return nil, err
		}
		all = append(all, h)
	}
	return models.NewHolidays(all...)
}

func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func calendarOf(texts string) models.Calendar {
	var all []models.Hours
	for text := range strings.SplitSeq(texts, ",") {
		all = append(all, sure(models.ParseTimes(text)))
	}
	return models.NewCalendar(all...)
}

func TestHolidaysFallOnTheirDays(t *testing.T) {
	for _, c := range []struct {
		text string
		year int
		want string
	}{
		{"2024-05-10", 2024, "05-10"},
		{"2024-05-10", 2025, ""},
		{"2024-12-31 to 2025-1-2", 2025, "01-01 01-02"},
		{"2024-02-28..2024-03-01", 2024, "02-28 02-29 03-01"},
		{"December 25", 1960, "12-25"},
		{"25. dec", 2031, "12-25"},
		{"Dec 24-26", 2025, "12-24 12-25 12-26"},
		{"24–25 Dec", 2025, "12-24 12-25"},
		{"Dec 31 to Jan 2", 2025, "01-01 01-02 12-31"},
		{"Feb 29", 2025, ""},
		{"4th Thu of Nov", 2024, "11-28"},
		{"first Monday in September", 2025, "09-01"},
		{"last Mon of May", 2021, "05-31"},
		{"last Mon of May", 2026, "05-25"},
		{"Easter", 2024, "03-31"},
		{"Easter - 2", 2025, "04-18"},
		{"easter+39", 2024, "05-09"},
		// The earliest and the latest Easter, and the two exceptions of the epact.
		{"Easter", 2285, "03-22"},
		{"Easter", 2038, "04-25"},
		{"Easter", 1981, "04-19"},
		{"Easter", 1954, "04-18"},
	} {
		holidays := sure(parseHolidays(c.text))
		calendar := models.Calendar{}.Except(sure(parseHolidays(holidays.String())))
		var closed []string
		for d := time.Date(c.year, 1, 1, 12, 0, 0, 0, time.UTC); d.Year() == c.year; d = d.AddDate(0, 0, 1) {
			if calendar.Next(d.UnixMilli()) != d.UnixMilli() {
				closed = append(closed, d.Format("01-02"))
			}
		}
		if got := strings.Join(closed, " "); got != c.want {
			t.Errorf("%s in %d is %q, want %q", c.text, c.year, got, c.want)
		}
	}
}

func TestFaultyHolidays(t *testing.T) {
	for text, want := range map[string]string{
		"12-25": "name the month", "01/02/2024": "write such as", "2023-02-29": "dates that exist", "2024-03-02 to 2024-03-01": "earlier one first",
		"Feb 30": "February has no day 30", "Dec 24-2": "name both months", "Dez 24": "not a month", "6th Mon of May": "begin with 1st",
		"Easter+400": "to Easter+250", "Jan 1 to Dec 31": "whole year",
	} {
		if _, err := parseHolidays(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func FuzzHolidays(f *testing.F) {
	for _, text := range []string{"2024-05-10 to 2024-06-01", "Dec 24 to Jan 2", "Easter-2", "last Mon of May", "Mon-Fri 2:00"} {
		f.Add(text)
	}
	berlin := sure(zone.Parse("Europe/Berlin"))
	f.Fuzz(func(t *testing.T, text string) {
		if h, err := parseHolidays(text); err == nil && sure(parseHolidays(h.String())).String() != h.String() {
			t.Errorf("%s does not read back", h)
		}
		if h, err := models.ParseTimes(text); err == nil && models.NewCalendar(h).In(berlin).Next(0) < 0 {
			t.Error("the next opening is in the past")
		}
	})
}

// The zones have resets of an hour, of half an hour, at midnight, and none. The
// years include some past the database's table, and the last day of a leap year.
func TestLocalCalendarAgreesWithCountingQuarterHours(t *testing.T) {
	const quarter = hour / 4
	holidays := sure(parseHolidays("Mar 30", "Oct 26-27"))
	rapid.Check(t, func(t *rapid.T) {
		draw := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "") }
		place := sure(zone.Parse([]string{"Europe/Berlin", "Australia/Lord_Howe", "America/Santiago", "Asia/Kathmandu", "-03:30"}[draw(0, 4)]))
		hours := []models.Hours{{First: time.Weekday(draw(0, 6)), Last: time.Weekday(draw(0, 6)),
			Opens: time.Duration(draw(0, 23)) * time.Hour, Closes: time.Duration(draw(1, 24)) * time.Hour}}
		from := time.Date([]int{2024, 2025, 2040}[draw(0, 2)], []time.Month{3, 8, 9, 10, 12}[draw(0, 4)], draw(20, 31), draw(0, 23), 0, 0, 0, time.UTC).UnixMilli()
		work, end := int64(draw(1, 400)), from
		for left := work; left > 0; end += quarter {
			local := time.UnixMilli(end).In(place)
			_, offset := local.Zone()
			if date := local.Format("Jan 2"); isOpen(hours, end+int64(offset)*1000) && date != "Mar 30" && date != "Oct 26" && date != "Oct 27" {
				left--
			}
		}
		c := models.NewCalendar(hours...).In(place).Except(holidays)
		if c.Add(from, work*quarter) != end || c.OpenBetween(from, end) != work*quarter {
			t.Fatalf("%s: the end is %d after %d ms, want %d after %d", c, c.Add(from, work*quarter), c.OpenBetween(from, end), end, work*quarter)
		}
	})
}

func TestASetTimeComesOnceEachDay(t *testing.T) {
	for _, name := range []string{"Europe/Berlin", "America/New_York"} {
		for _, at := range []string{"01:30", "02:00", "02:30"} {
			place := sure(zone.Parse(name))
			c, now := calendarOf(at).In(place), time.Date(2024, 1, 1, 0, 0, 0, 0, place)
			for day := 1; day <= 366; day++ {
				now = time.UnixMilli(c.Next(now.UnixMilli() + 1)).In(place)
				if now.YearDay() != day || now.Format("15:04") != at && now.Month() != time.March {
					t.Fatalf("%s on day %d is %s", c, day, now)
				}
			}
		}
	}
}

func TestHalfwayHours(t *testing.T) {
	for _, c := range []struct {
		from, to string
		t        float64
		want     string
	}{
		{"Mon 9-17", "Mon 7-19", 0.5, "Mon 08:00-18:00"},
		{"Mon 9-17", "Mon 10-18", 0.25, "Mon 09:15-17:15"},
		{"Mon 9-17", "Mon 10-18", 2, "Mon 11:00-19:00"},
		{"Mon 9-17", "Mon 9-12, Mon 13-17", 0.5, "Mon 09:00-12:00, Mon 12:30-17:00"},
		{"Mon 9-17", "Mon 9-17, Sat 8-12", 0.5, "Mon 09:00-17:00, Sat 08:00-10:00"},
		{"Mon 9-17", "Mon 9-17, Sat 8-12", 3, "Mon 09:00-17:00, Sat 08:00-12:00"},
		{"Mon 2-8", "Sun 22-8", 0.75, "Mon 00:00-08:00, Sun 23:00-00:00"},
		{"Sun 20-8", "Mon 2-8", 0.5, "Mon 00:00-08:00, Sun 23:00-00:00"},
		{"Mon-Sun", "Mon-Fri", 0.5, "Mon 00:00-Sat 00:00, Sun 00:00-Mon 00:00"},
		{"Mon-Sun", "Mon-Sun", 0.5, "always"},
		{"Mon 9-17", "Tue 9-17", 0, "Mon 09:00-17:00"},
	} {
		if got := calendarOf(c.from).Blend(calendarOf(c.to), c.t).String(); got != c.want {
			t.Errorf("%g of the way from %s to %s is %s, want %s", c.t, c.from, c.to, got, c.want)
		}
	}
}
