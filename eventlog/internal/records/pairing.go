package records

import (
	"runtime/debug"

	"github.com/driftbench/driftbench/eventlog"
)

// largeLog is the number of records from which memory is worth a collection.
const largeLog = 2_000_000

// The reasons for which a pairing sets records aside.
const (
	neverCompleted = "a start with no completion"
	inOtherState   = "a lifecycle state other than start or complete"
)

// A pairing decides which event each record is part of.
type pairing struct {
	*Builder
	events  int32
	moved   bool               // some record is not the event of its own number
	eventOf []int32            // for each record; -1 if it is set aside
	open    map[instance]queue // the starts in this case that await a completion
}

// An instance is what a start and its completion have in common: the sum of
// their activity's code and the hash of their instance's id, if they have one.
type instance uint64

// A queue is a list of start records, linked through eventOf.
type queue struct{ first, last int32 }

// addCase takes the rows of a case in time order. The starts of one instant are
// taken first, as a file may list a completion before its own start.
func (p *pairing) addCase(rows []int32) {
	if p.state.pages == nil {
		for _, row := range rows {
			p.addEvent(row)
		}
		return
	}
	for len(rows) > 0 {
		n, instant := 1, p.end.get(rows[0])
		for n < len(rows) && instant != eventlog.NoTime && p.end.get(rows[n]) == instant {
			n++
		}
		for _, row := range rows[:n] {
			if p.state.get(row) == started {
				p.push(row)
			}
		}
		for _, row := range rows[:n] {
			p.add(row)
		}
		rows = rows[n:]
	}
	if len(p.open) == 0 {
		return
	}
	for _, q := range p.open {
		for row := q.first; row >= 0; {
			row, p.eventOf[row] = p.eventOf[row], -1
			p.Summary.SetAside[neverCompleted]++
		}
	}
	p.open = map[instance]queue{}
}

// add takes any record but a start.
func (p *pairing) add(row int32) {
	switch p.state.get(row) {
	case unstated, completed:
		p.addEvent(row)
		if p.pop(row) {
			p.Summary.Paired++
		}
	case unknown:
		p.addEvent(row)
	case aborted: // its start must not pair with the next attempt's completion
		if p.pop(row) {
			p.Summary.SetAside[neverCompleted]++
		}
		fallthrough
	case otherState, foreign:
		p.Summary.SetAside[inOtherState]++
	}
}

func (p *pairing) addEvent(row int32) {
	p.eventOf[row], p.moved = p.events, p.moved || row != p.events
	p.events++
}

func (p *pairing) instanceOf(row int32) instance {
	return instance(p.activity.get(row)) + instance(p.instance.get(row))
}

func (p *pairing) push(start int32) {
	key := p.instanceOf(start)
	q, waiting := p.open[key]
	if waiting {
		p.eventOf[q.last] = start
	} else {
		q.first = start
	}
	p.open[key] = queue{q.first, start}
}

// pop gives a waiting start, if there is one, the event of the record that ends
// it: the oldest by the same resource, or else the oldest.
func (p *pairing) pop(end int32) bool {
	if len(p.open) == 0 {
		return false
	}
	key := p.instanceOf(end)
	q, waiting := p.open[key]
	if !waiting {
		return false
	}
	start, before := p.choose(q, p.resource.get(end))
	switch {
	case q.first == q.last:
		delete(p.open, key)
	case start == q.first:
		p.open[key] = queue{p.eventOf[start], q.last}
	case start == q.last:
		p.open[key], p.eventOf[before] = queue{q.first, before}, -1
	default:
		p.eventOf[before] = p.eventOf[start]
	}
	p.eventOf[start] = p.eventOf[end]
	if by, ender := p.resource.get(start), p.resource.get(end); by != ender && min(by, ender) != eventlog.NoName && p.eventOf[end] >= 0 {
		starter, _ := p.ofEvents.get(Starter) // nil past the limit
		starter.Declare(eventlog.Text)
		starter.Add(start, p.log.Resources.Name(by))
	}
	return true
}

// choose returns the start that a resource ends, and the one before it in q.
func (p *pairing) choose(q queue, resource int32) (start, before int32) {
	const searched = 1000 // which keeps the time linear
	start = q.first
	for n := 0; n < searched && start >= 0; n++ {
		if p.resource.get(start) == resource {
			return start, before
		}
		before, start = start, p.eventOf[start]
	}
	return q.first, -1
}

// place returns the event of a record, or -1, and whether the record's values
// overrule those of the event's other record.
func (p *pairing) place(row int32) (event int32, overrules bool) {
	return p.eventOf[row], p.state.get(row) != started
}

func (p *pairing) fillColumns(log *eventlog.Log) {
	p.instance = paged[uint64]{}
	log.Activity = scatter(p, &p.activity)
	log.Resource = scatter(p, &p.resource)
	log.Start = scatter(p, &p.start.paged)
	if p.state.pages == nil || p.keepsRecords() {
		log.Complete = scatter(p, &p.end.paged)
		return
	}
	log.Complete = newColumn(p, eventlog.NoTime)
	for row, t := range p.end.drain {
		if e, completes := p.place(row); e >= 0 && completes {
			log.Complete[e] = t
		} else if e >= 0 {
			log.Start[e] = t
		}
	}
}

// keepsRecords reports whether the events are the records, in their order.
func (p *pairing) keepsRecords() bool { return !p.moved && p.events == p.count }

// scatter turns a column of the records into a column of the events.
func scatter[T comparable](p *pairing, ofRecords *paged[T]) []T {
	if p.keepsRecords() {
		if len(ofRecords.whole) < int(p.events) {
			p.collect()
		}
		return ofRecords.flatten(int(p.events))
	}
	column := newColumn(p, ofRecords.absent)
	for row, value := range ofRecords.drain {
		if e, overrules := p.place(row); e >= 0 && (overrules || column[e] == ofRecords.absent) {
			column[e] = value
		}
	}
	return column
}

func newColumn[T any](p *pairing, absent T) []T {
	p.collect()
	return filled(int(p.events), absent)
}

// collect frees the drained columns of a large log. Left to itself, the
// collector would wait until records and events both lay in memory whole.
func (p *pairing) collect() {
	if p.count >= largeLog {
		debug.FreeOSMemory()
	}
}
