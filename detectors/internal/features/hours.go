package features

import (
	"fmt"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// hours observes at which hours of the day, and on which weekdays, work begins, and
// at which hours each activity ends that keeps hours.
var hours = &Family{Name: "hours", Perspective: drift.Resource, Spells: Days, OfClock: true, New: func(o *Output) Observer {
	var byHour, byWeekday vote
	hour := o.one(Feature{Kind: Label, Cycle: 1, Label: func(h int32) Words {
		return o.withMainTask(fmt.Sprintf("A case has work from %02d:00 to %02d:00", h, h+1), &byHour, h)
	}})
	weekday := o.one(Feature{Kind: Label, Cycle: 7, Label: func(d int32) Words {
		return o.withMainTask("A case has work on a "+time.Weekday(d).String(), &byWeekday, d)
	}})
	// The hours at the edge of an activity's day are those that it ends in less often.
	const usual = 24
	var ends [][usual]float64
	var edges []uint32
	edge := o.each(func(a int32) Feature {
		return Feature{Kind: Label, Cycle: 1, Label: func(h int32) Words {
			if h == usual {
				return o.about(o.activity(a)+" ends in its usual hours", a)
			}
			return o.about(fmt.Sprintf("%s ends from %02d:00 to %02d:00", o.activity(a), h, h+1), a)
		}}
	})
	edgesOf := func(a int32) uint32 {
		if *slot(&edges, a) == 0 {
			counts := slot(&ends, a)
			edges[a] = 1 << usual
			for h, count := range counts {
				// Where every hour has work, none is at an edge.
				if slices.Contains(counts[:], 0) && count < tuning.EdgeHour*floats.Dot(counts[:], counts[:])/floats.Sum(counts[:]) {
					edges[a] |= 1 << h
				}
			}
		}
		return edges[a]
	}
	clock := func(t eventlog.Time) (hour, weekday int32, ok bool) {
		const thursday = 4 // 1970-01-01
		if t < 0 {
			return 0, 0, false
		}
		t = max(o.Local(t), 0)
		return int32(t % day / (day / 24)), int32((t/day + thursday) % 7), true
	}
	return Observer{
		Learn: func(c *Case) {
			for _, e := range c.Events {
				if h, d, ok := clock(e.began()); ok {
					byHour.add(h, e.Activity)
					byWeekday.add(d, e.Activity)
				}
				if h, _, ok := clock(e.Complete); ok {
					slot(&ends, e.Activity)[h]++
				}
			}
		},
		Event: func(c *Case) {
			e, previous := c.latest()
			if rare := edgesOf(e.Activity); rare != 1<<usual {
				if h, _, ok := clock(e.Complete); ok && rare>>h&1 == 0 {
					edge.observe(c, e.Activity, e.Complete, usual)
				} else if ok {
					edge.observe(c, e.Activity, e.Complete, float64(h))
				}
			}
			if previous != nil && previous.began()/(day/24) == e.began()/(day/24) {
				return
			}
			if h, d, ok := clock(e.began()); ok {
				hour.observe(c, 0, e.began(), float64(h))
				weekday.observe(c, 0, e.began(), float64(d))
			}
		},
	}
}}
