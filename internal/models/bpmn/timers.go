package bpmn

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/models"
)

// endlessCycle is how often a timer fires whose cycle has no bound. Without one,
// reminders for an answer that never comes would keep their case going for ever.
const endlessCycle = 100

var (
	// isoTimer matches an ISO 8601 duration, perhaps as the period of a cycle.
	isoTimer = regexp.MustCompile(`^(R(\d*)/(?:\d[^/]*/)?)?P(?:([\d.]+)Y)?(?:([\d.]+)M)?(?:([\d.]+)W)?(?:([\d.]+)D)?(?:T(?:([\d.]+)H)?(?:([\d.]+)M)?(?:([\d.]+)S)?)?(?:/\d.*)?$`)
	// isoUnits are the seconds in its parts, with a month as 30 days.
	isoUnits = []float64{365 * 86400, 30 * 86400, 7 * 86400, 86400, 3600, 60, 1}
	// timeInName finds what people write on a timer in place of its definition.
	timeInName = regexp.MustCompile(`(?i)\b\d+(\.\d+)? ?(second|minute|min|hour|day|week)s?\b`)
)

// timerOf returns how long a timer event waits, and how often it may fire. It is
// not ok if neither the event's definition nor its name says so.
func (r *reader) timerOf(e *element) (seconds float64, times int, ok bool) {
	timer := r.definition(e, "timer")
	if timer == nil {
		return 0, 0, false
	}
	written := strings.Trim(cmp.Or(timer.textOf("timeDuration"), timer.textOf("timeCycle")), `="' `)
	match := isoTimer.FindStringSubmatch(strings.ReplaceAll(strings.ToUpper(written), ",", "."))
	if match == nil || strings.Join(match[3:], "") == "" {
		seconds, err := models.ParseSeconds(timeInName.FindString(e.name()))
		return seconds, 1, err == nil
	}
	for i, unit := range isoUnits {
		amount, _ := strconv.ParseFloat(match[3+i], 64) // an absent part counts 0
		seconds += amount * unit
	}
	if times = 1; match[1] != "" {
		repeats, _ := strconv.Atoi(match[2])
		times = min(cmp.Or(repeats, endlessCycle), models.MaxRuns)
	}
	return seconds, times, true
}
