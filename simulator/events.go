package simulator

import (
	"math"
	"slices"
)

// race makes a token wait for the first of its node's events, and reports
// whether one let it go on at once.
func (e *engine) race(t *token) bool {
	c, n := t.instance, t.node
	t.key = c.keyAt(n)
	delay, draw := int64(math.MaxInt64), 0.0
	for i, racer := range n.racers {
		var d int64
		r := e.dice.stream(t.key.with(racer.key))
		if racer.until == nil && !racer.awaitsMail() {
			d = e.draw(racer, c, nil, r)
		} else if !t.mayPass(racer) {
			continue
		}
		if u := r.Float64(); d < delay || d == delay && u < draw {
			t.racer, delay, draw = i, d, u
		}
	}
	if delay == 0 {
		t.useUp(n.racers[t.racer])
		t.edge = n.racers[t.racer].out[0]
		return true
	}
	if e.watch(t); delay < math.MaxInt64 {
		e.schedule(&t.appointment, e.now+delay, c, n)
	}
	return false
}

// due moves a token on from the timer that has just ended.
func (t *token) due(e *engine) {
	c := t.instance
	if !t.isTooLate() && !t.pollsInVain() {
		e.pass(t, t.node.racers[t.racer])
	}
	e.settle(c)
}

// mayPass reports whether an event's message is there, or its condition holds.
func (t *token) mayPass(event *node) bool {
	c := t.instance
	return c.hasMail(event) || event.until != nil && (!t.listens || t.firings > 0) && event.until(c)
}

func (e *engine) pass(t *token, event *node) {
	t.useUp(event)
	e.send(t, event)
}

// useUp takes what has fired an event: its message, or one of a listener's firings.
func (t *token) useUp(event *node) {
	if t.instance.hasMail(event) {
		t.instance.mailboxes[event.mailbox].unread--
		t.timeouts = 0
	} else {
		t.firings--
	}
}

// A watcher is a token that waits for a message or a condition, unless it has
// since moved on.
type watcher struct {
	*token
	since int64
}

func (w watcher) hasLeft() bool { return w.watch != w.since }

// watch puts a token where the messages and conditions that it waits for find it.
func (e *engine) watch(t *token) {
	c, asks := t.instance, false
	t.watch = e.nextTicket()
	for _, event := range t.node.racers {
		if asks = asks || event.until != nil; event.awaitsMail() {
			c.mailboxes[event.mailbox].receivers.push(watcher{t, t.watch})
		}
	}
	if asks {
		c.askers = append(c.askers, watcher{t, t.watch})
	}
}

// checkConditions sends on the tokens whose condition has come true.
func (e *engine) checkConditions(c *instance) {
	c.askers = slices.DeleteFunc(c.askers, func(w watcher) bool { return w.hasLeft() || e.tryToPass(w.token) })
}

// tryToPass sends a token on if one of its events lets it, and reports whether one did.
func (e *engine) tryToPass(t *token) bool {
	var winner *node
	for _, racer := range t.node.racers {
		if t.mayPass(racer) && (winner == nil || t.key.with(racer.key) < t.key.with(winner.key)) {
			winner = racer
		}
	}
	if winner != nil {
		e.pass(t, winner)
	}
	return winner != nil
}
