package simulator

import (
	"math/rand/v2"
	"slices"
)

// A queue holds the items that wait for one team with one standing, in order of entry.
type queue struct {
	team *team
	standing
	entries fifo[queued]
	length  int // how many entries are not void
}

// A standing is a level of priority and, for reserved items, one resource.
type standing struct {
	level int
	owner person
}

// A queued entry is void once its item has another ticket.
type queued struct {
	item   *workItem
	ticket int64
}

func (q queued) isVoid() bool { return q.item.ticket != q.ticket }

// A backlog is queues, and the count of what waits in them.
type backlog struct {
	queues  []served
	waiting int
	// spell is the time for which it has not been empty.
	spell spell
}

// A served queue is one whose items a crew may take.
type served struct {
	*queue
	by *crew
}

// queueAt returns the team's queue for a standing, which it makes on first use.
func (t *team) queueAt(at standing) *queue {
	if t.queues[at] != nil {
		return t.queues[at]
	}
	q := &queue{team: t, standing: at}
	t.queues[at] = q
	for _, c := range q.crews() {
		b := q.backlogIn(c.pool)
		b.queues = append(b.queues, served{q, c})
	}
	return q
}

// crews returns the crews that may take the queue's items.
func (q *queue) crews() []*crew {
	if q.owner.crew == nil {
		return q.team.crews
	}
	return q.owner.crew.alone[:]
}

// backlogIn returns where a pool counts the queue: in common, or on a desk.
func (q *queue) backlogIn(p *pool) *backlog {
	if q.owner.crew == nil {
		return &p.backlog
	}
	if p.desks = grow(p.desks, q.owner.number+1); p.desks[q.owner.number] == nil {
		p.desks[q.owner.number] = &backlog{}
	}
	return p.desks[q.owner.number]
}

// enqueue makes an item wait. Where versions differ in a pool's discipline, that
// of the latest item to join holds for all.
func (e *engine) enqueue(w *workItem, q *queue) {
	if q.entries.len() > 2*q.length+8 {
		q.sweep()
	}
	w.ticket, w.queue = e.nextTicket(), q
	q.entries.push(queued{w, w.ticket})
	q.length++
	for _, c := range q.crews() {
		c.pool.discipline = c.discipline
		e.noteWaiting(c.pool, q.backlogIn(c.pool), w)
	}
}

func (w *workItem) leaveQueue() {
	q := w.queue
	for _, c := range q.crews() {
		q.backlogIn(c.pool).waiting--
	}
	q.length--
	w.ticket, w.queue = 0, nil
}

// sweep drops the void entries.
func (q *queue) sweep() { q.entries.keep(len(slices.DeleteFunc(q.entries.all(), queued.isVoid))) }

// oldest, newest and any return an item of a queue that is not empty.
func (q *queue) oldest() *workItem {
	for q.entries.first().isVoid() {
		q.entries.pop()
	}
	return q.entries.first().item
}

func (q *queue) newest() *workItem {
	for {
		last := q.entries.len() - 1
		if entry := q.entries.all()[last]; !entry.isVoid() {
			return entry.item
		}
		q.entries.keep(last)
	}
}

func (q *queue) any(r *rand.Rand) *workItem {
	if q.entries.len() > 2*q.length {
		q.sweep()
	}
	for {
		if entry := q.entries.all()[r.IntN(q.entries.len())]; !entry.isVoid() {
			return entry.item
		}
	}
}
