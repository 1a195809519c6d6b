package features

import (
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// queueing observes how work is taken from a queue: whether a task that had to
// wait was overtaken by one that came later, and whether a resource does it
// together with another, or straight after one of the same activity.
var queueing = &Family{Name: "queueing", Perspective: drift.Time, AcrossCases: true, Spells: Days, New: func(o *Output) Observer {
	overtaken := o.perActivity("A waiting ", " is overtaken", Feature{Kind: Flag})
	together := o.perActivity("", " is done in a batch", Feature{Kind: Flag})
	inRuns := o.perActivity("", " is its resource's second in a row", Feature{Kind: Flag})
	type served struct{ ready, began eventlog.Time }
	var latest [][recentTasks]served // by activity
	var turns []int
	var lastOf []Event // by resource, plus 1
	return Observer{Event: func(c *Case) {
		e, _ := c.latest()
		own, recent := served{c.ready(), e.began()}, slot(&latest, e.Activity)
		if own.ready != eventlog.NoTime {
			// Only a task that was in the queue with another tells of its order.
			rivals, passed := false, false
			for _, other := range recent {
				rivals = rivals || other.ready < other.began && own.ready < other.began && other.began < own.began
				passed = passed || own.ready < other.ready && other.began < own.began
			}
			if rivals || passed {
				overtaken.observe(c, e.Activity, own.began, flag(passed))
			}
			turn := slot(&turns, e.Activity)
			recent[*turn%recentTasks], *turn = own, *turn+1
		}
		if last := slot(&lastOf, e.Resource+1); e.Complete != eventlog.NoTime {
			same := last.Activity == e.Activity
			together.observe(c, e.Activity, own.began, flag(same && (last.began() == e.began() || last.Complete == e.Complete)))
			inRuns.observe(c, e.Activity, own.began, flag(same))
			*last = *e
		}
	}}
}}

// recentTasks is how many of an activity's latest tasks may have overtaken one.
const recentTasks = 4
