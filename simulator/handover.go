package simulator

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

var handoverKey = keyOf("\x00handover")

// A handover is a compiled [models.Handover].
type handover struct {
	share     float64
	from      int32 // an activity, or eventlog.NoName
	colleague int
}

// receiver returns whom an item is reserved for. The crew is nil for nobody.
func (e *engine) receiver(w *workItem) person {
	rules, team := w.node.handovers, w.node.team
	i := pickShare(w.key.with(handoverKey).uniform(), len(rules), func(i int) float64 { return rules[i].share })
	if i == len(rules) {
		return person{}
	}
	h, events := rules[i], w.instance.events
	if h.from != eventlog.NoName {
		done := w.instance.history[h.from]
		if done.count == 0 {
			return person{}
		}
		events = events[done.lastEvent:][:1]
	}
	for _, event := range slices.Backward(events) {
		if event.resource == eventlog.NoName {
			continue
		}
		to := e.plan.staff.people[event.resource].in(team)
		if h.colleague > 0 {
			to = colleagueOf(to, h.colleague, team)
		}
		if to.crew == nil {
			continue
		}
		if e.isAround(to) {
			return to
		}
		break
	}
	return person{}
}

// in returns the resource as one of a team. The crew is nil if it is none.
func (m member) in(t *team) person {
	for _, c := range t.crews {
		if c.pool == m.pool {
			return person{c, m.number}
		}
	}
	return person{number: m.number}
}

// colleagueOf returns who sits so many places after a person, in the ring of a
// team's seats. A person from outside counts from the seat with their number.
func colleagueOf(p person, places int, t *team) person {
	seat, seats := p.number, 0
	for _, c := range t.crews {
		if c == p.crew {
			seat = seats + p.seat()
		}
		seats += c.Size
	}
	seat = (seat + places) % seats
	crews := t.crews
	for ; seat >= crews[0].Size; crews = crews[1:] {
		seat -= crews[0].Size
	}
	return crews[0].at(seat)
}

// clearDesks offers anew the items that wait for someone who is away.
func (e *engine) clearDesks(p *pool) {
	var stranded []*workItem
	for _, desk := range p.desks {
		if desk == nil {
			continue
		}
		for _, q := range desk.queues {
			if q.length > 0 && !e.isAround(q.owner) {
				q.sweep()
				for _, entry := range q.entries.all() {
					stranded = append(stranded, entry.item)
				}
			}
		}
	}
	e.requeue(stranded)
}
