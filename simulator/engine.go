package simulator

import (
	"context"
	"math"
	"slices"
)

const (
	// never is a time or place that no run reaches.
	never = math.MaxInt64
	// leastCoolDown is how many unlogged cases may follow even a short log.
	leastCoolDown = 1000
	// stepsPerCheck is how often the engine looks at its context and limits.
	stepsPerCheck = 1024
)

// An engine is the state of one run.
type engine struct {
	*Scenario
	plan     *plan
	recorder *recorder
	dice     dice

	now int64
	// agenda holds the ends of tasks and timers, and with a nil token the
	// times at which working hours or drifts begin.
	agenda  heap[*token]
	tickets int64

	// arrived numbers the next case. The warm-up has the negative numbers.
	arrived     int
	nextArrival int64
	// updated is the moment at which running cases last got their rules, and
	// updatedAt the number of the next case then.
	updated   moment
	updatedAt int
	// cases are those from the oldest unfinished one on, in order of arrival.
	cases fifo[*instance]
	// unfinished counts the cases up to the log's last that have yet to end.
	unfinished int

	// heldEvents and heldTokens count what unfinished cases hold.
	heldEvents, heldTokens int
	moving, gathered       []*token
	spareTokens            recycler[token]
	err                    error
}

// milliseconds converts a duration. One that outlasts the year 9999 is cut to
// a length that still does, and that fits the type.
func milliseconds(seconds float64) int64 { return int64(min(seconds*1000+0.5, endOfTime)) }

func newEngine(s *Scenario, p *plan, r *recorder) *engine {
	e := &engine{
		Scenario: s, plan: p, recorder: r, dice: newDice(),
		arrived: -s.WarmUp, unfinished: s.WarmUp + s.Cases, updated: moment{math.MinInt64, math.MinInt64},
		nextArrival: s.Model.Arrivals.Calendar.Next(s.Start.UnixMilli()),
	}
	for _, t := range p.drifts {
		if t.Running && t.byDate {
			for _, at := range t.steps {
				e.wakeAt(at)
			}
			e.wakeAt(t.end)
		}
	}
	return e
}

func (e *engine) run(ctx context.Context) error {
	for steps := 0; e.unfinished > 0 && e.err == nil; steps++ {
		if steps%stepsPerCheck == 0 {
			e.fail(ctx.Err())
			e.checkHeldEvents()
		}
		if len(e.agenda) == 0 || e.nextArrival < e.agenda[0].time {
			e.now = e.nextArrival
			e.arrive()
			continue
		}
		next := e.agenda.pop()
		e.now = next.time
		if t := next.item; t == nil {
			e.wake()
		} else if t.ticket == next.sequence {
			e.resume(t)
		}
	}
	return e.err
}

// fail ends the run with its first error.
func (e *engine) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *engine) nextTicket() int64 {
	e.tickets++
	return e.tickets
}

func (e *engine) schedule(t *token, at int64) {
	if at >= endOfTime || at < e.now {
		e.fail(e.outOfTime(t))
	}
	t.ticket = e.nextTicket()
	e.agenda.push(timed[*token]{at, t.ticket, t})
}

func (e *engine) wakeAt(at int64) { e.agenda.push(timed[*token]{time: at}) }

func (e *engine) wake() {
	e.advancePlan()
	for _, p := range e.plan.staff.pools {
		e.dispatch(p)
	}
}

func (e *engine) moment() moment { return moment{int64(e.arrived - 1), e.now} }

// arrive begins the next case.
func (e *engine) arrive() {
	c := e.recorder.spare.get()
	*c = instance{
		number: e.arrived, key: e.plan.seed.with(key(e.arrived)), arrival: e.now,
		tokens: c.tokens[:0], visits: c.visits[:0], history: c.history[:0], values: c.values[:0], events: c.events[:0],
	}
	e.arrived++
	e.advancePlan()
	p, err := e.plan.programFor(c, e.moment())
	if err != nil {
		e.fail(err)
		return
	}
	e.adopt(c, p)
	e.recorder.noteArrival(c)
	e.planArrival(c)
	e.cases.push(c)
	e.newToken(c, edge{node: p.start})
	e.settle(c)
}

// planArrival draws the gap that follows a case. Unlogged cases keep arriving
// after the last logged one, which would else meet ever shorter queues.
func (e *engine) planArrival(c *instance) {
	arrivals := &c.program.model.Arrivals
	gap := milliseconds(arrivals.Gap.Seconds(e.dice.stream(c.key.with(arrivalsKey))))
	e.nextArrival = arrivals.Calendar.Next(arrivals.Calendar.Add(e.now, gap))
	late := e.nextArrival >= endOfTime || e.nextArrival < e.now
	switch {
	case e.arrived < e.Cases && late:
		e.fail(errArrivalsOutOfTime)
	case e.arrived < e.Cases:
		for _, crew := range c.program.crews {
			crew.pool.offered += float64(e.nextArrival-e.now) * float64(crew.Size) * crew.Calendar.OpenShare()
		}
	case late || e.arrived >= e.Cases+max(e.Cases, leastCoolDown):
		e.nextArrival = never
	}
}

// adopt puts a case under a version of the model, and draws the attributes
// that it does not have yet.
func (e *engine) adopt(c *instance, p *program) {
	c.program = p
	c.visits = grow(c.visits, len(p.nodes))
	c.history = grow(c.history, e.plan.activities.Len())
	c.values = grow(c.values, e.plan.attributes.Len())
	for _, a := range p.attributes {
		if v := &c.values[a.index]; !v.drawn {
			*v = value{a.Sample(e.dice.stream(c.key.with(a.key))), true, a.Visible}
		}
	}
}

// finish notes that a case has ended, and hands on those that no earlier case
// holds back.
func (e *engine) finish(c *instance) {
	e.heldEvents -= len(c.events)
	if c.number < e.Cases {
		e.unfinished--
	}
	for e.cases.len() > 0 && len(e.cases.first().tokens) == 0 {
		e.recorder.take(e.cases.first())
		e.cases.pop()
		next := e.now
		if e.cases.len() > 0 {
			next = e.cases.first().arrival
		}
		e.fail(e.recorder.release(next))
	}
}

func (e *engine) result() (Result, error) {
	result, err := e.recorder.close()
	result.Warnings = slices.Concat(e.Model.Notes, e.plan.warnings, result.Warnings)
	for _, p := range e.plan.staff.pools {
		if p.offered > 0 {
			result.Load = max(result.Load, min(p.worked/p.offered, 1)) // tasks can outlast a short log
		}
		if warning := e.overloadWarning(p); warning != "" {
			result.Warnings = append(result.Warnings, warning)
		}
	}
	return result, err
}
