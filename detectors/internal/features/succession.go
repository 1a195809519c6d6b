package features

import "github.com/driftbench/driftbench/drift"

// succession observes what directly follows each activity, and how a case starts
// and ends.
var succession = &Family{Name: "succession", Perspective: drift.ControlFlow, New: func(o *Output) Observer {
	edge := func(words string) *set {
		return o.one(Feature{Kind: Label, Label: func(a int32) Words { return o.about(words+o.activity(a), a) }})
	}
	first, last := edge("A case starts with "), edge("A case ends with ")
	next := o.each(func(a int32) Feature {
		return Feature{Kind: Label, Label: func(b int32) Words {
			return o.about(o.activity(a)+" is directly followed by "+o.activity(b), a, b)
		}}
	})
	return Observer{
		Event: func(c *Case) {
			if e, previous := c.latest(); previous == nil {
				first.observe(c, 0, c.Began, float64(e.Activity))
			} else {
				next.observe(c, previous.Activity, previous.Complete, float64(e.Activity))
			}
		},
		End: func(c *Case) {
			if len(c.Events) > 0 {
				e, _ := c.latest()
				last.observe(c, 0, c.Now, float64(e.Activity))
			}
		},
	}
}}
