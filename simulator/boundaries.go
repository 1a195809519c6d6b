package simulator

import "slices"

// A listener is a token that rests at a boundary event, in the scope of the
// event's host. It does not keep that scope open.

// listen makes a listener wait for its event to fire, for the first time or again.
func (e *engine) listen(t *token) {
	c, n := t.instance, t.node
	event := &n.source.Attachment
	if t.key = c.keyAt(n); t.firings == undrawn {
		if t.firings = 0; t.key.uniform() < event.Probability {
			t.firings = event.Times
		}
	}
	e.watch(t)
	switch r := e.dice.stream(t.key.with(n.key)); {
	case t.mayPass(n):
		e.pass(t, n)
	case t.firings == 0 || n.until != nil:
	case event.Untimed:
		e.schedule(&t.appointment, e.now+milliseconds(r.Float64()*n.host.usualSeconds()), c, n)
	default:
		e.schedule(&t.appointment, e.now+e.draw(n, c, nil, r), c, n)
	}
}

// undrawn is the firings of a token that has not listened yet.
const undrawn = -1

// fire does what a boundary event does to the scope of its host, and gives it a token.
func (e *engine) fire(s *scope, event *node) {
	host, how := s.token, &event.source.Attachment
	c, path := host.instance, event.out[0].node
	if how.Interrupts {
		e.cancel(c, s)
	}
	switch {
	case how.Inside:
		e.newToken(c, s, path.out[0]).aside = true
	case how.Interrupts:
		e.send(host, path)
	default:
		e.newToken(c, host.within, path.out[0])
	}
}

// trigger fires the event that a listener has just left, and has it listen again.
func (e *engine) trigger(t *token) {
	event := t.node.in[0]
	e.move(t, edge{node: event})
	e.fire(t.within, event)
}

// raise fires the boundary event that catches an error or an escalation.
func (e *engine) raise(t *token) {
	event := t.node.raises
	e.send(t, t.node)
	for s := t.within; s.token != nil; s = s.token.within {
		if s.token.node.index == event.host.index {
			e.fire(s, event)
			return
		}
	}
}

// isOverdue reports whether t listens for an event that must fire before its
// host ends.
func (t *token) isOverdue() bool {
	return t.node.action == listen && t.firings > 0 && t.node.source.Attachment.Untimed
}

// fireOverdue fires such events in a scope that is about to close, and reports
// whether it still is.
func (e *engine) fireOverdue(s *scope) bool {
	for _, t := range s.listeners {
		for t.isOverdue() {
			event := t.node
			if t.firings--; t.firings == 0 {
				t.ticket = min(t.ticket, 0) // its timer is void
			}
			if e.fire(s, event); event.source.Attachment.Interrupts || len(s.tokens) > 0 {
				return false
			}
		}
	}
	return true
}

// isTooLate reports whether t listens for the start of an event sub-process, in a
// scope that only waits for others of those. BPMN starts no more of them then.
func (t *token) isTooLate() bool {
	return t.listens && t.node.source.Attachment.Inside && !slices.ContainsFunc(t.within.tokens, func(t *token) bool { return !t.aside })
}

// interrupter returns the listener whose event must interrupt a task, because
// its host would else end with that task. It may be nil.
func (t *token) interrupter() *token {
	for ; t.within.token != nil && len(t.within.tokens) == 1 && t.within.runs == 0 && t.node.isLast(); t = t.within.token {
		for _, l := range t.within.listeners {
			if l.isOverdue() && l.node.source.Attachment.Interrupts {
				return l
			}
		}
	}
	return nil
}
