package features

import (
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// staffing observes who does each activity, and who works on a case at all.
var staffing = &Family{Name: "staffing", Perspective: drift.Resource, Spells: Absences, New: func(o *Output) Observer {
	var tasks vote
	batches := o.newBatchFilter()
	does := o.each(func(a int32) Feature {
		return Feature{Kind: Label, Label: func(r int32) Words { return o.about(o.activity(a)+" is done by "+o.resource(r), a) }}
	})
	works := o.one(Feature{Kind: Label, Label: func(r int32) Words {
		return o.withMainTask("A case has work by "+o.resource(r), &tasks, r)
	}})
	return Observer{
		Learn: func(c *Case) {
			for _, e := range c.Events {
				if e.Resource != eventlog.NoName {
					tasks.add(e.Resource, e.Activity)
				}
			}
		},
		Event: func(c *Case) {
			if e, _ := c.latest(); e.Resource != eventlog.NoName && batches.isFirst(c, e) {
				does.observe(c, e.Activity, e.began(), float64(e.Resource))
				works.observe(c, 0, e.began(), float64(e.Resource))
			}
		},
	}
}}

// handover observes whether people keep a case, and else whether they pass it to
// their usual colleague: the commonest in a table of who follows whom.
var handover = &Family{Name: "handover", Perspective: drift.Resource, Spells: Absences, New: func(o *Output) Observer {
	keeps := o.perActivity("", " stays with the same resource", Feature{Kind: Flag})
	returns := o.perActivity("", " goes to a resource that has had the case", Feature{Kind: Flag})
	usual := o.perActivity("", " goes to the usual colleague", Feature{Kind: Flag})
	var givers pairIndex // of an activity and who had the case before
	var receivers vote
	batches := o.newBatchFilter()
	staffed := func(e, previous *Event) bool {
		return previous != nil && previous.Resource != eventlog.NoName && e.Resource != eventlog.NoName
	}
	return Observer{
		Learn: func(c *Case) {
			for i := 1; i < len(c.Events); i++ {
				if e, previous := &c.Events[i], &c.Events[i-1]; staffed(e, previous) && e.Resource != previous.Resource {
					receivers.add(givers.of(e.Activity, previous.Resource), e.Resource)
				}
			}
		},
		Event: func(c *Case) {
			e, previous := c.latest()
			if !staffed(e, previous) || !batches.isFirst(c, e) {
				return
			}
			kept, known := e.Resource == previous.Resource, false
			if keeps.observe(c, e.Activity, e.began(), flag(kept)); kept {
				return
			}
			for i := max(len(c.Events)-farthestBack, 0); i < len(c.Events)-1; i++ {
				known = known || c.Events[i].Resource == e.Resource
			}
			returns.observe(c, e.Activity, e.began(), flag(known))
			if colleague, ok := receivers.winner(givers.of(e.Activity, previous.Resource)); ok {
				usual.observe(c, e.Activity, e.began(), flag(e.Resource == colleague))
			}
		},
	}
}}
