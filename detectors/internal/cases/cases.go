// Package cases puts the records of a live process together into cases, for the
// observers of package features. It decides when a case is over, and lets it go.
package cases

import (
	"math"
	"sort"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/eventlog"
)

// The limits that keep memory flat.
const (
	// mostOpen cases are kept. Past that the oldest count as over, and are let go.
	mostOpen = 1 << 19
	// fewestKept cases begin after a case's latest event before it is let go.
	fewestKept = 1 << 13
	// mostEvents of one case are kept, the latest.
	mostEvents = 1 << 10
	// dated is of how many of the latest cases the times are known.
	dated = 1 << 16
)

// A Case is one that has not been let go.
type Case struct {
	features.Case
	// Notes belong to whoever observes the case, and are empty when it begins.
	Notes []int32

	key uint64
	// latest is the time of its latest record, and begun the cases by then.
	latest eventlog.Time
	begun  int
	values []float64 // of its events
	// final is the one event that it keeps once it has surely ended.
	final [1]features.Event
}

// A body is the memory of a running case, which the next can take over.
type body struct {
	events []features.Event
	values []float64
	notes  []int32
}

// A Tracker follows the cases of one process. They are numbered, and they end, in
// the order of their first records, so that the quick ones do not come first.
type Tracker struct {
	// Begin, Event and End are told of each case, as a [features.Observer] is. A
	// case that goes on after its end has further events, and no second end.
	Begin, Event, End func(*Case)

	adjust.Endings
	// Now is the time of the latest record or, with no times, the number of cases.
	// Opened is that of the first few.
	Now, Opened eventlog.Time
	// Begun counts the cases.
	Begun int
	// Timed is set if the records have times.
	Timed bool

	attributes, events int
	// open holds the cases by key, if they have times, and recent those last met, by
	// the key's low bits. Without times they come whole, and only recent has the one.
	open          map[uint64]*Case
	recent        [1 << 10]*Case
	running, kept queue
	spare         []*Case
	bodies        []body
	dates         []struct{ seen, began eventlog.Time }
	isWarm        bool
}

// NewTracker returns the tracker of a process with that header.
func NewTracker(header *eventlog.Log) *Tracker {
	return &Tracker{attributes: len(header.CaseAttributes), open: map[uint64]*Case{}}
}

// Take reads the next record.
func (t *Tracker) Take(r *eventlog.Record) {
	if t.Now, t.Timed = r.Time, r.Time != eventlog.NoTime; !t.Timed {
		t.Now = eventlog.Time(t.Begun)
	}
	c := t.find(r.Case)
	if c == nil {
		c = t.begin(r)
	}
	if r.Activity != eventlog.NoName {
		t.step(c, r)
	}
	if r.Last {
		t.End(c)
		t.letGo(c)
	} else if t.Timed {
		t.settle()
	}
}

// openers is how many cases it takes to date the opening, which a stray date must not.
const openers = 3

func (t *Tracker) begin(r *eventlog.Record) *Case {
	if len(t.spare) == 0 {
		t.spare = append(t.spare, new(Case))
	}
	c := t.spare[len(t.spare)-1]
	if t.spare, *t.slot(r.Case) = t.spare[:len(t.spare)-1], c; t.Timed {
		t.open[r.Case] = c
	}
	var b body
	if n := len(t.bodies); n > 0 {
		b, t.bodies = t.bodies[n-1], t.bodies[:n-1]
	} else {
		b.events = make([]features.Event, 0, min(2+t.events/(t.Begun+1)*5/4, mostEvents))
	}
	c.Values = append(c.Values[:0], r.CaseValues...)
	for len(c.Values) < t.attributes {
		c.Values = append(c.Values, math.NaN())
	}
	// It arrives with its first record. Its start would be out of order.
	c.Case = features.Case{Index: t.Begun, Began: r.Time, Now: r.Time, Values: c.Values, Events: b.events[:0]}
	c.Notes, c.values, c.key, c.latest, c.begun = b.notes[:0], b.values[:0], r.Case, t.Now, 0
	if t.Begun++; t.Begun <= openers {
		t.Opened = t.Now
	}
	began := r.Complete
	if r.Start != eventlog.NoTime && (r.Start < began || began == eventlog.NoTime) {
		began = r.Start
	}
	t.date(c.Index, began)
	t.Begin(c)
	if c.Began = began; t.Timed {
		t.running.push(c)
		t.release()
		// Until then, the latest step that has been seen would pass for the last.
		longest := t.Ages.Longest(adjust.Rare)
		t.isWarm = t.Now-t.Opened > longest+2*t.Pauses.Longest(10) && (longest > 0 && t.Begun > adjust.Rare/4 || t.Begun > 2*adjust.Rare)
	}
	return c
}

// date keeps the beginnings in order, which a long first event upsets.
func (t *Tracker) date(index int, began eventlog.Time) {
	if len(t.dates) < dated {
		t.dates = append(t.dates, struct{ seen, began eventlog.Time }{})
	}
	i := index
	for ; t.Timed && i > max(index-mostEvents, 0) && t.dates[(i-1)%dated].began > began; i-- {
		t.dates[i%dated].began = t.dates[(i-1)%dated].began
	}
	t.dates[index%dated].seen, t.dates[i%dated].began = t.Now, began
}

