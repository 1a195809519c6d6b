package simulator

import "slices"

// A scope holds the tokens of a case, of one run of a sub-process, of all the
// runs of an activity, or of one compensation. It closes with its last token.
type scope struct {
	// token waits for the scope. It is nil for the case's own.
	token *token
	// live counts the tokens right within it, but for the listeners.
	live int
	// runs is how many are still to come in a loop.
	runs int
	// done is what can be undone in it, and undoing what a compensation has left to undo.
	done, undoing []completion
}

func (s *scope) contains(t *token) bool {
	for ; t != nil; t = t.within.token {
		if t.within == s {
			return true
		}
	}
	return false
}

// open makes a token wait while others go through its node's content.
func (e *engine) open(t *token) {
	c, n := t.instance, t.node
	s, atOnce := &scope{token: t, runs: 1}, 1
	if n.loop != nil {
		if s.runs = e.countRuns(n, c); n.loop.Parallel {
			atOnce = s.runs
		}
	}
	if s.runs == 0 {
		e.send(t, n)
		return
	}
	s.runs -= atOnce
	for range atOnce {
		e.newToken(c, s, n.content)
	}
	for _, event := range n.listeners {
		e.newToken(c, s, edge{node: event})
	}
}

func (e *engine) countRuns(n *node, c *instance) int {
	r := e.dice.stream(c.keyAt(n))
	roundUp := r.Float64()
	runs := int(min(n.loop.Times.Seconds(r)+roundUp, float64(n.loop.Most)))
	for runs < n.loop.Most && r.Float64() < n.loop.Again {
		runs++
	}
	return runs
}

// consume takes a token out of its case, and closes the scope that it leaves empty.
func (e *engine) consume(t *token) {
	s := t.within
	if e.dropToken(t); s.live == 0 && s.token != nil {
		e.close(s)
	}
}

// close goes on from a scope that has no live token left.
func (e *engine) close(s *scope) {
	t := s.token
	c, n := t.instance, t.node
	switch {
	case n.action == compensate:
		e.undoNext(s)
	case s.runs > 0:
		s.runs--
		e.newToken(c, s, n.content)
	case len(n.listeners) == 0:
		e.leave(t, s.done)
	case e.fireOverdue(s):
		e.cancel(c, s)
		e.leave(t, s.done)
	}
}

// leave moves a token on from an activity that has completed. For a sub-process,
// inner is what can be undone in it.
func (e *engine) leave(t *token, inner []completion) {
	if t.node.undo != nil || len(inner) > 0 {
		t.noteCompletion(inner)
	}
	e.send(t, t.node)
}

// cancel drops every token in a scope, at any depth, and abandons their work.
func (e *engine) cancel(c *instance, s *scope) {
	e.moving = slices.DeleteFunc(e.moving, s.contains)
	var items []*workItem
	for _, t := range slices.DeleteFunc(slices.Clone(c.tokens), func(t *token) bool { return !s.contains(t) }) {
		if t.item != nil {
			items = append(items, t.item)
		}
		if t.isAtInclusiveJoin() {
			c.atInclusiveJoins--
		}
		e.dropToken(t)
	}
	s.runs = 0
	e.withdraw(items)
}

// terminate ends at once the sub-process or the case that a token is in.
func (e *engine) terminate(t *token) {
	s := t.within
	for outer := t.node.source.Throw.Outer; outer > 0 && s.token != nil; outer-- {
		s = s.token.around()
	}
	if e.cancel(t.instance, s); s.token != nil {
		e.close(s)
	}
}

// around returns the scope of the process or sub-process that a token is in.
func (t *token) around() *scope {
	if frame := t.within.token; frame != nil && frame.node.isFrame {
		return frame.within
	}
	return t.within
}
