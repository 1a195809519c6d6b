package features

import "github.com/driftbench/driftbench/drift"

// occurrence observes whether each activity occurs, and how often.
var occurrence = &Family{Name: "occurrence", Perspective: drift.ControlFlow, New: func(o *Output) Observer {
	occurs := o.perActivity("", "", Feature{Kind: Mark, Trait: true})
	runs := o.perActivity("Times that a case does ", "", Feature{})
	length := o.one(Feature{Words: Words{Name: "Events in a case"}, Summary: true})
	var counts []int
	var repeats []bool
	// count visits each activity of a case once.
	count := func(c *Case, visit func(activity int32, times int)) {
		for _, e := range c.Events {
			*slot(&counts, e.Activity)++
		}
		for _, e := range c.Events {
			if times := counts[e.Activity]; times > 0 {
				counts[e.Activity] = 0
				visit(e.Activity, times)
			}
		}
	}
	return Observer{
		Learn: func(c *Case) {
			count(c, func(a int32, times int) { *slot(&repeats, a) = *slot(&repeats, a) || times > 1 })
		},
		Event: func(c *Case) {
			e, _ := c.latest()
			occurs.observe(c, e.Activity, e.began(), 1)
		},
		End: func(c *Case) {
			length.observe(c, 0, c.Began, float64(len(c.Events)))
			count(c, func(a int32, times int) {
				if *slot(&repeats, a) {
					runs.observe(c, a, c.Began, float64(times))
				}
			})
		},
	}
}}
