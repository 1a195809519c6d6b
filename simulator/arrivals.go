package simulator

// arrivals is where the stream of cases stands.
type arrivals struct {
	// arrived numbers the next case. The warm-up has the negative numbers.
	arrived     int
	nextArrival int64
}

func newArrivals(s *Scenario) arrivals {
	return arrivals{arrived: -s.WarmUp, nextArrival: s.Model.Arrivals.Calendar.Next(s.Start.UnixMilli())}
}

// arrive begins the next case.
func (e *engine) arrive() {
	c := e.recorder.spare.get()
	c.reset(e.arrived, e.plan.seed.with(key(e.arrived)), e.now)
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
	e.launch(c)
}

// planArrival draws the gap that follows a case. Unlogged cases keep arriving
// after the last logged one, which would else meet ever shorter queues.
func (e *engine) planArrival(c *instance) {
	arrivals := &c.program.model.Arrivals
	gap := milliseconds(arrivals.Gap.Seconds(e.dice.stream(c.key.with(arrivalsKey))))
	due := e.now + gap
	if !arrivals.ByClock {
		due = arrivals.Calendar.Add(e.now, gap)
	}
	e.nextArrival = arrivals.Calendar.Next(due)
	late := e.nextArrival >= endOfTime || e.nextArrival < e.now
	switch {
	case e.arrived < e.Cases && late:
		e.fail(errArrivalsOutOfTime)
	case e.arrived < e.Cases:
		c.program.noteCapacity(e.now, e.nextArrival)
	case late || e.arrived >= e.Cases+max(e.Cases, leastCoolDown):
		e.nextArrival = never
	}
}
