package simulator

import (
	"fmt"
	"maps"
	"slices"
)

// A mailbox holds the messages of one kind that nobody has taken yet, or else
// the tokens that wait for one.
type mailbox struct {
	unread    int
	receivers fifo[watcher]
}

// noMailbox is that of an event that awaits no message.
const noMailbox = -1

func (c *compiler) mailboxesOf(names []string) (mailboxes []int) {
	for _, name := range names {
		mailboxes = append(mailboxes, int(c.mailboxes.Intern(name)))
	}
	return mailboxes
}

func (n *node) awaitsMail() bool { return n.mailbox != noMailbox }

func (m *marking) hasMail(event *node) bool {
	return event.awaitsMail() && m.mailboxes[event.mailbox].unread > 0
}

// post delivers the messages and signals of a token's node. The receivers move
// before the sender does, whose end could close their scope.
func (e *engine) post(t *token) {
	boxes, n := t.instance.mailboxes, t.node
	e.send(t, n)
	for _, i := range n.messages {
		e.deliver(&boxes[i], 1)
	}
	for _, i := range n.signals {
		e.deliver(&boxes[i], boxes[i].receivers.len())
		boxes[i].unread = 0
	}
}

// deliver puts messages in a mailbox, for those who have waited longest.
func (e *engine) deliver(box *mailbox, messages int) {
	for box.unread += messages; box.unread > 0 && box.receivers.len() > 0; box.receivers.pop() {
		if w := box.receivers.first(); !w.hasLeft() {
			e.tryToPass(w.token)
		}
	}
}

// mostTimeouts is how often a token goes round a loop of reminders for a message
// that nobody is left to send.
const mostTimeouts = 100

// pollsInVain counts a timer that has won against a message, and reports whether
// the token should no longer go on from it.
func (t *token) pollsInVain() bool {
	if t.listens || !slices.ContainsFunc(t.node.racers, (*node).awaitsMail) {
		return false
	}
	t.timeouts++
	return t.timeouts > mostTimeouts && !t.instance.root.isBusy()
}

// giveUp ends a case in which nothing can move, if that is because a message was
// never sent, and reports whether it was. Pools choose their ways apart, so this
// is no fault of the model.
func (e *engine) giveUp(c *instance) bool {
	for t := range c.root.all() {
		if i := slices.IndexFunc(t.node.racers, (*node).awaitsMail); i >= 0 && !t.listens {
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
