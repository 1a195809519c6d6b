package simulator

import (
	"slices"
)

// mixingLag bounds the cost of a gradual drift for running cases. They are
// gone through once one has arrived for every so many of them.
const mixingLag = 16

// advancePlan gives the running cases new rules, if a drift calls for it.
func (e *engine) advancePlan() {
	now, due := e.moment(), (e.arrived-e.updatedAt)*mixingLag >= e.cases.len()
	if !slices.ContainsFunc(e.plan.drifts, func(t *timeline) bool {
		return t.Running && (t.stepsBetween(e.updated, now) || due && t.mixesAt(now))
	}) {
		return
	}
	e.updated, e.updatedAt = now, e.arrived
	var moved []*workItem
	for _, c := range e.cases.all() {
		if c.isRunning() {
			moved = e.update(c, moved)
		}
	}
	e.requeue(moved)
}

// update moves a case to the version that applies to it, if that is safe, and
// else marks it to try again after its next step. It appends to moved the
// work items that now stand in the wrong queue.
func (e *engine) update(c *instance, moved []*workItem) []*workItem {
	target, err := e.plan.programFor(c, e.moment())
	if err != nil {
		e.fail(err)
		return moved
	}
	if c.outdated = target != c.program && !c.fits(target); c.outdated || target == c.program {
		return moved
	}
	e.adopt(c, target)
	for t := range c.root.all() {
		t.node = target.nodes[t.node.index]
		if t.item != nil && t.item.reassign(t.node) {
			moved = append(moved, t.item)
		}
	}
	return moved
}

// fits reports whether the case can go on in another version without the risk
// of a deadlock: each token's node is there, in the same concurrent branches.
func (c *instance) fits(target *program) bool {
	c.program.findContexts()
	target.findContexts()
	return c.root.each(func(t *token) bool {
		n := target.node(t.node.index)
		return n != nil && n.context == t.node.context
	})
}

// findContexts sums up, for each node, all that a token resting there depends
// on: what the node does, its scope, and which flows of which joins wait for the token.
func (p *program) findContexts() {
	if p.hasContexts {
		return
	}
	p.hasContexts = true
	nodes := p.ownNodes()
	for _, n := range nodes {
		n.context = key(n.action)
		for _, event := range slices.Concat(n.racers, n.listeners) {
			n.context = n.context.with(event.key)
		}
	}
	within := p.model.Graph().Within
	for _, n := range nodes {
		if around := within[n.source.ID]; around != nil {
			n.context += keyOf(around.ID)
		}
		if n.isFrame {
			n.content.node.context += n.key
		}
	}
	for _, join := range nodes {
		if len(join.in) < 2 || join.action != takeAll && join.action != chooseSome {
			continue
		}
		name, feeds := join.key.with(key(join.action)).with(key(len(join.in))), p.feeds(join)
		join.context += name
		for _, n := range nodes {
			if !slices.ContainsFunc(feeds, func(f bitset) bool { return !f.has(n.index) }) {
				continue // the node comes before the split
			}
			for slot, f := range feeds {
				if f.has(n.index) {
					n.context += name.with(key(slot))
				}
			}
		}
	}
}
