package records

import (
	"math"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// DayZero returns the day from which a spreadsheet counts its serial dates: in
// the 1904 system, or in the usual one, which is right from March 1900.
func DayZero(from1904 bool) eventlog.Time {
	if from1904 {
		return eventlog.Time(daysSince1970(1904, 1, 1) * day)
	}
	return eventlog.Time(daysSince1970(1899, 12, 30) * day)
}

// SerialTime returns the time some days after zero, to the millisecond, which is
// all that spreadsheets hold.
func SerialTime(days float64, zero eventlog.Time) eventlog.Time {
	return zero + 1000*eventlog.Time(math.Round(days*(day/1000)))
}

// parseSerial reads a serial date from 1968 to 2091; other numbers are likelier
// to count something else. It gives a whole second if the digits allow that.
func parseSerial(text string, zero eventlog.Time) (eventlog.Time, bool) {
	const digits, first, last = 5, 25_000, 70_000
	if len(text) < digits || len(text) > digits && text[digits] != '.' && text[digits] != ',' || twoDigits(text, 1) < 0 {
		return 0, false
	}
	days, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !(first <= days && days < last) {
		return 0, false
	}
	seconds, lastDigit := days*86400, 86400*math.Pow10(digits+1-len(text))
	if math.Abs(seconds-math.Round(seconds)) <= lastDigit/2 {
		days = math.Round(seconds) / 86400
	}
	return SerialTime(days, zero), true
}
