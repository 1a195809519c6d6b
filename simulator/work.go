package simulator

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// A workItem is one execution of a task, from when it is offered until it is
// done or withdrawn. Its token only waits for it.
type workItem struct {
	appointment
	token    *token
	instance *instance
	node     *node
	// key names the random stream of this execution.
	key key

	queue    *team // where it waits, or nil
	crew     *crew // who does it, or nil
	resource int
	activity int32 // as the work began: a drift may rename it meanwhile
	started  int64
}

// workload is the state of the work in one run.
type workload struct{ spareItems recycler[workItem] }

// offer makes the work item of the task that a token has reached.
func (e *engine) offer(t *token) {
	w := e.spareItems.get()
	*w = workItem{appointment: appointment{owner: w}, token: t, instance: t.instance, node: t.node, key: t.key}
	t.item = w
	e.request(w)
}

// withdraw abandons work, which leaves no event. No item of it starts meanwhile.
func (e *engine) withdraw(items []*workItem) {
	for _, w := range items {
		if w.ticket = 0; w.queue != nil {
			e.leaveQueue(w)
		}
	}
	for _, w := range items {
		if w.crew != nil {
			e.release(w)
		}
		e.spareItems.put(w)
	}
}

// reassign gives an item the node that its task has in another version, and
// reports whether it now stands in the wrong queue.
func (w *workItem) reassign(n *node) bool {
	w.node = n
	return w.queue != nil && w.queue != n.team
}

// request starts a work item, or queues it.
func (e *engine) request(w *workItem) {
	team := w.node.team
	if team == nil {
		w.started, w.activity = e.now, w.node.activity
		e.schedule(&w.appointment, e.now+e.draw(w.node, w.instance, nil, e.dice.stream(w.key)), w.instance, w.node)
		return
	}
	if free := e.freeIn(team); free > 0 && team.oldest() == nil {
		e.begin(w, free)
		return
	}
	w.ticket, w.queue = e.nextTicket(), team
	team.queue.push(queued{w, w.ticket})
	for _, c := range team.crews {
		e.noteWaiting(c.pool, w)
	}
}

func (e *engine) leaveQueue(w *workItem) {
	for _, c := range w.queue.crews {
		c.pool.waiting--
	}
	w.queue = nil
}

// begin gives a task to one of the free resources of its team, at random.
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
	c := crews[0]
	w.started, w.activity, w.crew, w.resource = e.now, w.node.activity, c, c.pickIdle(n, w.key)
	c.pool.busy.add(w.resource)
	c.pool.working++
	length := e.draw(w.node, w.instance, c, r)
	if e.arrived <= e.Cases {
		c.pool.worked += float64(length)
	}
	e.schedule(&w.appointment, c.Calendar.Add(e.now, length), w.instance, w.node)
}

// due logs the finished work, frees its resource, and lets its token go on.
func (w *workItem) due(e *engine) {
	event := record{activity: w.activity, resource: eventlog.NoName, start: w.started, complete: e.now}
	if w.crew != nil {
		event.resource = w.crew.pool.resources[w.resource]
		e.release(w)
	}
	e.logEvent(w.instance, event)
	e.spareItems.put(w)
	e.workDone(w.token)
}

func (e *engine) release(w *workItem) {
	p := w.crew.pool
	p.busy.remove(w.resource)
	p.working--
	w.crew = nil
	e.dispatch(p)
}

func (e *engine) dispatchAll() {
	for _, p := range e.plan.staff.pools {
		e.dispatch(p)
	}
}

// dispatch starts the tasks that a pool can now take on, oldest first.
func (e *engine) dispatch(p *pool) {
	for p.waiting > 0 {
		var next *workItem
		var free int
		for _, team := range p.teams {
			if w := team.oldest(); w != nil && (next == nil || w.ticket < next.ticket) {
				if n := e.freeIn(team); n > 0 {
					next, free = w, n
				}
			}
		}
		if next == nil {
			return
		}
		e.leaveQueue(next)
		e.begin(next, free)
	}
}

func (e *engine) freeIn(t *team) (free int) {
	for _, c := range t.crews {
		free += e.free(c)
	}
	return free
}

// free returns how many of a crew could start a task now. Outside its hours
// that is none, and the engine arranges to wake when they begin.
func (e *engine) free(c *crew) (free int) {
	if !c.Calendar.AlwaysOpen() {
		if opens := c.Calendar.Next(e.now); opens > e.now {
			if c.reopens != opens {
				c.reopens = opens
				e.wakeAt(opens)
			}
			return 0
		}
	}
	return c.idle()
}

// requeue moves waiting tasks to the queues of their new teams, oldest first.
func (e *engine) requeue(tasks []*workItem) {
	slices.SortFunc(tasks, func(a, b *workItem) int { return cmp.Compare(a.ticket, b.ticket) })
	for _, w := range tasks {
		e.leaveQueue(w)
		e.request(w)
	}
}
