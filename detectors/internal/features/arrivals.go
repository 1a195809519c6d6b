package features

import (
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

const day = eventlog.Time(24 * 3600 * 1e6)

// arrivals observes the time between cases, and their number on each day that
// has any. A burst is many short gaps, but only one busy day.
var arrivals = &Family{Name: "arrivals", Perspective: drift.Time, AcrossCases: true, Queues: NoQueue, Spells: Days, New: func(o *Output) Observer {
	subject := drift.Subject{Arrivals: true}
	gaps := o.one(Feature{Words: Words{"Time between arrivals", subject}, Unit: Seconds})
	daily := o.one(Feature{Words: Words{"Cases on a day with arrivals", subject}})
	// An observation belongs to the case that opened its gap or its day.
	var previous, opener Case
	days, count := 0, 0
	return Observer{Begin: func(c *Case) {
		if c.Began == eventlog.NoTime {
			return
		}
		if count > 0 {
			gaps.observe(&previous, 0, previous.Began, c.Began.Since(previous.Began))
		}
		previous = Case{Index: c.Index, Began: c.Began, Now: c.Began}
		if count == 0 || o.Local(c.Began)/day != o.Local(opener.Began)/day {
			if days++; days > 2 { // the first day may be a part of one
				daily.observe(&opener, 0, opener.Began, float64(count))
			}
			opener, count = previous, 0
		}
		count++
	}}
}}
