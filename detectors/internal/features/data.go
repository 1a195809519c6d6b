package features

import (
	"math"
	"strconv"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// data observes each case attribute, the first value of each event attribute, and
// its value at each activity that has been seen to change it, with the size of that change.
var data = &Family{Name: "data", Perspective: drift.Data, Queues: NoQueue, New: func(o *Output) Observer {
	ofCases := o.each(func(i int32) Feature { return attribute(&o.Log.CaseAttributes[i], "") })
	firsts := o.each(func(i int32) Feature { return attribute(&o.Log.EventAttributes[i], "") })
	var updates pairIndex // of an attribute and an activity
	var updated []struct{ seen, changed float64 }
	later := o.each(func(key int32) Feature {
		i, a := updates.pair(key)
		return attribute(&o.Log.EventAttributes[i], o.activity(a))
	})
	change := func(words string, unit Unit) *set {
		return o.each(func(key int32) Feature {
			i, a := updates.pair(key)
			f := attribute(&o.Log.EventAttributes[i], o.activity(a))
			f.Name, f.Unit, f.Trait = f.Name+words, unit, false
			return f
		})
	}
	ratios, steps := change(", against its value before", LogRatio), change(", less its value before", Plain)
	caseColumns, eventColumns := o.observed(o.Log.CaseAttributes), o.observed(o.Log.EventAttributes)
	// before returns the value that attribute i had before event n of a case.
	before := func(c *Case, i int32, n int) float64 {
		for at := n - 1; at >= max(n-farthestBack, 0); at-- {
			if value := c.Events[at].Values[i]; !math.IsNaN(value) {
				return value
			}
		}
		return math.NaN()
	}
	return Observer{
		Learn: func(c *Case) {
			for n, e := range c.Events {
				for _, i := range eventColumns {
					if old := before(c, i, n); !math.IsNaN(old + e.Values[i]) {
						u := slot(&updated, updates.of(i, e.Activity))
						u.seen, u.changed = u.seen+1, u.changed+flag(old != e.Values[i])
					}
				}
			}
		},
		Begin: func(c *Case) {
			for _, i := range caseColumns {
				ofCases.observe(c, i, c.Began, c.Values[i])
			}
		},
		Event: func(c *Case) {
			e, _ := c.latest()
			for _, i := range eventColumns {
				if math.IsNaN(e.Values[i]) {
					continue
				}
				key, old := updates.of(i, e.Activity), before(c, i, len(c.Events)-1)
				if math.IsNaN(old) {
					firsts.observe(c, i, c.Now, e.Values[i])
				}
				if u := slot(&updated, key); u.changed > tuning.RarestTrait*u.seen {
					later.observe(c, key, c.Now, e.Values[i])
					if kind := o.Log.EventAttributes[i].Kind; kind == eventlog.Number || kind == eventlog.Integer {
						ratios.observe(c, key, c.Now, math.Log(e.Values[i]/old))
						steps.observe(c, key, c.Now, e.Values[i]-old)
					}
				}
			}
		},
	}
}}

func (o *Output) observed(attributes []eventlog.Attribute) (columns []int32) {
	for i, a := range attributes {
		if !o.Ignored[a.Name] {
			columns = append(columns, int32(i))
		}
	}
	return columns
}

// attribute describes an attribute's values at one activity, or at any if that is empty.
func attribute(a *eventlog.Attribute, activity string) Feature {
	f := Feature{Words: Words{a.Name, drift.Subject{Attributes: []string{a.Name}}}, Trait: true}
	if activity != "" {
		f.Name, f.Subject.Activities = a.Name+" at "+activity, []string{activity}
	}
	if a.Kind == eventlog.Text || a.Kind == eventlog.Boolean {
		f.Kind, f.Label = Label, func(code int32) Words {
			if a.Kind == eventlog.Boolean {
				return Words{f.Name + " is " + strconv.FormatBool(code == 1), f.Subject}
			}
			return Words{f.Name + " is " + a.Labels.Name(code), f.Subject}
		}
	}
	return f
}
