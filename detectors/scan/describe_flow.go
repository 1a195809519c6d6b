package scan

// edge stands for the start or the end of a trace in a succession.
const edge = -1

// describeOccurrence finds the activities, and describes whether and how often each occurs.
func (d *describer) describeOccurrence() {
	d.activities = make([]*activity, d.log.Activities.Len())
	for _, g := range d.groups(mostActivities, func(c int, keys []uint64) []uint64 {
		for _, a := range d.trace(c) {
			keys = append(keys, uint64(a))
		}
		return keys
	}) {
		a := &activity{code: int32(g.key), name: d.log.Activities.Name(int32(g.key)), cases: g.cases}
		a.presence = d.addShare(feature{
			family: occurrenceFamily, name: a.name, subject: about(a.name), anchor: noAnchor,
			among: d.everyCase, hits: a.cases,
		})
		d.activities[a.code], d.described = a, append(d.described, a)
	}

	counts := make([]struct {
		inCase, learnt, places int
		repeated               bitset
	}, len(d.activities))
	length := &measure{unit: unitless}
	for c := range d.cases {
		trace := d.trace(c)
		length.add(c, float64(len(trace)))
		for place, a := range trace {
			count := &counts[a]
			if c < d.learnt {
				count.learnt, count.places = count.learnt+1, count.places+place
			}
			if count.inCase == c+1 && d.activities[a] != nil {
				if count.repeated == nil {
					count.repeated = newBitset(d.cases)
				}
				count.repeated.add(c)
			}
			count.inCase = c + 1
		}
	}
	d.addMeasure(feature{family: occurrenceFamily, name: "Events in a case", anchor: noAnchor, measure: length})

	often := make([]*measure, len(d.activities))
	for _, a := range d.described {
		count := counts[a.code]
		a.stage = float64(count.places) / float64(max(count.learnt, 1))
		if count.repeated == nil {
			continue
		}
		d.addShare(feature{
			family: occurrenceFamily, name: a.name + " is repeated", subject: about(a.name), anchor: a.code,
			among: a.cases, hits: count.repeated,
		})
		if cases, repeated := a.cases.count(count.repeated, 0, d.learnt); 4*repeated > cases {
			often[a.code] = &measure{unit: unitless}
		}
	}
	d.describeCounts(often)
}

// describeCounts fills in and adds the number of times that an activity occurs,
// for those that have a measure.
func (d *describer) describeCounts(often []*measure) {
	for c := range d.cases {
		for _, a := range d.trace(c) {
			switch m := often[a]; {
			case m == nil:
			case len(m.cases) > 0 && m.cases[len(m.cases)-1] == int32(c):
				m.values[len(m.values)-1]++
			default:
				m.add(c, 1)
			}
		}
	}
	for _, a := range d.described {
		if m := often[a.code]; m != nil {
			d.addMeasure(feature{
				family: occurrenceFamily, name: "Times that a case does " + a.name, subject: about(a.name), anchor: a.code, measure: m,
			})
		}
	}
}

// describeSuccession describes what directly follows each activity.
func (d *describer) describeSuccession() {
	for _, g := range d.groups(mostLinks, func(c int, keys []uint64) []uint64 {
		previous := int32(edge)
		for _, a := range d.trace(c) {
			keys, previous = append(keys, link(previous, a)), a
		}
		return append(keys, link(previous, edge))
	}) {
		first, second := unlink(g.key)
		f := feature{family: successionFamily, anchor: first, among: d.everyCase, hits: g.cases}
		switch name := d.log.Activities.Name; {
		case first == edge && second == edge:
			f.name = "A case has no events"
		case first == edge:
			f.name, f.subject = "A case starts with "+name(second), about(name(second))
		case d.activities[first] == nil:
			continue
		case second == edge:
			f.name, f.subject, f.among = name(first)+" ends the case", about(name(first)), d.activities[first].cases
		default:
			f.name = name(first) + " is directly followed by " + name(second)
			f.subject, f.among = about(name(first), name(second)), d.activities[first].cases
		}
		d.addShare(f)
	}
}
