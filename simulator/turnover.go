package simulator

import (
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

const (
	msPerYear      = 365.25 * msPerDay
	mostDepartures = 10_000 // from one pool
)

var turnoverKey = keyOf("\x00turnover")

// turnOver replaces those of a crew whose time has come, and counts the time
// until the next call. Departures are a Poisson process, and each is a change.
func (e *engine) turnOver(c *crew, in *program, length int64) {
	p, staff := c.pool, &e.plan.staff
	for e.err == nil {
		due := -math.Log1p(-e.keyIn(p, turnoverKey+key(p.departed)).uniform())
		if p.hazard < due {
			break
		}
		staff.hire(p, c.first()+c.Size+1)
		leaver, newcomer := p.resources[c.first()], p.resources[c.first()+c.Size]
		e.recorder.noteChange(e.now, drift.Change{
			Shape: drift.Sudden, Kinds: []string{"turnover"}, Perspectives: []drift.Perspective{drift.Resource},
			Subject:     drift.Subject{Activities: in.model.WorkOf(p.name)},
			Description: fmt.Sprintf("%s leaves, and %s joins", staff.names.Name(leaver), staff.names.Name(newcomer)),
		})
		if p.hazard, p.departed = p.hazard-due, p.departed+1; p.departed > mostDepartures {
			e.fail(fmt.Errorf("more than %d people leave pool %q; lower its turnover", mostDepartures, p.name))
		}
		for _, version := range p.crews {
			version.expire()
		}
		e.wakeAt(e.now)
	}
	if slices.ContainsFunc(p.queues, func(q served) bool { return q.by == c }) {
		p.hazard += float64(length) / msPerYear * c.Turnover * float64(c.Size)
	}
}
