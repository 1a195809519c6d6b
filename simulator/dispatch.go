package simulator

import (
	"cmp"
	"math/bits"
	"slices"
)

var queueKey = keyOf("\x00queue")

// request starts a work item, or queues it.
func (e *engine) request(w *workItem) {
	n := w.node
	if n.team == nil {
		e.serve(w, e.now, e.dice.stream(w.key))
		return
	}
	if len(n.handovers) > 0 {
		if owner := e.receiver(w); owner.crew != nil {
			if e.isFree(owner) {
				e.beginBy(w, owner)
			} else {
				e.enqueue(w, n.team.queueAt(standing{n.levelOf(w.instance), owner}))
			}
			return
		}
	}
	if free := e.freeIn(n.team); free > 0 && n.team.common.length == 0 {
		e.begin(w, free)
	} else if level := n.levelOf(w.instance); level == 0 {
		e.enqueue(w, n.team.common)
	} else {
		e.enqueue(w, n.team.queueAt(standing{level: level}))
	}
}

// levelOf returns the priority of a case at the task.
func (t *task) levelOf(c *instance) int {
	for _, p := range t.priorities {
		if p.test == nil || p.test(c) {
			return p.level
		}
	}
	return 0
}

// begin gives an item to one of the free resources of its team, at random.
func (e *engine) begin(w *workItem, free int) {
	r := e.dice.stream(w.key)
	pick, _ := bits.Mul64(r.Uint64(), uint64(free)) // one draw, however many are free
	n, crews := int(pick), w.node.team.crews
	for ; len(crews) > 1; crews = crews[1:] {
		count := e.free(crews[0])
		if n < count {
			break
		}
		n -= count
	}
	w.seize(person{crews[0], crews[0].pickIdle(n, w.key)})
	e.serve(w, e.now, r)
}

func (e *engine) beginBy(w *workItem, by person) {
	w.seize(by)
	e.serve(w, e.now, e.durationStream(w))
}

func (w *workItem) seize(by person) {
	w.person = by
	p := by.crew.pool
	if p.inHand[by.number]++; p.inHand[by.number] >= by.crew.AtOnce {
		p.busy.add(by.number)
		p.working++
	}
}

// release frees the resource of an item, if it has one.
func (e *engine) release(w *workItem) {
	if w.crew == nil {
		return
	}
	p := w.crew.pool
	if p.inHand[w.number]--; p.inHand[w.number] < max(w.crew.AtOnce, 1) && p.busy.has(w.number) {
		p.busy.remove(w.number)
		p.working--
	}
	w.crew = nil
	if w.number < len(p.desks) {
		e.dispatch(p, p.desks[w.number])
	} else if p.waiting > 0 {
		e.dispatch(p, nil)
	}
}

// dispatchAll starts all that can start, after people have come or gone.
func (e *engine) dispatchAll() {
	delete(e.plan.staff.wakes, e.now)
	for _, p := range e.plan.staff.pools {
		for _, desk := range p.desks {
			if desk != nil && desk.waiting > 0 {
				e.dispatch(p, desk)
			}
		}
		e.dispatch(p, nil)
	}
	for _, p := range e.plan.staff.pools {
		e.clearDesks(p)
	}
}

// dispatch starts the items that a pool can now take on, in the order of its
// discipline. They come from its common queues, and from one desk or nil.
func (e *engine) dispatch(p *pool, desk *backlog) {
	for e.findReady(p, desk); len(e.ready) > 0; e.findReady(p, desk) {
		p.picks++
		w := p.discipline.next(e.ready, e.dice.stream(e.keyIn(p, queueKey+p.picks)))
		q := w.queue
		if w.leaveQueue(); q.owner.crew == nil {
			e.begin(w, e.freeIn(q.team))
		} else {
			e.beginBy(w, q.owner)
		}
	}
}

// findReady lists the queues that hold an item which could start now.
func (e *engine) findReady(p *pool, desk *backlog) {
	e.ready = e.ready[:0]
	if p.waiting > 0 {
		for _, q := range p.queues {
			if q.length > 0 && e.free(q.by) > 0 {
				e.ready = append(e.ready, q.queue)
			}
		}
	}
	if desk != nil {
		for _, q := range desk.queues {
			if q.length > 0 && e.isFree(q.owner) {
				e.ready = append(e.ready, q.queue)
			}
		}
	}
}

// keyIn names a random stream of a pool.
func (e *engine) keyIn(p *pool, part key) key { return (e.plan.seed ^ p.key).with(part) }

func (e *engine) freeIn(t *team) (free int) {
	for _, c := range t.crews {
		free += e.free(c)
	}
	return free
}

// free returns how many of a crew could start a task now.
func (e *engine) free(c *crew) int {
	if e.now >= c.until {
		e.attend(c)
	}
	if !c.isOpen {
		return 0
	}
	return c.idle()
}

func (e *engine) isFree(p person) bool {
	return e.isAround(p) && p.crew.isOpen && p.crew.onDuty.has(p.number) && !p.crew.pool.busy.has(p.number)
}

// requeue moves waiting items to where they now belong, oldest first.
func (e *engine) requeue(items []*workItem) {
	for i, w := range items {
		if w.bundle != nil {
			items[i] = &w.bundle.carrier
		}
	}
	slices.SortFunc(items, func(a, b *workItem) int { return cmp.Compare(a.ticket, b.ticket) })
	for _, w := range items {
		w.leaveQueue()
		e.request(w)
	}
}
