package simulator

import (
	"math"
	"slices"
)

// A marking is where the tokens of a case stand, and where they have been.
type marking struct {
	tokens           []*token
	atInclusiveJoins int
	// watches is set once a token has waited for a condition.
	watches bool
	visits  []int32 // by node
}

// emptied returns the marking of a new case, in the memory of this one.
func (m *marking) emptied() marking { return marking{tokens: m.tokens[:0], visits: m.visits[:0]} }

// launch gives a new case its first token.
func (e *engine) launch(c *instance) {
	e.newToken(c, edge{node: c.program.start})
	e.settle(c)
}

// A token marks where one thread of a case stands.
type token struct {
	// The ticket is 0 while the token waits for its work item, or for the other
	// tokens of its case.
	appointment
	instance *instance
	edge
	index int // in instance.tokens
	// key names the random stream of this visit to the node.
	key   key
	item  *workItem // the work that it waits for, or nil
	racer int       // the timer that will end its wait
}

func (e *engine) newToken(c *instance, to edge) {
	t := e.spareTokens.get()
	*t = token{instance: c, edge: to, index: len(c.tokens), appointment: appointment{inTransit, t}}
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

// due moves a token on from the timer that has just ended.
func (t *token) due(e *engine) { e.resume(t, t.node.racers[t.racer]) }

// workDone moves a token on from the task that has just ended.
func (e *engine) workDone(t *token) {
	t.item = nil
	e.resume(t, t.node)
}

func (e *engine) resume(t *token, from *node) {
	c := t.instance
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
	case !slices.ContainsFunc(c.tokens, func(t *token) bool { return t.ticket != 0 || t.item != nil }):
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
			e.offer(t)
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
		e.schedule(&t.appointment, e.now+delay, c, n)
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

// terminate ends a case at once.
func (e *engine) terminate(c *instance) {
	var items []*workItem
	for len(c.tokens) > 0 {
		if t := c.tokens[0]; t.item != nil {
			items = append(items, t.item)
		}
		e.dropToken(c.tokens[0])
	}
	e.withdraw(items)
	e.moving, c.atInclusiveJoins = e.moving[:0], 0
}
