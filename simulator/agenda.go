package simulator

// An appointment is the part of a token or a work item that stands in the
// agenda or in a queue. An entry is void once it has another ticket.
type appointment struct {
	ticket int64
	// owner is called when the time has come, and the ticket is 0 again.
	owner interface{ due(*engine) }
}

// schedule puts in the agenda what a case does or waits for at a node.
func (e *engine) schedule(a *appointment, at int64, c *instance, n *node) {
	if at >= endOfTime || at < e.now {
		e.fail(e.outOfTime(c, n))
	}
	a.ticket = e.nextTicket()
	e.agenda.push(timed[*appointment]{at, a.ticket, a})
}

func (e *engine) nextTicket() int64 {
	e.tickets++
	return e.tickets
}

func (e *engine) wakeAt(at int64) { e.agenda.push(timed[*appointment]{time: at}) }

func (e *engine) wake() {
	e.advancePlan()
	e.dispatchAll()
}
