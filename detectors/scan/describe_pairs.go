package scan

import (
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A condition is something that holds in some cases, and may sway what they do later.
type condition struct {
	phrase  string
	subject drift.Subject
	cases   bitset
	stage   float64 // how far into a trace it is known
}

// splitsCases reports whether neither the learnt cases in the set, nor those
// outside it, are rare.
func (d *describer) splitsCases(cases bitset) bool {
	all, inside := d.everyCase.count(cases, 0, d.learnt)
	return min(inside, all-inside) >= max(all/50, 2*leastSide)
}

func (d *describer) addCondition(c condition) {
	if d.splitsCases(c.cases) {
		d.conditions = append(d.conditions, c)
	}
}

// addHalves adds the conditions that a measure is low and that it is high. The
// cut leaves the least variance within the two, and so falls between two modes.
func (d *describer) addHalves(m *measure, lowPhrase, highPhrase string, subject drift.Subject, stage float64) {
	sample := m.sample(0, d.learnt)
	var all, below tally
	for i, x := range sample {
		sample[i] = min(max(x, m.low), m.high)
		all = all.plus(tally{n: 1, sum: float64(sample[i])})
	}
	cut, best := sample[0], 0.0
	for i, x := range sample[:len(sample)-1] {
		below = below.plus(tally{n: 1, sum: float64(x)})
		above := all.minus(below)
		step := above.mean() - below.mean()
		if between := below.n * above.n * step * step; between > best && x < sample[i+1] {
			cut, best = (x+sample[i+1])/2, between
		}
	}
	low, high := newBitset(d.cases), newBitset(d.cases)
	for i, c := range m.cases {
		if m.scaled(m.values[i]) > cut {
			high.add(int(c))
		} else {
			low.add(int(c))
		}
	}
	if d.splitsCases(low) && d.splitsCases(high) {
		d.conditions = append(d.conditions, condition{highPhrase, subject, high, stage}, condition{lowPhrase, subject, low, stage})
	}
}

// describePairs describes whether an activity occurs, given something earlier in
// the case. These shares can change while every single frequency stays as it was.
func (d *describer) describePairs() {
	var outcomes []*activity
	var present, absent []condition // in this order, so that the plainer wording wins a tie
	for _, a := range d.described {
		if len(outcomes) < mostOutcomes && d.splitsCases(a.cases) {
			outcomes = append(outcomes, a)
			present = append(present, condition{a.name + " occurs", about(a.name), a.cases, a.stage})
			absent = append(absent, condition{a.name + " does not occur", about(a.name), d.everyCase.without(a.cases), a.stage})
		}
	}
	for _, given := range slices.Concat(present, absent, d.conditions[:min(len(d.conditions), mostConditions)]) {
		for _, a := range outcomes {
			if given.stage < a.stage {
				subject := drift.Subject{Activities: slices.Concat([]string{a.name}, given.subject.Activities), Attributes: given.subject.Attributes}
				d.addShare(feature{
					family: pairFamily, name: a.name, condition: given.phrase, subject: subject, anchor: noAnchor,
					among: given.cases, hits: a.cases, plain: a.presence,
				})
			}
		}
	}
}
