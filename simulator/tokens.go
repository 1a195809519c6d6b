package simulator

// A marking is where the tokens of a case stand, and where they have been.
type marking struct {
	root   scope
	visits []int32 // by node
	// askers are the tokens that wait for a condition.
	askers    []watcher
	mailboxes []mailbox
}

// empty makes the marking of a finished case that of a new one, and keeps its memory.
func (m *marking) empty() {
	m.root.done, m.visits, m.askers, m.mailboxes = nil, m.visits[:0], m.askers[:0], m.mailboxes[:0]
}

func (m *marking) isRunning() bool { return len(m.root.tokens) > 0 }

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
	// inner is the scope that it waits for. Else that is empty, or nil.
	inner *scope
	edge
	index int // in its scope's list
	// key names the random stream of this visit to the node.
	key   key
	item  *workItem // the work that it waits for, or nil
	racer int       // the timer that will end its wait
	// watch names its present wait for a message or a condition, or is 0.
	// timeouts counts how often in a row it has waited for a message in vain.
	watch    int64
	timeouts int
	// aside is set for the token of an event sub-process.
	aside bool

	// listens is set for a listener, whose event may still fire of itself as
	// often as firings says.
	listens bool
	firings int
}

// inTransit is the ticket of a token that has yet to enter its node.
const inTransit = -1

func (e *engine) newToken(c *instance, within *scope, to edge) *token {
	t := e.spareTokens.get()
	// Clearing all of a spare token is slow.
	t.owner, t.instance, t.within, t.item = t, c, within, nil
	t.listens, t.firings, t.racer, t.timeouts, t.aside = to.node.action == listen, undrawn, 0, 0, false
	list := t.list()
	t.index, *list = len(*list), append(*list, t)
	e.move(t, to)
	if e.heldTokens++; e.heldTokens > mostTokens {
		e.fail(e.holdsTooMuch(c))
	}
	return t
}

// list returns where the token's scope keeps it.
func (t *token) list() *[]*token {
	if t.listens {
		return &t.within.listeners
	}
	return &t.within.tokens
}

func (e *engine) dropToken(t *token) {
	list := t.list()
	last := (*list)[len(*list)-1]
	(*list)[t.index], last.index = last, t.index
	*list = (*list)[:len(*list)-1]
	t.ticket, t.watch = 0, 0
	e.heldTokens--
	e.spareTokens.put(t)
}

// move has a token enter a node when its turn comes. The latest goes first.
func (e *engine) move(t *token, to edge) {
	t.edge, t.ticket, t.watch = to, inTransit, 0
	e.moving = append(e.moving, t)
}

func (e *engine) send(t *token, from *node) { e.move(t, from.out[0]) }

// workDone logs the task that has just ended, and moves its token on.
func (e *engine) workDone(w *workItem) {
	t, c := w.token, w.instance
	t.item = nil
	if listener := t.interrupter(); listener != nil {
		e.fire(listener.within, listener.node)
	} else {
		if e.logEvent(c, &w.event); t.node.undo != nil {
			t.noteCompletion(nil)
		}
		e.send(t, t.node)
	}
	e.spareItems.put(w)
	e.settle(c)
}

// settle moves the tokens of a case in which something has happened, until each
// waits for something.
func (e *engine) settle(c *instance) {
	if len(c.askers) > 0 {
		e.checkConditions(c)
	}
	isBusy := false // as far as the last token to move shows
	for e.err == nil && (len(e.moving) > 0 || len(e.stirred) > 0 && e.fireStirredJoin()) {
		t := e.moving[len(e.moving)-1]
		e.moving = e.moving[:len(e.moving)-1]
		s := t.within
		if isBusy = e.walk(t); s.atInclusiveJoins > 0 {
			e.stirred = append(e.stirred, s)
		}
	}
	switch {
	case e.err != nil:
	case !c.isRunning():
		e.finish(c)
	case !isBusy && !c.root.isBusy():
		e.unblock(c)
	case c.outdated:
		e.requeue(e.update(c, nil))
	}
}

// unblock deals with a case that has no task and no timer running. Inclusive
// joins that wait for each other, as in mined models, are BPMN's vicious circle.
func (e *engine) unblock(c *instance) {
	if e.giveUp(c) || e.forceInclusiveJoin(c) {
		e.settle(c)
	} else {
		e.fail(e.deadlock(c))
	}
}

// walk takes a token through every node that needs no time, and reports whether
// it has come to a task.
func (e *engine) walk(t *token) bool {
	c := t.instance
	t.ticket = 0
	for goesOn := true; goesOn; {
		n := t.node
		if c.visits[n.index]++; c.visits[n.index] > n.mostVisits {
			e.fail(e.loops(c))
			break
		}
		switch n.action {
		case work:
			e.offer(t)
			return true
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
				t.within.atInclusiveJoins++
			}
		case takeAll:
			if goesOn = len(n.in) <= 1 || e.joinAll(t); goesOn {
				e.takeAll(t)
			}
		default:
			e.stop(t)
			return false
		}
	}
	return false
}

// stop does what a node does at which a token's walk ends.
func (e *engine) stop(t *token) {
	switch t.node.action {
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
