package models_test

import (
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/internal/zone"
	"github.com/driftbench/driftbench/models"
)

// hourly has attributes with the names of terms, and one that is no plain name.
var hourly = &models.Model{
	Zone: sure(zone.Parse("Asia/Tokyo")), Holidays: sure(parseHolidays("Feb 28")),
	Attributes: []models.Attribute{{Name: "hour"}, {Name: "month"}, {Name: "case:Amount due"}, {Name: "in"}},
}

// compileAt compiles for Wednesday 28 February 2024, 05:30 in Tokyo. Every attribute is 1,500.
func compileAt(text string) (models.Test, error) {
	return models.Condition(text).Compile(hourly, models.Scope{
		Attribute: func(string) int { return 2 },
		Now:       time.Date(2024, 2, 27, 20, 30, 0, 0, time.UTC).UnixMilli,
	})
}

func TestTermsOfTheCalendar(t *testing.T) {
	for text, want := range map[string]bool{
		`hour() == 5`: true, `9 <= hour() < 17`: false, `hour() in 4..5`: true, `hour() not in 0..5`: false,
		`weekday() == 3`: true, `weekday() in ["Sat", "Sun"]`: false, `weekday() in "Mon".."friday"`: true, `"Wed" != weekday()`: false,
		`day() == 28 && days_left() == 1`: true, `month() == "Feb"`: true, `month() >= 3`: false, `holiday()`: true,
		`hour == 1500 && month > month()`:                                             true,
		models.AttributeTerm("case:Amount due") + " == " + models.AttributeTerm("in"): true,
	} {
		if test, err := compileAt(text); err != nil || test(claim{}) != want {
			t.Errorf("%s is not %t: %v", text, want, err)
		}
	}
	for text, want := range map[string]string{
		`hour() == 24`: "use 0 to 23", `weekday() in [0, 6]`: "use 1 to 7", `month() == "Dez"`: "not a month", `day() == "Mon"`: "use 1 to 31",
		`year() > 1`: "days_left()", `hour()`: "not a yes-or-no question",
	} {
		if _, err := compileAt(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if models.Condition("hour > 9").ValidateUntil(hourly) != nil || models.Condition("hour() > 9").ValidateUntil(hourly) == nil {
		t.Error("an until may ask an attribute, and not the calendar")
	}
}
