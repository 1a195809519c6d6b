package scan

import (
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// describeResources describes who works on a case, and who does each activity.
func (d *describer) describeResources() {
	keys := func(key func(e int) uint64) func(int, []uint64) []uint64 {
		return func(c int, keys []uint64) []uint64 {
			from, to := d.span(c)
			for e := from; e < to; e++ {
				if d.log.Resource[e] != eventlog.NoName {
					keys = append(keys, key(e))
				}
			}
			return keys
		}
	}
	if d.log.Resources.Len() == 0 {
		return
	}
	mainTask := map[int32]string{}
	for _, g := range d.groups(mostLinks, keys(func(e int) uint64 { return link(d.log.Activity[e], d.log.Resource[e]) })) {
		code, resource := unlink(g.key)
		if a := d.activities[code]; a != nil {
			d.addShare(feature{
				family: resourceFamily, name: a.name + " is done by " + d.log.Resources.Name(resource),
				subject: about(a.name), anchor: a.code, among: a.cases, hits: g.cases,
			})
			if _, ok := mainTask[resource]; !ok {
				mainTask[resource] = a.name
			}
		}
	}
	for _, g := range d.groups(mostResources, keys(func(e int) uint64 { return uint64(d.log.Resource[e]) })) {
		f := feature{family: resourceFamily, name: d.log.Resources.Name(int32(g.key)), anchor: noAnchor, among: d.everyCase, hits: g.cases}
		if task, ok := mainTask[int32(g.key)]; ok {
			f.name, f.subject = f.name+", who most often does "+task+",", about(task)
		}
		f.name += " works on the case"
		d.addShare(f)
	}
}

// describeAttributes describes each case attribute, and the first value in each
// case of each event attribute.
func (d *describer) describeAttributes() {
	for i := range d.log.CaseAttributes {
		attribute := &d.log.CaseAttributes[i]
		d.describeAttribute(attribute, attribute.Values[d.offset:d.offset+d.cases])
	}
	firsts := make([]float64, d.cases)
	for i := range d.log.EventAttributes {
		attribute := &d.log.EventAttributes[i]
		for c := range firsts {
			from, to := d.span(c)
			firsts[c] = math.NaN()
			if at := slices.IndexFunc(attribute.Values[from:to], present); at >= 0 {
				firsts[c] = attribute.Values[from+at]
			}
		}
		d.describeAttribute(attribute, firsts)
	}
}

func present(value float64) bool { return !math.IsNaN(value) }

func (d *describer) describeAttribute(attribute *eventlog.Attribute, values []float64) {
	numeric := attribute.Kind == eventlog.Number || attribute.Kind == eventlog.Integer
	if attribute.Kind == eventlog.Date || d.bookkeeping(values[:min(d.learnt, 1<<16)], numeric) {
		return
	}
	name, subject := attribute.Name, drift.Subject{Attributes: []string{attribute.Name}}
	if numeric {
		m := &measure{unit: unitless}
		for c, value := range values {
			m.add(c, value)
		}
		if d.addMeasure(feature{family: dataFamily, name: name, subject: subject, anchor: noAnchor, measure: m}) != nil {
			d.addHalves(m, name+" is low", name+" is high", subject, -1)
		}
		return
	}
	known := newBitset(d.cases)
	for _, g := range d.groups(mostLabels, func(c int, keys []uint64) []uint64 {
		if !present(values[c]) {
			return keys
		}
		known.add(c)
		return append(keys, uint64(values[c]))
	}) {
		label := strconv.FormatBool(g.key == 1)
		if attribute.Kind == eventlog.Text {
			label = attribute.Labels.Name(int32(g.key))
		}
		d.addShare(feature{family: dataFamily, name: name + " is " + label, subject: subject, anchor: noAnchor, among: known, hits: g.cases})
		d.addCondition(condition{name + " is " + label, subject, g.cases, -1})
	}
}

// bookkeeping reports whether values were made up by a program rather than by
// the process: an identifier, a running number, or a number for each variant.
// Those shift through any log.
func (d *describer) bookkeeping(values []float64, numeric bool) bool {
	firstWith := map[float64]int{}
	var firsts []int
	known, byVariant := 0, true
	for c, value := range values {
		if !present(value) {
			continue
		}
		known++
		if first, seen := firstWith[value]; !seen {
			firstWith[value], firsts = c, append(firsts, c)
		} else if byVariant {
			byVariant = slices.Equal(d.trace(c), d.trace(first))
		}
	}
	distinct := len(firsts)
	if byVariant && distinct > 2 && 10*distinct < 9*known {
		if _, variants := eventlog.Distinct(distinct, func(i int) []int32 { return d.trace(firsts[i]) }); 2*len(variants) > distinct {
			return true
		}
	}
	if !numeric {
		return distinct > mostLabels && 5*distinct > known
	}
	var rises, falls, compared int
	for c, later := range values[len(values)/8:] {
		if step := later - values[c]; present(step) {
			compared++
			if step > 0 {
				rises++
			} else if step < 0 {
				falls++
			}
		}
	}
	return 10*max(rises, falls) > 9*compared
}
