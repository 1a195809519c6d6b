package simulator

import (
	"fmt"
)

// A pool counts as overloaded if its queue grows this long, and does not empty
// while this many cases arrive, or half of a shorter log.
const (
	overloadQueue = 30
	overloadCases = 2000
)

// A spell is a time during which some task always waited for a pool, or for one
// of its resources.
type spell struct{ firstCase, cases, longestQueue int }

// passTime tells the staff of the time until the next case arrives.
func (e *engine) passTime(p *program, from, to int64) {
	for _, c := range p.crews {
		c.pool.offered += float64(to-from) * c.atWork
		if c.Turnover > 0 && e.arrived > 0 && !e.plan.staff.keepsPeople {
			e.turnOver(c, p, to-from)
		}
	}
}

// reportLoad gives the result the load of the busiest pool, and any overload.
func (e *engine) reportLoad(result *Result) {
	overloaded := map[spell][]*pool{}
	for _, p := range e.plan.staff.pools {
		if p.offered > 0 {
			result.Load = max(result.Load, min(p.worked/p.offered, 1)) // tasks can outlast a short log
		}
		if e.isOverloaded(p) {
			overloaded[p.worst] = append(overloaded[p.worst], p)
		}
	}
	for _, p := range e.plan.staff.pools {
		if pools := overloaded[p.worst]; len(pools) > 0 && pools[0] == p {
			result.Warnings = append(result.Warnings, overloadWarning(pools))
		}
	}
}

// noteWaiting counts a task that joins one of a pool's backlogs.
func (e *engine) noteWaiting(p *pool, b *backlog, w *workItem) {
	if b.waiting++; b.waiting == 1 {
		b.spell = spell{firstCase: e.arrived}
	}
	if e.arrived > e.Cases {
		// Cases that only follow the log must not overload what it did not.
		if b.waiting > e.QueueLimit {
			e.nextArrival = never
		}
		return
	}
	b.spell.cases, b.spell.longestQueue = e.arrived-b.spell.firstCase, max(b.spell.longestQueue, b.waiting)
	if b.spell.cases >= p.worst.cases {
		p.worst = b.spell
	}
	if b.waiting > e.QueueLimit {
		e.fail(e.blame(e.cases.first(), fmt.Errorf(
			"pool %q is overloaded: more than %d tasks wait when %s reaches %s; add resources, slow the arrivals or raise queue_limit",
			p.name, e.QueueLimit, e.nameOf(w.instance), w.node.source)))
	}
}

func (e *engine) isOverloaded(p *pool) bool {
	return p.worst.longestQueue >= overloadQueue && p.worst.cases >= min(overloadCases, e.Cases/2)
}

// overloadWarning speaks of pools that share their worst spell, and so a queue.
func overloadWarning(pools []*pool) string {
	subject, worst := fmt.Sprintf("pool %q is overloaded: its", pools[0].name), pools[0].worst
	if len(pools) > 1 {
		subject = fmt.Sprintf("pool %q is overloaded, with %d more that share its work: their", pools[0].name, len(pools)-1)
	}
	return fmt.Sprintf("%s queue reached %d tasks, and did not empty while %d cases arrived; add resources or slow the arrivals",
		subject, worst.longestQueue, worst.cases)
}
