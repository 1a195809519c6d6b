package models

import "slices"

// flatten redraws sub-processes and boundary events with plain flows, for a
// diagram: content stands in place, and events are branches beside their host.
func (m *Model) flatten() {
	g := m.Graph()
	if g.Within == nil {
		return
	}
	var nodes []Node
	var flows []Flow
	connect := func(from, to string) { flows = append(flows, Flow{ID: from + "__" + to, From: from, To: to}) }
	entry := func(id string) string {
		if len(g.Boundaries[id]) > 0 {
			return id + "__events"
		}
		return id
	}
	exit := func(n *Node) string {
		if n.Kind == SubProcess {
			return n.ID + "__done"
		}
		return n.ID
	}
	for _, n := range m.Nodes {
		drawn := Node{ID: n.ID, Name: n.Name, Kind: n.Kind}
		if events := g.Boundaries[n.ID]; len(events) > 0 {
			kind := Exclusive
			if slices.ContainsFunc(events, func(b *Node) bool { return !b.Attachment.Interrupts }) {
				kind = Inclusive
			}
			nodes = append(nodes, Node{ID: entry(n.ID), Kind: kind})
			connect(entry(n.ID), n.ID)
		}
		switch within := g.Within[n.ID]; {
		case n.Kind == Boundary:
			drawn.Kind = Catch
			connect(entry(n.Attachment.Host), n.ID)
		case n.Kind == SubProcess:
			drawn.Kind, nodes = Catch, append(nodes, Node{ID: exit(&n), Kind: Catch})
			connect(n.ID, n.Content)
		case n.Kind.isEnd() && within != nil:
			drawn.Kind = Catch
			connect(n.ID, exit(within))
		}
		nodes = append(nodes, drawn)
	}
	for _, f := range m.Flows {
		flows = append(flows, Flow{ID: f.ID, Name: f.Name, From: exit(g.Node[f.From]), To: entry(f.To)})
	}
	m.Nodes, m.Flows = nodes, flows
}
