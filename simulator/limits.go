package simulator

import (
	"errors"
	"fmt"
	"slices"
)

// The limits past which a run counts as endless.
const (
	mostVisits    = 100_000 // of one case to one element
	trappedVisits = 5       // the same, in a loop that has no exit
	// mostEvents and mostTokens count those of all unfinished cases together.
	mostEvents = 10_000_000
	mostTokens = 1_000_000
	// endOfTime is the year 10000, which no log format can write.
	endOfTime = 253_402_300_800_000
	// suspiciousVisits tells a case that loops from one that only waits.
	suspiciousVisits = 100
)

var errArrivalsOutOfTime = errors.New("the arrivals run past the year 9999; use fewer cases, or less time between them")

func (e *engine) nameOf(c *instance) string {
	switch {
	case c.number < 0:
		return fmt.Sprintf("case %d of the warm-up", c.number+e.WarmUp+1)
	case c.number >= e.Cases:
		return fmt.Sprintf("case %d, which follows the log,", e.recorder.id(c))
	}
	return fmt.Sprintf("case %d", e.recorder.id(c))
}

func (e *engine) deadlock(c *instance) error {
	tokens := slices.Collect(c.root.all())
	stuck := tokens[max(slices.IndexFunc(tokens, func(t *token) bool { return t.node.action == takeAll }), 0)]
	if i := slices.IndexFunc(tokens, func(t *token) bool { return t.node.action == wait }); i >= 0 {
		return fmt.Errorf("deadlock: %s waits at %s for a condition that nothing can still make true; correct the condition, or race it against a timer",
			e.nameOf(c), tokens[i].node.source)
	}
	return fmt.Errorf("deadlock: %s waits at %s for a token that cannot come; join with the same kind of gateway that splits, or with an inclusive one if a boundary event can take a token away",
		e.nameOf(c), stuck.node.source)
}

// busiest returns the element that a case has visited most, and how often.
// Of those in one loop it prefers a task or a choice, which people name.
func (c *instance) busiest() (busiest *node, visits int32) {
	for _, n := range c.program.nodes {
		if n != nil && (c.visits[n.index] > visits+1 || c.visits[n.index] >= visits-1 && (busiest == nil || busiest.action == pass)) {
			busiest, visits = n, c.visits[n.index]
		}
	}
	return busiest, visits
}

func (e *engine) loops(c *instance) error {
	n, visits := c.busiest()
	return fmt.Errorf("endless loop: %s has passed %s %d times; give the loop an exit with a probability above 0",
		e.nameOf(c), n.source, visits)
}

// blame returns the error for an endless loop if the case seems to be in one,
// and else err.
func (e *engine) blame(c *instance, err error) error {
	if _, visits := c.busiest(); visits >= suspiciousVisits {
		return e.loops(c)
	}
	return err
}

func (e *engine) holdsTooMuch(c *instance) error {
	return e.blame(c, fmt.Errorf("%d cases are running at once, more than a run can hold; raise the time between arrivals", e.cases.len()))
}

func (e *engine) checkHeldEvents() {
	if e.heldEvents > mostEvents {
		e.fail(e.holdsTooMuch(e.cases.first()))
	}
}

func (e *engine) outOfTime(c *instance, n *node) error {
	return e.blame(c, fmt.Errorf("%s runs past the year 9999 at %s; shorten the durations", e.nameOf(c), n.source))
}
