package scan

import (
	"math"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// describeArrivals describes the time between arrivals, if the cases are in
// order of arrival, and how long a case takes.
func (d *describer) describeArrivals() {
	gaps, cycle := &measure{unit: inSeconds}, &measure{unit: inSeconds, compressed: true}
	previous, ordered := eventlog.NoTime, true
	for c := range d.cases {
		began := d.log.Began(d.offset + c)
		gap := began.Since(previous)
		ordered = ordered && (c >= d.learnt || !(gap < 0))
		gaps.add(c, gap)
		cycle.add(c, d.log.Finished(d.offset+c).Since(began))
		previous = began
	}
	if ordered {
		d.addMeasure(feature{
			family: arrivalFamily, name: "Time between arrivals", subject: drift.Subject{Arrivals: true}, anchor: noAnchor, measure: gaps,
		})
	}
	d.addMeasure(feature{family: delayFamily, name: "Cycle time", anchor: noAnchor, measure: cycle})
}

// describeDurations describes each activity's service and waiting time or,
// where an event has no start, its sojourn time.
func (d *describer) describeDurations() {
	times := make([]struct{ service, waiting, sojourn perCase }, len(d.activities))
	for c := range d.cases {
		from, to := d.span(c)
		for e := from; e < to; e++ {
			t := &times[d.log.Activity[e]]
			if service := d.log.Service(e); service > 0 {
				t.service.add(c, service)
				if e > from {
					t.waiting.add(c, d.log.Waiting(d.offset+c, e))
				}
			} else if e > from {
				t.sojourn.add(c, d.log.Sojourn(d.offset+c, e))
			}
		}
	}
	services := make([]*measure, len(d.activities))
	for _, a := range d.described {
		add := func(family *family, name string, values *perCase) *measure {
			values.unit, values.compressed = inSeconds, family.queued
			if d.addMeasure(feature{family: family, name: name + a.name, subject: about(a.name), anchor: a.code, measure: values.close()}) == nil {
				return nil
			}
			return &values.measure
		}
		t := &times[a.code]
		services[a.code] = add(serviceFamily, "Service time of ", &t.service)
		add(delayFamily, "Waiting time before ", &t.waiting)
		pace := add(delayFamily, "Sojourn time of ", &t.sojourn)
		if services[a.code] != nil {
			pace = services[a.code]
		}
		if pace != nil {
			d.addHalves(pace, a.name+" is quick", a.name+" is slow", about(a.name), a.stage)
		}
	}
	d.describeSpeed(services)
}

// describeSpeed describes service times as multiples of what is usual for their
// activities, for each resource and for all work together. That shows a slight
// change which is spread over many activities.
func (d *describer) describeSpeed(services []*measure) {
	usual := make([]float64, len(services))
	for a, m := range services {
		if usual[a] = math.NaN(); m != nil {
			sample := m.sample(0, d.learnt)
			usual[a] = float64(sample[len(sample)/2])
		}
	}
	overall := perCase{measure: measure{unit: timesUsual}}
	var index keyIndex
	var names []string
	var speeds []*perCase
	for c := range d.cases {
		from, to := d.span(c)
		for e := from; e < to; e++ {
			ratio := min(d.log.Service(e)/usual[d.log.Activity[e]], 4)
			if !(ratio > 0) {
				continue
			}
			overall.add(c, ratio)
			if resource := d.log.Resource[e]; resource != eventlog.NoName {
				i := index.of(uint64(resource))
				if i == len(speeds) && i < mostResources {
					names, speeds = append(names, d.log.Resources.Name(resource)), append(speeds, &perCase{measure: measure{unit: timesUsual}})
				}
				if i < len(speeds) {
					speeds[i].add(c, ratio)
				}
			}
		}
	}
	everyone := d.addMeasure(feature{family: serviceFamily, name: "Service times, against the usual", anchor: noAnchor, measure: overall.close()})
	for i, speed := range speeds {
		d.addMeasure(feature{
			family: resourceFamily, name: "Service times of " + names[i] + ", against the usual", anchor: noAnchor,
			measure: speed.close(), plain: everyone,
		})
	}
}
