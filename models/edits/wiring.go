package edits

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/driftbench/driftbench/models"
)

// A wiring rewires a model's graph. It knows nodes and flows by id, as adding
// or removing one moves the others.
type wiring struct{ *models.Model }

// A fragment is a part of the graph that is entered only at its first node, by
// one flow, and left only from its last node, by one flow.
type fragment struct{ first, last string }

// newID returns an id that is not in use. It depends only on the hint and on
// the ids that it collides with, so other edits seldom change it.
func (w wiring) newID(hint string) string {
	hint = strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return '_'
	}, hint)
	id := hint
	for n := 2; w.Node(id) != nil || slices.ContainsFunc(w.Flows, func(f models.Flow) bool { return f.ID == id }); n++ {
		id = hint + "_" + strconv.Itoa(n)
	}
	return id
}

func (w wiring) add(n models.Node, hint string) string {
	n.ID, n.Bounds = w.newID(hint), models.Box{}
	w.Nodes = append(w.Nodes, n)
	return n.ID
}

func (w wiring) connect(from, to string, probability float64) {
	w.Flows = append(w.Flows, models.Flow{ID: w.newID(from + "_to_" + to), From: from, To: to, Probability: probability})
}

// exit returns the first flow out of a node, until flows are added or removed.
func (w wiring) exit(id string) *models.Flow {
	return &w.Flows[slices.IndexFunc(w.Flows, func(f models.Flow) bool { return f.From == id })]
}

func (w wiring) entries(id string) []*models.Flow {
	var flows []*models.Flow
	for i := range w.Flows {
		if w.Flows[i].To == id {
			flows = append(flows, &w.Flows[i])
		}
	}
	return flows
}

// entry returns the flow into a task or a fragment, until flows are added or
// removed. Where there are several, it first merges them in a gateway.
func (w wiring) entry(id string) *models.Flow {
	if flows := w.entries(id); len(flows) > 1 {
		merge := w.add(models.Node{Kind: models.Exclusive}, "merge_"+id)
		for _, f := range flows {
			redirect(f, merge)
		}
		w.connect(merge, id, 1)
	}
	return w.entries(id)[0]
}

func redirect(f *models.Flow, to string) { f.To, f.Waypoints = to, nil }

// splice leads a flow through a fragment that is not connected yet.
func (w wiring) splice(f *models.Flow, part fragment) {
	to := f.To
	redirect(f, part.first)
	w.connect(part.last, to, 1)
}

// detach takes a fragment out of its place, and returns the id of the flow that
// now bridges the gap.
func (w wiring) detach(part fragment) string {
	in := w.entry(part.first)
	id, out := in.ID, *w.exit(part.last)
	redirect(in, out.To)
	w.deleteFlow(out.ID)
	return id
}

func (w wiring) flow(id string) *models.Flow {
	return &w.Flows[slices.IndexFunc(w.Flows, func(f models.Flow) bool { return f.ID == id })]
}

func (w wiring) deleteFlow(id string) {
	w.Flows = slices.DeleteFunc(w.Flows, func(f models.Flow) bool { return f.ID == id })
}

// delete removes a node that has one flow out, and bridges the gap.
func (w wiring) delete(id string) {
	w.detach(fragment{id, id})
	w.Nodes = slices.DeleteFunc(w.Nodes, func(n models.Node) bool { return n.ID == id })
}

// A branch is one way through a block. Its zero fragment is the empty way.
type branch struct {
	fragment
	probability float64
}

// block puts loose branches between a split and a join.
func (w wiring) block(kind models.Kind, hint string, branches ...branch) fragment {
	split, join := w.add(models.Node{Kind: kind}, "split_"+hint), w.add(models.Node{Kind: kind}, "join_"+hint)
	for _, b := range branches {
		if b.first == "" {
			w.connect(split, join, b.probability)
		} else {
			w.connect(split, b.first, b.probability)
			w.connect(b.last, join, 1)
		}
	}
	return fragment{split, join}
}

// optional makes a loose fragment happen with the given probability.
func (w wiring) optional(part fragment, p float64) fragment {
	return w.block(models.Exclusive, part.first, branch{part, p}, branch{probability: 1 - p})
}

// loop makes a loose fragment happen again with the given probability. The
// caller adds the flow out, which has the rest of the probability.
func (w wiring) loop(part fragment, p float64) fragment {
	gateway := func(role string) string { return w.add(models.Node{Kind: models.Exclusive}, role+"_"+part.first) }
	merge, again := gateway("merge"), gateway("again")
	w.connect(merge, part.first, 1)
	w.connect(part.last, again, 1)
	w.connect(again, merge, p)
	return fragment{merge, again}
}
