package simulator

import (
	"math/bits"
	"math/rand/v2"

	"github.com/driftbench/driftbench/eventlog"
)

// request starts the task that a token has reached, or queues it.
func (e *engine) request(t *token) {
	team := t.node.team
	if team == nil {
		t.started, t.activity = e.now, t.node.activity
		e.schedule(t, e.now+e.draw(t.node, t.instance, nil, e.dice.stream(t.key)))
		return
	}
	if free := e.freeIn(team); free > 0 && team.oldest() == nil {
		e.begin(t, free)
		return
	}
	t.ticket, t.queue = e.nextTicket(), team
	team.queue.push(queued{t, t.ticket})
	for _, c := range team.crews {
		e.noteWaiting(c.pool, t)
	}
}

func (e *engine) leaveQueue(t *token) {
	for _, c := range t.queue.crews {
		c.pool.waiting--
	}
	t.queue = nil
}

// begin gives a task to one of the free resources of its team, at random.
func (e *engine) begin(t *token, free int) {
	r := e.dice.stream(t.key)
	pick, _ := bits.Mul64(r.Uint64(), uint64(free)) // one draw, however many are free
	n, crews := int(pick), t.node.team.crews
	for ; len(crews) > 1; crews = crews[1:] {
		count := e.free(crews[0])
		if n < count {
			break
		}
		n -= count
	}
	c := crews[0]
	t.started, t.activity, t.crew, t.resource = e.now, t.node.activity, c, c.pickIdle(n, t.key)
	c.pool.busy.add(t.resource)
	c.pool.working++
	length := e.draw(t.node, t.instance, c, r)
	if e.arrived <= e.Cases {
		c.pool.worked += float64(length)
	}
	e.schedule(t, c.Calendar.Add(e.now, length))
}

// draw returns the milliseconds that a task or timer takes. The crew may be nil.
func (e *engine) draw(n *node, c *instance, by *crew, r *rand.Rand) int64 {
	rules := n.durations
	for len(rules) > 1 && !rules[0].appliesTo(c, by) {
		rules = rules[1:]
	}
	seconds := rules[0].duration.Seconds(r)
	if by != nil {
		seconds /= by.Speed
	}
	return milliseconds(seconds)
}

func (r *durationRule) appliesTo(c *instance, by *crew) bool {
	return (r.pool == nil || by != nil && by.pool == r.pool) && (r.test == nil || r.test(c))
}

// complete records a token's task, and frees its resource.
func (e *engine) complete(t *token) {
	c, activity := t.instance, t.activity
	event := record{activity, eventlog.NoName, t.started, e.now}
	if t.crew != nil {
		event.resource = t.crew.pool.resources[t.resource]
		e.release(t)
	}
	c.history[activity] = history{c.history[activity].count + 1, int32(len(c.events))}
	c.events = append(c.events, event)
	e.heldEvents++
}

func (e *engine) release(t *token) {
	p := t.crew.pool
	p.busy.remove(t.resource)
	p.working--
	t.crew = nil
	e.dispatch(p)
}

// dispatch starts the tasks that a pool can now take on, oldest first.
func (e *engine) dispatch(p *pool) {
	for p.waiting > 0 {
		var next *token
		var free int
		for _, team := range p.teams {
			if t := team.oldest(); t != nil && (next == nil || t.ticket < next.ticket) {
				if n := e.freeIn(team); n > 0 {
					next, free = t, n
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
