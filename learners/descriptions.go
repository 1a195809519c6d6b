package learners

import (
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A description is a conjunction: the value that each feature must have, or anything.
type description []float64

const anything = -1

func (d description) covers(features []float64) bool {
	for i, value := range d {
		if value != anything && value != features[i] {
			return false
		}
	}
	return true
}

// widened returns the narrowest description that covers both d and the features.
func (d description) widened(features []float64) description {
	wide := slices.Clone(d)
	for i, value := range wide {
		if value != features[i] {
			wide[i] = anything
		}
	}
	return wide
}

func (d description) conditions() (n int) {
	for _, value := range d {
		if value != anything {
			n++
		}
	}
	return n
}

// An item is a description with the number of examples of each label that it
// covers in the window. The counts place it in one of FLORA's three sets: ADES
// if all are positive, NDES if all are negative, and PDES if there are both.
type item struct {
	description
	counts [2]int
}

func (it item) only(label int) bool { return it.counts[label] > 0 && it.counts[1-label] == 0 }

// A hypothesis is a window of examples and the items that describe it.
type hypothesis struct {
	window []drift.Example
	items  []item
}

// accepts reports whether an item of ADES covers the features.
func (h *hypothesis) accepts(features []float64) bool {
	return slices.ContainsFunc(h.items, func(it item) bool { return it.only(1) && it.covers(features) })
}

func (h *hypothesis) add(e drift.Example) {
	h.window = append(h.window, e)
	described := false
	for i := range h.items {
		if it := &h.items[i]; it.covers(e.Features) {
			it.counts[e.Label]++
			// If the example itself is in PDES, nothing wider can be consistent.
			described = described || it.only(e.Label) || it.conditions() == len(e.Features)
		}
	}
	if !described {
		h.describe(e)
	}
}

// describe widens an item of the example's own set as little as possible to
// cover it. If each would then cover the other label, the example becomes an item.
func (h *hypothesis) describe(e drift.Example) {
	best, most := h.count(e.Features), -1
	for _, it := range h.items {
		if !it.only(e.Label) {
			continue
		}
		if wide := h.count(it.widened(e.Features)); wide.only(e.Label) && wide.conditions() > most {
			best, most = wide, wide.conditions()
		}
	}
	h.items = slices.DeleteFunc(h.items, func(it item) bool { return best.only(e.Label) && best.covers(it.description) })
	h.items = append(h.items, best)
}

func (h *hypothesis) count(d description) item {
	it := item{description: d}
	for _, e := range h.window {
		if d.covers(e.Features) {
			it.counts[e.Label]++
		}
	}
	return it
}

// forget drops the oldest n examples, and the items that then cover none.
func (h *hypothesis) forget(n int) {
	for _, e := range h.window[:n] {
		for i := range h.items {
			if it := &h.items[i]; it.covers(e.Features) {
				it.counts[e.Label]--
			}
		}
	}
	h.window = h.window[n:]
	h.items = slices.DeleteFunc(h.items, func(it item) bool { return it.counts == [2]int{} })
	h.dropSubsumed()
}

// dropSubsumed drops each item that a wider one of ADES or NDES makes needless.
func (h *hypothesis) dropSubsumed() {
	for i := len(h.items) - 1; i >= 0; i-- {
		narrow := h.items[i]
		if slices.ContainsFunc(h.items, func(wide item) bool {
			return (wide.only(0) || wide.only(1)) && wide.covers(narrow.description) && wide.conditions() < narrow.conditions()
		}) {
			h.items = slices.Delete(h.items, i, i+1)
		}
	}
}

// accepted returns the descriptions of ADES, sorted.
func (h *hypothesis) accepted() (concept []description) {
	for _, it := range h.items {
		if it.only(1) {
			concept = append(concept, it.description)
		}
	}
	slices.SortFunc(concept, slices.Compare)
	return concept
}

// coverage returns the positive examples that ADES covers for each condition it has.
func (h *hypothesis) coverage() float64 {
	var covered, conditions int
	for _, it := range h.items {
		if it.only(1) {
			covered += it.counts[1]
			conditions += it.conditions()
		}
	}
	return float64(covered) / float64(max(conditions, 1))
}
