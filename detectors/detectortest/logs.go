package detectortest

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Log returns a seeded log of independent cases, about an hour apart, with a
// blatant change at each of the given positions: "check" and "decide" swap
// places, and all work takes twice as long, or goes back to what it was.
func Log(seed uint64, cases int, changes ...int) *eventlog.Log {
	random := rand.New(rand.NewPCG(seed, 0))
	log := &eventlog.Log{Order: drift.TimeOrder}
	arrival, changed := firstDay, false
	for c := range cases {
		changed = changed != slices.Contains(changes, c)
		trace := []string{"register", "check", "decide", []string{"accept", "reject"}[random.IntN(2)], "notify", "archive"}
		if random.IntN(4) == 0 {
			trace = slices.Insert(trace, 5, "call")
		}
		scale := time.Minute
		if changed {
			trace[1], trace[2], scale = trace[2], trace[1], 2*scale
		}
		arrival = arrival.Add(time.Duration(random.ExpFloat64()*3600) * time.Second)
		log.Append(strconv.Itoa(c), inSequence(trace, arrival, func() time.Duration {
			return time.Duration(5+random.IntN(11)) * scale
		})...)
	}
	return log
}

// Slow returns a copy of a log with times in which each case takes so many times as
// long, and so more of them run at once.
func Slow(log *eventlog.Log, times int) *eventlog.Log {
	slow := log.Slice(0, log.Len())
	for c := range log.Len() {
		began := log.Began(c)
		for e, to := log.Span(c); e < to; e++ {
			slow.Start[e] = began + (log.Start[e]-began)*eventlog.Time(times)
			slow.Complete[e] = began + (log.Complete[e]-began)*eventlog.Time(times)
		}
	}
	return slow
}

// Cut returns a log with times as it was at a moment: the events that had completed.
func Cut(log *eventlog.Log, moment eventlog.Time) *eventlog.Log {
	var cases []int
	for c := range log.Len() {
		if first, to := log.Span(c); first < to && log.Complete[first] <= moment {
			cases = append(cases, c)
		}
	}
	return log.Select(cases, func(e int) bool { return log.Complete[e] <= moment })
}

var firstDay = time.Date(2020, 1, 6, 0, 0, 0, 0, time.UTC)

// repeated returns a log in which the same case happens every hour.
func repeated(cases int, trace ...string) *eventlog.Log {
	log := &eventlog.Log{Order: drift.TimeOrder}
	for c := range cases {
		arrival := firstDay.Add(time.Duration(c) * time.Hour)
		log.Append(strconv.Itoa(c), inSequence(trace, arrival, func() time.Duration { return time.Minute })...)
	}
	return log
}

func inSequence(trace []string, now time.Time, duration func() time.Duration) []eventlog.Event {
	events := make([]eventlog.Event, len(trace))
	for i, activity := range trace {
		events[i] = eventlog.Event{Activity: activity, Resource: "clerk", Start: now, Complete: now.Add(duration())}
		now = events[i].Complete
	}
	return events
}
