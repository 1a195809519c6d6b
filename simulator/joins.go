package simulator

import "slices"

// gather returns one token for each incoming flow of the join at which t
// rests, with t among them and nil for an empty flow, and how many it found.
// The slice is good until the next call.
func (e *engine) gather(t *token) (bySlot []*token, found int) {
	e.gathered = grow(e.gathered[:0], len(t.node.in))
	e.gathered[t.slot], found = t, 1
	for _, other := range t.within.tokens {
		if other.node == t.node && other.ticket == 0 && e.gathered[other.slot] == nil {
			e.gathered[other.slot] = other
			found++
		}
	}
	return e.gathered, found
}

// merge leaves t as the only one of the gathered tokens.
func (e *engine) merge(t *token, gathered []*token) {
	for _, other := range gathered {
		if other != nil && other != t {
			e.dropToken(other)
		}
	}
}

// joinAll reports whether t completes its parallel join, and if so takes the
// tokens on the other flows.
func (e *engine) joinAll(t *token) bool {
	gathered, found := e.gather(t)
	if found < len(gathered) {
		return false
	}
	e.merge(t, gathered)
	return true
}

func (t *token) isAtInclusiveJoin() bool { return t.node.feeds != nil && t.ticket == 0 }

// fireStirredJoin sets off one inclusive join that has nothing more to wait for,
// and reports whether there was one.
func (e *engine) fireStirredJoin() bool {
	for len(e.stirred) > 0 {
		s := e.stirred[len(e.stirred)-1]
		e.stirred = e.stirred[:len(e.stirred)-1]
		var tried *node
		for _, t := range s.tokens {
			if !t.isAtInclusiveJoin() || t.node == tried {
				continue
			}
			tried = t.node
			if gathered, _ := e.gather(t); !s.mayFeed(t.node, gathered) {
				e.fireInclusiveJoin(t)
				return true
			}
		}
	}
	return false
}

// forceInclusiveJoin sets off any inclusive join, and reports whether there was one.
func (e *engine) forceInclusiveJoin(c *instance) bool {
	for t := range c.root.all() {
		if t.isAtInclusiveJoin() {
			e.fireInclusiveJoin(t)
			return true
		}
	}
	return false
}

func (e *engine) fireInclusiveJoin(t *token) {
	gathered, found := e.gather(t)
	t.within.atInclusiveJoins -= found
	e.merge(t, gathered)
	e.chooseSome(t)
	e.move(t, t.edge)
}

// mayFeed reports whether an inclusive join awaits a token of the scope, or one
// that a boundary event may still give.
func (s *scope) mayFeed(join *node, gathered []*token) bool {
	isAwaited := func(t *token) bool { return join.awaits(t, gathered) }
	return slices.ContainsFunc(s.tokens, func(t *token) bool {
		return isAwaited(t) || t.inner != nil && slices.ContainsFunc(t.inner.listeners, isAwaited)
	})
}

// awaits is BPMN's rule for an inclusive join: it waits for a token that can
// reach one of its empty flows, and none of those that hold a token.
func (n *node) awaits(t *token, gathered []*token) bool {
	reachesEmpty := false
	for slot, feed := range n.feeds {
		if feed.has(t.node.index) {
			if gathered[slot] != nil {
				return false
			}
			reachesEmpty = true
		}
	}
	return reachesEmpty
}
