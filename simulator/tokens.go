package simulator

import (
	"math"
	"slices"
)

// A token marks where one thread of a case stands.
type token struct {
	instance *instance
	edge
	index int // in instance.tokens
	// key names the random stream of this visit to the node.
	key key
	// ticket is that of the token's entry in the agenda or in a queue. It is 0
	// while the token depends on the other tokens of its case.
	ticket int64

	queue    *team // where its task waits, or nil
	crew     *crew // who does its task, or nil
	resource int
	activity int32 // as the task began: a drift may rename it meanwhile
	started  int64
	racer    int // the timer that will end its wait
}

func (e *engine) newToken(c *instance, to edge) {
	t := e.spareTokens.get()
	*t = token{instance: c, edge: to, index: len(c.tokens), ticket: inTransit}
	c.tokens = append(c.tokens, t)
	e.moving = append(e.moving, t)
	if e.heldTokens++; e.heldTokens > mostTokens {
		e.fail(e.holdsTooMuch(c))
	}
}

func (e *engine) dropToken(t *token) {
	c := t.instance
	last := c.tokens[len(c.tokens)-1]
	c.tokens[t.index], last.index = last, t.index
	c.tokens = c.tokens[:len(c.tokens)-1]
	t.ticket = 0
	e.heldTokens--
	e.spareTokens.put(t)
}

// resume moves a token on from the task or timer that has just ended.
func (e *engine) resume(t *token) {
	c, from := t.instance, t.node
	t.ticket = 0
	if from.action == work {
		e.complete(t)
	} else {
		from = from.racers[t.racer]
	}
	e.send(t, from)
	if c.watches {
		e.checkConditions(c)
	}
	e.settle(c)
}

func (e *engine) send(t *token, from *node) {
	t.edge = from.out[0]
	t.ticket = inTransit
	e.moving = append(e.moving, t)
}

// inTransit is the ticket of a token that has yet to enter its node.
const inTransit = -1

// settle moves the tokens of a case until each waits for something.
func (e *engine) settle(c *instance) {
	for e.err == nil && (len(e.moving) > 0 || c.atInclusiveJoins > 0 && e.fireInclusiveJoin(c)) {
		t := e.moving[len(e.moving)-1]
		e.moving = e.moving[:len(e.moving)-1]
		e.walk(t)
	}
	switch {
	case len(c.tokens) == 0:
		e.finish(c)
	case !slices.ContainsFunc(c.tokens, func(t *token) bool { return t.ticket != 0 }):
		e.fail(e.deadlock(c))
	case c.outdated:
		e.requeue(e.update(c, nil))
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
		case work:
			t.key = c.keyAt(n)
			e.request(t)
			return
		case wait:
			goesOn = e.race(t)
		case chooseOne:
			e.chooseOne(t)
		case chooseSome:
			if len(n.in) > 1 {
				c.atInclusiveJoins++
				return
			}
			e.chooseSome(t)
		case takeAll:
			if goesOn = len(n.in) == 1 || e.joinAll(t); goesOn {
				e.takeAll(t)
			}
		case end:
			e.dropToken(t)
			return
		case terminate:
			e.terminate(c)
			return
		}
	}
}

// choiceFor returns the probabilities that apply to a case.
func (n *node) choiceFor(c *instance) *choice {
	choices := n.choices
	for len(choices) > 1 && choices[0].test != nil && !choices[0].test(c) {
		choices = choices[1:]
	}
	return &choices[0]
}

func (e *engine) chooseOne(t *token) {
	n, taken := t.node, 0
	u := t.instance.keyAt(n).uniform()
	for i, p := range n.choiceFor(t.instance).chance {
		if p > 0 {
			taken = i
			if u -= p; u < 0 {
				break
			}
		}
	}
	t.edge = n.out[taken]
}

// chooseSome has the outcomes of drawing until some flow is taken, in one pass.
func (e *engine) chooseSome(t *token) {
	c, n := t.instance, t.node
	choice, r := n.choiceFor(c), e.dice.stream(c.keyAt(n))
	i := 0
	for i < len(n.out)-1 && r.Float64() >= choice.first[i] {
		i++
	}
	t.edge = n.out[i]
	for i++; i < len(n.out); i++ {
		if r.Float64() < choice.chance[i] {
			e.newToken(c, n.out[i])
		}
	}
}

func (e *engine) takeAll(t *token) {
	out := t.node.out
	for i := len(out) - 1; i > 0; i-- {
		e.newToken(t.instance, out[i])
	}
	t.edge = out[0]
}

// race makes a token wait for the first of its node's events, and reports
// whether a condition let it go on at once.
func (e *engine) race(t *token) bool {
	c, n := t.instance, t.node
	t.key = c.keyAt(n)
	delay, draw := int64(math.MaxInt64), 0.0
	for i, racer := range n.racers {
		var d int64
		r := e.dice.stream(t.key.with(racer.key))
		if racer.until == nil {
			d = e.draw(racer, c, nil, r)
		} else if !racer.until(c) {
			c.watches = true
			continue
		}
		if u := r.Float64(); d < delay || d == delay && u < draw {
			t.racer, delay, draw = i, d, u
		}
	}
	if delay == 0 {
		t.edge = n.racers[t.racer].out[0]
	} else if delay < math.MaxInt64 {
		e.schedule(t, e.now+delay)
	}
	return delay == 0
}

// checkConditions sends on the tokens that waited for a condition that now holds.
func (e *engine) checkConditions(c *instance) {
	for _, t := range c.tokens {
		if t.ticket == inTransit {
			continue
		}
		var winner *node
		for _, racer := range t.node.racers {
			if racer.until != nil && racer.until(c) && (winner == nil || t.key.with(racer.key) < t.key.with(winner.key)) {
				winner = racer
			}
		}
		if winner != nil {
			e.send(t, winner)
		}
	}
}

// terminate ends a case at once. Its unfinished tasks leave no event.
func (e *engine) terminate(c *instance) {
	for _, t := range c.tokens {
		if t.ticket = 0; t.queue != nil {
			e.leaveQueue(t)
		}
	}
	for len(c.tokens) > 0 {
		t := c.tokens[0]
		if t.crew != nil {
			e.release(t)
		}
		e.dropToken(t)
	}
	e.moving, c.atInclusiveJoins = e.moving[:0], 0
}
