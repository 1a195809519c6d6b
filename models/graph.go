package models

// A Graph indexes the nodes and flows of a model. It is good until nodes or
// flows are added, removed or rewired.
type Graph struct {
	// Node is keyed by id.
	Node map[string]*Node
	// In and Out hold each node's flows, by node id, in the model's order.
	In, Out map[string][]*Flow
	// Start is the start event, or nil.
	Start *Node
}

// Graph indexes the model.
func (m *Model) Graph() Graph {
	size := len(m.Nodes)
	g := Graph{Node: make(map[string]*Node, size), In: make(map[string][]*Flow, size), Out: make(map[string][]*Flow, size)}
	for i := range m.Nodes {
		n := &m.Nodes[i]
		g.Node[n.ID] = n
		if n.Kind == Start {
			g.Start = n
		}
	}
	for i := range m.Flows {
		f := &m.Flows[i]
		g.Out[f.From], g.In[f.To] = append(g.Out[f.From], f), append(g.In[f.To], f)
	}
	return g
}

// Reach returns the nodes that lie on a path from the node with the given id,
// nearest first and beginning with that node. A path does not go on from a
// node for which stop, which may be nil, returns true.
func (g Graph) Reach(id string, stop func(*Node) bool) []*Node {
	found, seen := []*Node{g.Node[id]}, map[string]bool{id: true}
	for i := 0; i < len(found); i++ {
		if stop != nil && stop(found[i]) {
			continue
		}
		for _, f := range g.Out[found[i].ID] {
			if !seen[f.To] {
				seen[f.To] = true
				found = append(found, g.Node[f.To])
			}
		}
	}
	return found
}
