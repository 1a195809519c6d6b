package simulator

import "slices"

// A marking is where the tokens of a case stand, and where they have been.
type marking struct {
	tokens           []*token
	root             scope
	atInclusiveJoins int
	// watches is set once a token has waited for a condition or a message.
	watches bool
	visits  []int32 // by node
	mail    []int32 // the messages that nobody has taken yet, by mailbox
}

// emptied returns the marking of a new case, in the memory of this one.
func (m *marking) emptied() marking {
	return marking{tokens: m.tokens[:0], visits: m.visits[:0], mail: m.mail[:0]}
}

// launch gives a new case its first token.
func (e *engine) launch(c *instance) {
	e.newToken(c, &c.root, edge{node: c.program.start})
	e.settle(c)
}

// A token marks where one thread of a case stands.
type token struct {
	// The ticket is 0 while the token waits for its work item, or for other
	// tokens of its case.
	appointment
	instance *instance
	within   *scope
	edge
	index int // in instance.tokens
	// key names the random stream of this visit to the node.
	key   key
	item  *workItem // the work that it waits for, or nil
	racer int       // the timer that will end its wait

	// listens is set for a listener, whose event may still fire of itself as
	// often as firings says.
	listens bool
	firings int
}

// inTransit is the ticket of a token that has yet to enter its node.
const inTransit = -1

func (e *engine) newToken(c *instance, within *scope, to edge) {
	t := e.spareTokens.get()
	*t = token{appointment: appointment{owner: t}, instance: c, within: within, index: len(c.tokens), listens: to.node.action == listen, firings: undrawn}
	if c.tokens = append(c.tokens, t); !t.listens {
		within.live++
	}
	e.move(t, to)
	if e.heldTokens++; e.heldTokens > mostTokens {
		e.fail(e.holdsTooMuch(c))
	}
}

func (e *engine) dropToken(t *token) {
	c := t.instance
	last := c.tokens[len(c.tokens)-1]
	c.tokens[t.index], last.index = last, t.index
	if c.tokens = c.tokens[:len(c.tokens)-1]; !t.listens {
		t.within.live--
	}
	t.ticket = 0
	e.heldTokens--
	e.spareTokens.put(t)
}

// move has a token enter a node when its turn comes. The latest goes first.
func (e *engine) move(t *token, to edge) {
	t.edge, t.ticket = to, inTransit
	e.moving = append(e.moving, t)
}

func (e *engine) send(t *token, from *node) { e.move(t, from.out[0]) }

// workDone moves a token on from the task that has just ended.
func (e *engine) workDone(t *token) {
	c := t.instance
	if t.item = nil; t.completes() {
		e.leave(t, nil)
	} else {
		listener := t.interrupter()
		e.fire(listener.within, listener.node)
	}
	e.react(c)
}

// react settles a case in which something has happened.
func (e *engine) react(c *instance) {
	if c.watches {
		e.checkEvents(c)
	}
	e.settle(c)
}

// settle moves the tokens of a case until each waits for something.
func (e *engine) settle(c *instance) {
	for e.err == nil && (len(e.moving) > 0 || c.atInclusiveJoins > 0 && e.fireInclusiveJoin(c, false)) {
		t := e.moving[len(e.moving)-1]
		e.moving = e.moving[:len(e.moving)-1]
		e.walk(t)
	}
	switch {
	case e.err != nil:
	case len(c.tokens) == 0:
		e.finish(c)
	case !slices.ContainsFunc(c.tokens, func(t *token) bool { return t.ticket != 0 || t.item != nil }):
		e.unblock(c)
	case c.outdated:
		e.requeue(e.update(c, nil))
	}
}

// unblock deals with a case that has no task and no timer running. Inclusive
// joins that wait for each other, as in mined models, are BPMN's vicious circle.
func (e *engine) unblock(c *instance) {
	if e.giveUp(c) || e.fireInclusiveJoin(c, true) {
		e.settle(c)
	} else {
		e.fail(e.deadlock(c))
	}
}

// walk takes a token through every node that needs no time.
func (e *engine) walk(t *token) {
	c := t.instance
	t.ticket = 0
	for goesOn := true; goesOn; {
		n := t.node
		if c.visits[n.index]++; c.visits[n.index] > n.mostVisits {
			e.fail(e.loops(c))
			return
		}
		switch n.action {
		case pass:
			t.edge = n.out[0]
		case wait:
			goesOn = e.race(t)
		case chooseOne:
			e.chooseOne(t)
		case chooseSome:
			if goesOn = len(n.in) <= 1; goesOn {
				e.chooseSome(t)
			} else {
				c.atInclusiveJoins++
			}
		case takeAll:
			if goesOn = len(n.in) <= 1 || e.joinAll(t); goesOn {
				e.takeAll(t)
			}
		default:
			e.stop(t)
			return
		}
	}
}

// stop does what a node does at which a token's walk ends.
func (e *engine) stop(t *token) {
	switch t.node.action {
	case work:
		t.key = t.instance.keyAt(t.node)
		e.offer(t)
	case end:
		e.consume(t)
	case terminate:
		e.terminate(t)
	case open:
		e.open(t)
	case listen:
		e.listen(t)
	case trigger:
		e.trigger(t)
	case post:
		e.post(t)
	case compensate:
		e.compensate(t)
	case raise:
		e.raise(t)
	}
}

func (e *engine) takeAll(t *token) {
	out := t.node.out
	for i := len(out) - 1; i > 0; i-- {
		e.newToken(t.instance, t.within, out[i])
	}
	t.edge = out[0]
}
