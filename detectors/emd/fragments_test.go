package emd

import (
	"testing"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// cutLog has a case every hour, whose three events are 50 hours apart. It keeps
// the events of 2,000 hours from the given one.
func cutLog(firstHour int) *eventlog.Log {
	log := &eventlog.Log{}
	for c := range firstHour + 2000 {
		var events []eventlog.Event
		for i, activity := range []string{"a", "b", "c"} {
			if hour := c + 50*i; hour >= firstHour && hour < firstHour+2000 {
				events = append(events, eventlog.Event{Activity: activity, Complete: time.Unix(3600*int64(hour), 0)})
			}
		}
		if events != nil {
			log.Append("", events...)
		}
	}
	return log
}

func TestFragmentsAtTheEndsAreNoChange(t *testing.T) {
	for firstHour, want := range map[int][2]int{0: {0, 1900}, 500: {100, 2000}} {
		log := cutLog(firstHour)
		if from, to := wholeCases(log); [2]int{from, to} != want {
			t.Errorf("from hour %d, the whole cases are [%d, %d), want %v", firstHour, from, to, want)
		}
		checkPositions(t, detectionsOf(t, "emd", log), 0)
	}
}
