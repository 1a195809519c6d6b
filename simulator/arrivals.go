package simulator

import (
	"fmt"
)

// mostGathered is the limit on the cases that wait for an import.
const mostGathered = 1_000_000

var (
	importKey  = keyOf("\x00import")
	clusterKey = keyOf("\x00cluster")
)

// arrivals is where the stream of cases stands. Cases come up one after
// another. Each then arrives at once, or waits for an import.
type arrivals struct {
	// arrived numbers the next case. The warm-up has the negative numbers.
	arrived     int
	nextArrival int64

	// cameUp numbers the latest case to come up, which it did at upAt. If it is
	// ahead, it has yet to arrive, and waits for no import.
	cameUp int
	upAt   int64
	ahead  bool
	// imported holds the times at which the cases that wait will arrive.
	imported heap[struct{}]

	paces map[*program]*pace
	// cluster is the key of the first case in the latest case's cluster.
	cluster key
}

func newArrivals(s *Scenario) arrivals {
	return arrivals{arrived: -s.WarmUp, cameUp: -s.WarmUp - 1, upAt: s.Start.UnixMilli(), nextArrival: s.Start.UnixMilli()}
}

// arrive begins the next case. At the start of the run, it finds when that is.
func (e *engine) arrive() {
	if e.paces == nil {
		e.paces = map[*program]*pace{}
		e.findArrival(e.plan.base.program)
		return
	}
	c := e.recorder.spare.get()
	c.reset(e.arrived, e.caseKey(e.arrived), e.now)
	e.arrived++
	e.advancePlan()
	p, err := e.plan.programFor(c, e.moment())
	if err != nil {
		e.fail(err)
		return
	}
	if size := p.model.Arrivals.Clusters.Size; size <= 1 || c.number == -e.WarmUp || c.key.with(clusterKey).uniform()*size < 1 {
		e.cluster = c.key
	}
	c.dataKey = e.cluster
	e.adopt(c, p)
	e.recorder.noteArrival(c)
	e.planArrival(p)
	e.cases.push(c)
	e.launch(c)
}

func (e *engine) caseKey(number int) key { return e.plan.seed.with(key(number)) }

// keyFor names the streams from which a case draws an attribute: its own, or
// those of its cluster.
func (c *instance) keyFor(attribute string) key {
	if c.program.model.Arrivals.Clusters.Share(attribute) {
		return c.dataKey
	}
	return c.key
}

// planArrival finds the case that follows one of a version. Unlogged cases keep
// arriving after the last logged one, which would else meet ever shorter queues.
// None follow cases that all come at once.
func (e *engine) planArrival(p *program) {
	e.findArrival(p)
	late := e.nextArrival >= endOfTime || e.nextArrival < e.now
	switch {
	case e.arrived < e.Cases && late:
		e.fail(errArrivalsOutOfTime)
	case e.arrived < e.Cases:
		e.passTime(p, e.now, e.nextArrival)
	case late || p.model.Arrivals.Gap.Mean() == 0 || e.arrived >= e.Cases+max(e.Cases, leastCoolDown):
		e.nextArrival = never
	}
}

// findArrival lets cases come up until it is clear which arrives next.
func (e *engine) findArrival(p *program) {
	pace := e.paces[p]
	if pace == nil {
		pace = newPace(&p.model.Arrivals, e.plan.seed)
		e.paces[p] = pace
	}
	importIsDue := func() bool { return len(e.imported) > 0 && e.imported[0].time < e.upAt }
	for !e.ahead && !importIsDue() && e.err == nil {
		e.comeUp(pace)
	}
	if importIsDue() {
		e.nextArrival = e.imported.pop().time
	} else {
		e.nextArrival, e.ahead = e.upAt, false
	}
}

// comeUp draws when the next case comes up, and whether it waits for an import.
func (e *engine) comeUp(p *pace) {
	// The first case comes as early as it can. On the clock, as in Prosimos, a
	// start outside the hours is followed by a gap.
	var gap int64
	if e.cameUp >= -e.WarmUp || p.ByClock && p.Calendar.Next(e.upAt) > e.upAt {
		gap = milliseconds(p.Gap.Seconds(e.dice.stream(e.caseKey(e.cameUp).with(arrivalsKey))))
	}
	e.cameUp++
	e.upAt, e.ahead = p.after(e.upAt, gap), true
	if len(p.Imports) == 0 || e.upAt >= endOfTime {
		return
	}
	u := e.caseKey(e.cameUp).with(importKey).uniform()
	for _, i := range p.Imports {
		if u -= i.Share; u < 0 {
			e.imported.push(timed[struct{}]{time: i.At.Or(p.Calendar).Next(e.upAt)})
			e.ahead = false
			break
		}
	}
	if len(e.imported) > mostGathered {
		e.fail(fmt.Errorf("more than %d cases wait for an import; import more often, or raise the time between arrivals", mostGathered))
	}
}
