package simulator

import (
	"slices"

	"github.com/driftbench/driftbench/models"
)

// An edge leads into a node by its incoming flow number slot.
type edge struct {
	node *node
	slot int
}

// skipMerges leads an edge past the gateways that only hand a token on. The
// bound is for a ring of them, which has no far side.
func (e *edge) skipMerges() {
	for skipped := 0; e.node.action == pass && skipped < 8; skipped++ {
		*e = e.node.out[0]
	}
}

func connect(from, to *node) {
	from.out = append(from.out, edge{to, len(to.in)})
	to.in = append(to.in, from)
}

// An element is the nodes that stand for one of the model, each of which does
// one thing. A token enters at the first and leaves from the last.
type element struct{ main, first, last *node }

// link makes the nodes of p and the edges between them.
func (c *compiler) link(p *program, g models.Graph) map[string]element {
	elements := make(map[string]element, len(p.model.Nodes))
	for i := range p.model.Nodes {
		source := &p.model.Nodes[i]
		elements[source.ID] = c.expand(p, source, g.Boundaries[source.ID])
	}
	for _, f := range p.model.Flows {
		connect(elements[f.From].last, elements[f.To].first)
	}
	for _, source := range p.model.Nodes {
		el := elements[source.ID]
		switch {
		case source.Kind == models.SubProcess:
			el.main.content = edge{node: elements[source.Content].first}
		case source.Kind == models.Boundary:
			attach(el.main, elements[source.Attachment.Host])
		case source.Throw.Raises != "":
			el.main.in[0].raises = elements[source.Throw.Raises].main
		}
	}
	return elements
}

// expand makes the nodes for one of the model. What an event throws comes before
// it. An activity with a loop or boundary events is the content of a frame.
func (c *compiler) expand(p *program, source *models.Node, events []*models.Node) element {
	add := func(role string, a action) *node {
		id := source.ID + role
		n := &node{action: a, index: int(c.nodes.Intern(id)), key: keyOf(id), source: source, mailbox: noMailbox}
		p.nodes = grow(p.nodes, c.nodes.Len())
		p.nodes[n.index] = n
		return n
	}
	main := add("", actions[source.Kind])
	el := element{main, main, main}
	before := func(role string, a action) *node {
		n := add(role, a)
		connect(n, el.first)
		el.first = n
		return n
	}
	throw := source.Throw
	if throw.Raises != "" {
		before("\x00raise", raise)
	}
	if throw.Compensation != nil {
		n := before("\x00compensate", compensate)
		if n.undoes = anyActivity; throw.Compensation.Activity != "" {
			n.undoes = int(c.nodes.Intern(throw.Compensation.Activity))
		}
	}
	if len(throw.Messages)+len(throw.Signals) > 0 {
		n := before("\x00post", post)
		n.messages, n.signals = c.mailboxesOf(throw.Messages), c.mailboxesOf(throw.Signals)
	}
	switch isOuter := func(b *models.Node) bool { return !b.Attachment.Inside && !b.Attachment.Compensates }; {
	case source.Kind == models.Boundary && !source.Attachment.Compensates:
		el.last = add("\x00trigger", trigger)
		connect(main, el.last)
	case source.Loop.IsSet() || slices.ContainsFunc(events, isOuter):
		frame := add("\x00frame", open)
		frame.isFrame, frame.content, el.first, el.last = true, edge{node: main}, frame, frame
		if source.Loop.IsSet() {
			frame.loop = &source.Loop
		}
		connect(main, add("\x00end", end))
	}
	return el
}

// attach gives a boundary event to the node whose scope it listens in.
func attach(event *node, host element) {
	how := event.source.Attachment
	switch {
	case how.Compensates:
		host.main.undo = event
		return
	case how.Inside:
		event.host = host.main
	default:
		event.host, event.in = host.first, host.first.in // a join waits for the tokens that can still bring it about
	}
	event.host.listeners = append(event.host.listeners, event)
}

// isLast reports whether a token that leaves the node ends with no more work.
func (n *node) isLast() bool {
	for range 8 { // as in skipMerges
		switch n = n.out[0].node; {
		case n.action == end:
			return true
		case n.action != pass && n.action != post && !n.isThrow():
			return false
		}
	}
	return false
}

// isThrow reports whether the node is an event that only sends.
func (n *node) isThrow() bool {
	return n.action == wait && len(n.source.Throw.Messages) > 0 && !n.awaitsMail()
}

// usualSeconds returns about how long a token stays at the node: for a scope, by
// the likeliest way through its content, and with no queues.
func (n *node) usualSeconds() float64 {
	if n.action != open {
		return n.source.Duration.Mean()
	}
	if n.usual == nil {
		n.usual = new(0.0)
		for at, seen := n.content.node, map[*node]bool{}; !seen[at] && len(at.out) > 0; at = at.likeliestNext() {
			seen[at], *n.usual = true, *n.usual+at.usualSeconds()
		}
	}
	return *n.usual
}

func (n *node) likeliestNext() *node {
	if len(n.choices) == 0 {
		return n.out[0].node
	}
	chance := n.choices[len(n.choices)-1].chance
	return n.out[slices.Index(chance, slices.Max(chance))].node
}