func (t *Tracker) step(c *Case, r *eventlog.Record) {
	previous := eventlog.NoName
	t.events++
	if n := len(c.Events); n > 0 {
		if previous = c.Events[n-1].Activity; n == mostEvents {
			c.Events, c.values = append(c.Events[:0], c.Events[n/2:]...), nil
		}
	}
	if t.Timed {
		t.Step(previous, r.Activity, t.Now-c.latest, t.Age(&c.Case))
	}
	c.values = append(c.values, r.Values...)
	c.Events = append(c.Events, features.Event{
		Activity: r.Activity, Resource: r.Resource, Start: r.Start, Complete: r.Complete, Values: c.values[len(c.values)-len(r.Values):],
	})
	c.Now, c.latest, c.begun = max(c.Now, r.Complete), t.Now, t.Begun
	t.Event(c)
}

// Age returns how long ago a case began, or 0 if that is unknown.
func (t *Tracker) Age(c *features.Case) eventlog.Time {
	if !t.Timed || c.Began == eventlog.NoTime {
		return 0
	}
	return t.Now - c.Began
}

// settle ends the oldest cases that are over. None is until the process has been
// watched for longer than a case lasts, and one that goes on and on holds up no others.
func (t *Tracker) settle() {
	for t.running.len() > 0 {
		c := t.running.first()
		isOver := len(c.Events) == 0 || t.isWarm && (t.IsOver(c.Events[len(c.Events)-1].Activity, t.Now-c.latest) ||
			t.Begun-c.Index > adjust.Rare && t.Age(&c.Case)/8 > t.Ages.Longest(adjust.Rare))
		if !isOver && t.running.len() < mostOpen/2 {
			return
		}
		if t.End(c); len(c.Events) > 0 && t.IsFinal(c.Events[len(c.Events)-1].Activity) {
			t.shrink(c)
		}
		t.kept.push(t.running.pop())
	}
}

// shrink leaves a case only its final event, in case another should follow after all.
func (t *Tracker) shrink(c *Case) {
	last := c.Events[len(c.Events)-1]
	last.Values = append(c.final[0].Values[:0], last.Values...)
	t.bodies = append(t.bodies, body{c.Events, c.values, c.Notes})
	c.final[0], c.Events, c.values, c.Notes = last, c.final[:], nil, nil
}

// release lets go of the cases that have long been idle. It looks at two for each
// that begins.
func (t *Tracker) release() {
	for i := 0; i < 2 && t.kept.len() > fewestKept; i++ {
		c := t.kept.first()
		switch {
		case len(t.open) > mostOpen || t.Begun-c.begun > fewestKept && (t.Now-c.latest)/4 >= t.Pauses.Longest(10*adjust.Rare):
			t.letGo(t.kept.pop())
		case t.Begun-c.begun <= fewestKept:
			t.kept.push(t.kept.pop())
		default:
			return
		}
	}
}

func (t *Tracker) letGo(c *Case) {
	if t.Timed {
		delete(t.open, c.key)
	}
	if cap(c.Events) > len(c.final) && len(t.bodies) < fewestKept {
		t.bodies = append(t.bodies, body{c.Events, c.values, c.Notes})
	}
	c.Events, c.values, c.Notes = nil, nil, nil
	*t.slot(c.key), t.spare = nil, append(t.spare, c)
}

func (t *Tracker) slot(key uint64) **Case { return &t.recent[key%uint64(len(t.recent))] }

func (t *Tracker) find(key uint64) *Case {
	slot := t.slot(key)
	if *slot == nil || (*slot).key != key {
		*slot = t.open[key]
	}
	return *slot
}

// Knows reports whether the case with that key has begun, and not been let go.
func (t *Tracker) Knows(key uint64) bool { return t.find(key) != nil }

// Opening returns how many of the first cases may have been running already, and lack
// their start. Those show up for as long as a case may pause.
func (t *Tracker) Opening() int {
	if !t.Timed {
		return 0
	}
	return t.Position(t.Opened + t.Pauses.Longest(10*adjust.Rare))
}

// Position returns how many cases had had a record before a recent moment.
func (t *Tracker) Position(moment eventlog.Time) int {
	from := max(t.Begun-dated, 0)
	return from + sort.Search(t.Begun-from, func(i int) bool { return t.dates[(from+i)%dated].seen >= moment })
}

// Dates returns when a recent case had its first record, and when the one began that
// has that position by its start.
func (t *Tracker) Dates(index int) (seen, began eventlog.Time) {
	d := t.dates[min(max(index, t.Begun-dated, 0), t.Begun-1)%dated]
	return d.seen, d.began
}

// A queue is first in, first out.
type queue struct{ cases []*Case }

func (q *queue) len() int     { return len(q.cases) }
func (q *queue) first() *Case { return q.cases[0] }
func (q *queue) push(c *Case) { q.cases = append(q.cases, c) }

func (q *queue) pop() *Case {
	c := q.cases[0]
	q.cases = q.cases[1:]
	return c
}
