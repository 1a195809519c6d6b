package models

import (
	"iter"
	"slices"
)

// A Graph indexes the nodes and flows of a model. It is good until nodes or
// flows are added, removed or rewired.
type Graph struct {
	// Node is keyed by id.
	Node map[string]*Node
	// In and Out hold each node's flows, by node id, in the model's order.
	In, Out map[string][]*Flow
	// Start is the start event, or nil.
	Start *Node
	// Boundaries holds the boundary events of each activity, and Within the
	// sub-process around each node, by id. Both are nil in a model with neither.
	Boundaries map[string][]*Node
	Within     map[string]*Node
	// hasEnd holds the sub-processes with an end event of their own.
	hasEnd map[*Node]bool
}

// Graph indexes the model.
func (m *Model) Graph() Graph {
	size := len(m.Nodes)
	g := Graph{Node: make(map[string]*Node, size), In: make(map[string][]*Flow, size), Out: make(map[string][]*Flow, size)}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		g.Node[n.ID] = n
		if (n.Kind == SubProcess || n.Kind == Boundary) && g.Boundaries == nil {
			g.Boundaries = map[string][]*Node{}
		}
		switch n.Kind {
		case Start:
			g.Start = n
		case Boundary:
			g.Boundaries[n.Attachment.Host] = append(g.Boundaries[n.Attachment.Host], n)
		}
	}
	for i := range m.Flows {
		f := &m.Flows[i]
		g.Out[f.From], g.In[f.To] = append(g.Out[f.From], f), append(g.In[f.To], f)
	}
	if g.Boundaries != nil && g.Start != nil {
		g.findScopes()
	}
	return g
}

// Next yields the nodes that a token can come to straight from n: along flows,
// into and out of sub-processes, round loops, and at boundary events. The flow
// out of a sub-process that never ends counts as leading on from its beginning.
func (g Graph) Next(n *Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) {
		left := n // the node whose flows the token takes
		if within := g.Within[n.ID]; n.Kind.isEnd() && within != nil {
			left = within
		}
		flows := g.Out[left.ID]
		if n.Kind == SubProcess {
			if g.hasEnd[n] {
				flows = nil
			}
			flows = append([]*Flow{{To: n.Content}}, flows...)
		} else if left.Loop.IsSet() && !yield(left) {
			return
		}
		for _, f := range flows {
			if !yield(g.Node[f.To]) {
				return
			}
		}
		slices.Values(g.Boundaries[n.ID])(yield)
	}
}

// EndsCase reports whether n is an end event outside all sub-processes.
func (g Graph) EndsCase(n *Node) bool { return n.Kind.isEnd() && g.Within[n.ID] == nil }

// Reach returns the nodes that lie on a path from the node with the given id,
// nearest first and beginning with that node. A path does not go on from a
// node for which stop, which may be nil, returns true.
func (g Graph) Reach(id string, stop func(*Node) bool) []*Node {
	return g.reach(g.Node[id], stop, func(_, _ *Node) bool { return true })
}

func (g Graph) reach(first *Node, stop func(*Node) bool, follows func(from, to *Node) bool) []*Node {
	found, seen := []*Node{first}, map[*Node]bool{first: true}
	for i := 0; i < len(found); i++ {
		if stop != nil && stop(found[i]) {
			continue
		}
		for n := range g.Next(found[i]) {
			if !seen[n] && follows(found[i], n) {
				seen[n], found = true, append(found, n)
			}
		}
	}
	return found
}

// Possible is like [Graph.Reach] from the start, but keeps off the branches that
// no case takes.
func (g Graph) Possible(stop func(*Node) bool) []*Node { return g.reach(g.Start, stop, g.mayTake) }

func (g Graph) mayTake(from, to *Node) bool {
	out := g.Out[from.ID]
	return !from.Kind.IsChoice() || len(out) == 1 || slices.ContainsFunc(out, func(f *Flow) bool {
		return f.To == to.ID && (f.Probability > 0 || f.ID == from.Default ||
			slices.ContainsFunc(from.Rules, func(r Rule) bool { return r.Probabilities[f.ID] > 0 }))
	})
}

// MayDo reports whether some case can reach one of the activities.
func (g Graph) MayDo(activities ...string) bool {
	return slices.ContainsFunc(g.Possible(nil), func(n *Node) bool { return n.Kind == Task && slices.Contains(activities, n.Name) })
}
