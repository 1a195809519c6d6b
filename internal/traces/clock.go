package traces

import (
	"math"
	"math/rand/v2"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/zone"
)

// A wallClock turns moments into a zone's local times and back. Neither way
// changes the order of two times: while an hour repeats the clock stands still,
// and an hour that is skipped takes no time. With no zone it changes nothing.
type wallClock struct{ *zone.Table }

const millisecond = 1000

// around returns the offset a day before t, and when and to what it next changes.
func (c wallClock) around(t eventlog.Time) (before, change, after eventlog.Time) {
	offset, until := c.Offset(int64(t-day) / millisecond)
	if until == math.MaxInt64 {
		return eventlog.Time(offset * millisecond), math.MaxInt64, 0
	}
	next, _ := c.Offset(until)
	return eventlog.Time(offset * millisecond), eventlog.Time(until * millisecond), eventlog.Time(next * millisecond)
}

func (c wallClock) read(t eventlog.Time) eventlog.Time {
	if c.Table == nil || t == eventlog.NoTime {
		return t
	}
	before, change, after := c.around(t)
	if t < change {
		return t + before
	}
	return max(t+after, change+before)
}

func (c wallClock) instant(t eventlog.Time) eventlog.Time {
	if c.Table == nil {
		return t
	}
	before, change, after := c.around(t)
	if t-before < change {
		return t - before
	}
	return max(t-after, change)
}

// closedBelow is the part of an average hour's events under which an hour of the
// week counts as closed.
const closedBelow = 0.1

// longest bounds a length of time at ten thousand years.
const longest = 1e4 * 366 * float64(day)

// hours are a log's working hours and the grain of its times. Edits move events
// by them, as work at night or seconds among whole minutes would give an edit away.
type hours struct {
	// grain divides all the times. The week is cut into parts of an hour, or of
	// a day if that is the grain.
	grain, part eventlog.Time
	// before counts the open parts before each part, and last all. open lists them.
	before, open []eventlog.Time
}

func hoursOf(log *eventlog.Log, clock wallClock) hours {
	grains := []eventlog.Time{day, hour, minute, 1000 * millisecond, millisecond, 1}
	var byHour [Week / hour]float64
	total := 0.0
	for _, column := range [][]eventlog.Time{log.Start, log.Complete} {
		for _, t := range column {
			if t = clock.read(t); t == eventlog.NoTime {
				continue
			}
			for t%grains[0] != 0 {
				grains = grains[1:]
			}
			_, phase := divide(t, Week)
			byHour[phase/hour]++
			total++
		}
	}
	h := hours{grain: grains[0], part: max(grains[0], hour), before: []eventlog.Time{0}}
	for i := range Week / h.part {
		if byHour[i*h.part/hour] >= closedBelow*total/float64(Week/h.part) {
			h.open = append(h.open, i)
		}
		h.before = append(h.before, eventlog.Time(len(h.open)))
	}
	return h
}

// worked returns the open time from 1970 to t, and whether t is open.
func (h *hours) worked(t eventlog.Time) (sum eventlog.Time, isOpen bool) {
	weeks, phase := divide(t, Week)
	i := phase / h.part
	sum = (weeks*eventlog.Time(len(h.open)) + h.before[i]) * h.part
	if isOpen = h.before[i+1] > h.before[i]; isOpen {
		sum += phase % h.part
	}
	return sum, isOpen
}

// between returns the open time from one moment to another.
func (h *hours) between(from, to eventlog.Time) eventlog.Time {
	begin, _ := h.worked(from)
	end, _ := h.worked(to)
	return end - begin
}

// after returns the moment that lies some open time after t, or before it. For
// an event that keeps no hours, all time counts.
func (h *hours) after(t, length eventlog.Time) eventlog.Time {
	sum, isOpen := h.worked(t)
	if !isOpen {
		return t + length
	}
	weeks, rest := divide(sum+length, eventlog.Time(len(h.open))*h.part)
	return weeks*Week + h.open[rest/h.part]*h.part + rest%h.part
}

// round brings a length to the grain, up or down by chance so that the mean
// stays. A long one is whole minutes, for logs in which only some times are.
func (h *hours) round(length float64, r *rand.Rand) eventlog.Time {
	unit := h.grain
	if math.Abs(length) >= float64(10*minute) {
		unit = max(unit, minute)
	}
	return eventlog.Time(math.Floor(min(length, longest)/float64(unit)+r.Float64())) * unit
}

// delay moves events by some open time. Each lasts as long as it did.
func (h *hours) delay(events []Event, length eventlog.Time) {
	for i := range events {
		events[i].moveTo(h.after(events[i].Start, length))
	}
}

// mend makes a trace whole after an edit. Its events wait for those before them
// as they did, and it begins when it arrived.
func (h *hours) mend(t *Trace) {
	settle(t.Events)
	if late := h.between(t.began, earliest(t.Events)); late > 0 {
		h.delay(t.Events, -late)
		settle(t.Events)
	}
	late := earliest(t.Events) - t.began
	for i := range t.Events {
		t.Events[i].moveTo(t.Events[i].Start - late)
	}
}

// settle moves each event as little as it takes to follow the one before it.
func settle(events []Event) {
	for i := 1; i < len(events); i++ {
		e, free := &events[i], events[i-1].Complete
		early := max(free-e.Complete, 0)
		if !e.overlaps {
			early = max(early, free-e.Start)
		}
		e.moveTo(e.Start + early)
	}
}

func earliest(events []Event) eventlog.Time {
	first := events[0].Start
	for _, e := range events {
		first = min(first, e.Start, e.Complete)
	}
	return first
}
