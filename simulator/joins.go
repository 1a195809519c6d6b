package simulator

import "slices"

// gather returns one token for each incoming flow of the join at which t
// rests, with t among them and nil for an empty flow, and how many it found.
// The slice is good until the next call.
func (e *engine) gather(t *token) (bySlot []*token, found int) {
	e.gathered = grow(e.gathered[:0], len(t.node.in))
	e.gathered[t.slot], found = t, 1
	for _, other := range t.instance.tokens {
		if other.node == t.node && other.within == t.within && other.ticket == 0 && e.gathered[other.slot] == nil {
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

// fireInclusiveJoin sets off one inclusive join that has nothing more to wait
// for, or if forced any, and reports whether there was one.
func (e *engine) fireInclusiveJoin(c *instance, forced bool) bool {
	var tried *token
	for _, t := range c.tokens {
		if !t.isAtInclusiveJoin() || tried != nil && t.node == tried.node && t.within == tried.within {
			continue
		}
		tried = t
		gathered, found := e.gather(t)
		if !forced && slices.ContainsFunc(c.tokens, func(other *token) bool { return other.level() == t.within && t.node.awaits(other, gathered) }) {
			continue
		}
		c.atInclusiveJoins -= found
		e.merge(t, gathered)
		e.chooseSome(t)
		e.move(t, t.edge)
		return true
	}
	return false
}

// level returns the scope in which t, or the token that it may give, will move
// on. It is nil for the start of an event sub-process, which leads to no join.
func (t *token) level() *scope {
	switch {
	case !t.listens:
		return t.within
	case t.node.source.Attachment.Inside:
		return nil
	}
	return t.within.token.within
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
