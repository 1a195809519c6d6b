package features

import (
	"math"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// speed observes service times as multiples of what is usual for their
// activities, for each resource and for all work together. That shows a slight
// change which is spread over many activities.
var speed = &Family{Name: "speed", Perspective: drift.Resource, Queues: NoQueue, New: func(o *Output) Observer {
	var usual []struct{ logs, count float64 }
	var tasks vote
	ownBatches, allBatches := o.newBatchFilter(), o.newBatchFilter()
	own := o.each(func(r int32) Feature {
		return Feature{Words: o.withMainTask("Service times of "+o.resource(r)+", against the usual", &tasks, r), Unit: LogRatio}
	})
	all := o.one(Feature{Words: Words{Name: "Service times, against the usual"}, Unit: LogRatio, Summary: true})
	ratio := func(e *Event) float64 {
		u := slot(&usual, e.Activity)
		const steps = 1 << 12 // coarser than the rounding error of a mean, so that equal times tie
		return math.Floor((roughLog(e.worked())-u.logs/u.count)*steps+0.5) / steps
	}
	return Observer{
		Learn: func(c *Case) {
			for _, e := range c.Events {
				if u := slot(&usual, e.Activity); e.hasService() {
					if u.logs, u.count = u.logs+roughLog(e.worked()), u.count+1; e.Resource != eventlog.NoName {
						tasks.add(e.Resource, e.Activity)
					}
				}
			}
		},
		Event: func(c *Case) {
			if e, _ := c.latest(); e.Resource != eventlog.NoName && e.hasService() && ownBatches.isFirst(c, e) {
				own.observe(c, e.Resource, e.Start, ratio(e))
			}
		},
		End: func(c *Case) {
			sum, count := 0.0, 0.0
			for i := range c.Events {
				if e := &c.Events[i]; e.hasService() && allBatches.isFirst(c, e) {
					sum, count = sum+ratio(e), count+1
				}
			}
			all.observe(c, 0, c.Began, sum/count)
		},
	}
}}

// roughLog is the natural logarithm to within 0.004, in a fifth of the time.
func roughLog(x float64) float64 {
	bits := math.Float64bits(x)
	fraction := float64(bits&(1<<52-1)) / (1 << 52)
	return (float64(int(bits>>52)-1023) + fraction + 0.346*fraction*(1-fraction)) * math.Ln2
}
