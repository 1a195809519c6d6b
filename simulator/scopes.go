package simulator

import (
	"iter"
	"slices"
)

// A scope holds the tokens of a case, of one run of a sub-process, of all the
// runs of an activity, or of one compensation. It closes with its last token.
type scope struct {
	// token waits for the scope. It is nil for the case's own.
	token *token
	// tokens and listeners are those right within it.
	tokens, listeners []*token
	atInclusiveJoins  int
	// runs is how many are still to come in a loop.
	runs int
	// done is what can be undone in it, and undoing what a compensation has left to undo.
	done, undoing []completion
}

// all yields the tokens and listeners in the scope, at any depth.
func (s *scope) all() iter.Seq[*token] {
	return func(yield func(*token) bool) { s.each(yield) }
}

func (s *scope) each(yield func(*token) bool) bool {
	for _, t := range s.tokens {
		if !yield(t) || t.inner != nil && !t.inner.each(yield) {
			return false
		}
	}
	return !slices.ContainsFunc(s.listeners, func(t *token) bool { return !yield(t) })
}

// isBusy reports whether a task or a timer runs in the scope.
func (s *scope) isBusy() bool {
	return !s.each(func(t *token) bool { return t.ticket == 0 && t.item == nil })
}

// newScope returns an empty scope for the token to wait for.
func (t *token) newScope() *scope {
	if t.inner == nil {
		t.inner = &scope{token: t}
	}
	s := t.inner
	s.runs, s.done, s.undoing = 0, nil, nil
	return s
}

// open makes a token wait while others go through its node's content.
func (e *engine) open(t *token) {
	c, n := t.instance, t.node
	s, atOnce := t.newScope(), 1
	if s.runs = 1; n.loop != nil {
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
	if e.dropToken(t); len(s.tokens) == 0 && s.token != nil {
		e.close(s)
	}
}

// close goes on from a scope that has no token left.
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
		e.leave(s)
	case e.fireOverdue(s):
		e.cancel(c, s)
		e.leave(s)
	}
}

// leave moves a token on from the scope of an activity that has completed.
func (e *engine) leave(s *scope) {
	s.token.noteCompletion(s.done)
	e.send(s.token, s.token.node)
}

// cancel drops every token in a scope, at any depth, and abandons their work.
func (e *engine) cancel(c *instance, s *scope) {
	e.gathered = slices.AppendSeq(e.gathered[:0], s.all())
	var items []*workItem
	someMove := false
	for _, t := range e.gathered {
		if t.item != nil {
			items = append(items, t.item)
		}
		someMove, t.within.atInclusiveJoins = someMove || t.ticket == inTransit, 0
		e.dropToken(t)
	}
	if someMove {
		e.moving = slices.DeleteFunc(e.moving, func(t *token) bool { return t.ticket != inTransit })
	}
	s.runs, c.abandoned, e.heldEvents = 0, c.abandoned+len(items), e.heldEvents+len(items)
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
