package simulator

import "slices"

// gather returns one token for each incoming flow of the join at which t
// rests, with t among them and nil for an empty flow, and how many it found.
// The slice is good until the next call.
func (e *engine) gather(t *token) (bySlot []*token, found int) {
	e.gathered = grow(e.gathered[:0], len(t.node.in))
	e.gathered[t.slot], found = t, 1
	for _, other := range t.instance.tokens {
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

// fireInclusiveJoin sets off one inclusive join that has nothing more to wait
// for, and reports whether there was one.
func (e *engine) fireInclusiveJoin(c *instance) bool {
	var tried *node
	for _, t := range c.tokens {
		if t.node.feeds == nil || t.node == tried {
			continue
		}
		tried = t.node
		gathered, found := e.gather(t)
		if slices.ContainsFunc(c.tokens, func(other *token) bool { return t.node.awaits(other, gathered) }) {
			continue
		}
		c.atInclusiveJoins -= found
		e.merge(t, gathered)
		e.chooseSome(t)
		t.ticket = inTransit
		e.moving = append(e.moving, t)
		return true
	}
	return false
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
