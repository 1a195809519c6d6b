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
	// agenda holds the ends of tasks and timers, and with a nil appointment
	// the times at which working hours or drifts begin.
	agenda  heap[*appointment]
	tickets int64

	arrivals
	workload
	// updated is the moment at which running cases last got their rules, and
	// updatedAt the number of the next case then.
	updated   moment
	updatedAt int
	// cases are those from the oldest unfinished one on, in order of arrival.
	cases fifo[*instance]
	// unfinished counts the cases up to the log's last that have yet to end.
	unfinished int

	// heldEvents and heldTokens count what unfinished cases hold. Abandoned
	// tasks count as events.
	heldEvents, heldTokens int
	moving, gathered       []*token
	spareTokens            recycler[token]
	// stirred are the scopes whose inclusive joins may have become ready.
	stirred []*scope
	// unanswered counts the cases that ended waiting for a message, by event.
	unanswered map[string]int
	err        error
}

// milliseconds converts a duration. One that outlasts the year 9999 is cut to
// a length that still does, and that fits the type.
func milliseconds(seconds float64) int64 { return int64(min(seconds*1000+0.5, endOfTime)) }

func newEngine(s *Scenario, p *plan, r *recorder) *engine {
	e := &engine{
		Scenario: s, plan: p, recorder: r, dice: newDice(), unanswered: map[string]int{},
		arrivals: newArrivals(s), unfinished: s.WarmUp + s.Cases, updated: moment{math.MinInt64, math.MinInt64},
	}
	p.now = &e.now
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
		if a := next.item; a == nil {
			e.wake()
		} else if a.ticket == next.sequence {
			a.ticket = 0
			a.owner.due(e)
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

func (e *engine) moment() moment { return moment{int64(e.arrived - 1), e.now} }

// adopt puts a case under a version of the model.
func (e *engine) adopt(c *instance, p *program) {
	c.program = p
	c.visits = grow(c.visits, len(p.nodes))
	c.mailboxes = grow(c.mailboxes, e.plan.mailboxes.Len())
	c.history = grow(c.history, e.plan.activities.Len())
	e.drawAttributes(c)
}

// finish notes that a case has ended, and hands on those that no earlier case
// holds back.
func (e *engine) finish(c *instance) {
	e.heldEvents -= len(c.events) + c.abandoned
	if c.number < e.Cases {
		e.unfinished--
	}
	e.shed(c)
	for e.cases.len() > 0 && !e.cases.first().isRunning() {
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
	result.Warnings = slices.Concat(e.Model.Notes, e.plan.warnings, result.Warnings, e.unansweredWarnings())
	e.reportLoad(&result)
	return result, err
}
