package simulator

import (
	"fmt"
	"maps"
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
		if racer.until == nil && racer.mailbox == noMailbox {
			d = e.draw(racer, c, nil, r)
		} else if !t.mayPass(racer) {
			c.watches = true
			continue
		}
		if u := r.Float64(); d < delay || d == delay && u < draw {
			t.racer, delay, draw = i, d, u
		}
	}
	if delay == 0 {
		t.useUp(n.racers[t.racer])
		t.edge = n.racers[t.racer].out[0]
	} else if delay < math.MaxInt64 {
		e.schedule(&t.appointment, e.now+delay, c, n)
	}
	return delay == 0
}

// due moves a token on from the timer that has just ended.
func (t *token) due(e *engine) {
	c := t.instance
	e.pass(t, t.node.racers[t.racer])
	e.react(c)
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
		t.instance.mail[event.mailbox]--
	} else {
		t.firings--
	}
}

// checkEvents sends on the tokens whose message or condition has come.
func (e *engine) checkEvents(c *instance) {
	for _, t := range c.tokens {
		if t.ticket == inTransit {
			continue
		}
		var winner *node
		for _, racer := range t.node.racers {
			if t.mayPass(racer) && (winner == nil || t.key.with(racer.key) < t.key.with(winner.key)) {
				winner = racer
			}
		}
		if winner != nil {
			e.pass(t, winner)
		}
	}
}

// noMailbox is that of an event that awaits no message.
const noMailbox = -1

func (c *compiler) mailboxesOf(names []string) (mailboxes []int) {
	for _, name := range names {
		mailboxes = append(mailboxes, int(c.mailboxes.Intern(name)))
	}
	return mailboxes
}

func (m *marking) hasMail(event *node) bool {
	return event.mailbox != noMailbox && m.mail[event.mailbox] > 0
}

// post delivers the messages and signals of a token's node. The receivers move
// before the sender does, whose end could close their scope.
func (e *engine) post(t *token) {
	c, n := t.instance, t.node
	e.send(t, n)
	for _, mailbox := range n.messages {
		c.mail[mailbox]++
	}
	for _, mailbox := range n.signals {
		c.mail[mailbox] = mostTokens // one for each that waits
	}
	e.checkEvents(c)
	for _, mailbox := range n.signals {
		c.mail[mailbox] = 0
	}
}

// giveUp ends a case in which nothing can move, if that is because a message was
// never sent, and reports whether it was. Pools choose their ways apart, so this
// is no fault of the model.
func (e *engine) giveUp(c *instance) bool {
	for _, t := range c.tokens {
		if i := slices.IndexFunc(t.node.racers, func(n *node) bool { return n.mailbox != noMailbox }); i >= 0 && !t.listens {
			if c.number >= 0 && c.number < e.Cases {
				e.unanswered[t.node.racers[i].source.String()]++
			}
			e.cancel(c, &c.root)
			return true
		}
	}
	return false
}

func (e *engine) unansweredWarnings() (warnings []string) {
	for _, event := range slices.Sorted(maps.Keys(e.unanswered)) {
		warnings = append(warnings, fmt.Sprintf("%d cases ended at %s, waiting for a message that nobody was left to send", e.unanswered[event], event))
	}
	return warnings
}
