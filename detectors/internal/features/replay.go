package features

import (
	"cmp"
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// A Replay plays some cases of a whole log to observers.
type Replay struct {
	Log *eventlog.Log
	// From and To bound the cases, and Skipped holds those to leave out.
	From, To int
	Skipped  Set
}

func (r Replay) plays(c int) bool { return !r.Skipped.Has(c) }

// Played returns the cases that it plays.
func (r Replay) Played() Set {
	played := NewSet(r.Log.Len())
	for word, mask := range Words64(r.From, r.To) {
		played[word] = mask
	}
	return played.without(r.Skipped)
}

// load makes c case i of the log, with all its events, in the memory that c has.
func (r Replay) load(c *Case, i int) {
	l := r.Log
	from, to := l.Span(i)
	width, own := len(l.EventAttributes), len(l.CaseAttributes)
	values := slices.Grow(c.Values[:0], own+width*(to-from))
	for a := range l.CaseAttributes {
		values = append(values, l.CaseAttributes[a].Values[i])
	}
	*c = Case{Index: i, Began: l.Began(i), Values: values, Events: slices.Grow(c.Events[:0], to-from)[:to-from]}
	for n := range c.Events {
		e := &c.Events[n]
		e.Activity, e.Resource, e.Start, e.Complete = l.Activity[from+n], l.Resource[from+n], l.Start[from+n], l.Complete[from+n]
		if width > 0 {
			for a := range l.EventAttributes {
				values = append(values, l.EventAttributes[a].Values[from+n])
			}
			e.Values = values[len(values)-width:]
		}
	}
}

// Teach shows the observers an even sample of the whole log's cases.
func (r Replay) Teach(observers []Observer) {
	learn := hooks(observers, func(o Observer) func(*Case) { return o.Learn })
	var c Case
	for i := 0; i < r.Log.Len() && len(learn) > 0; i += 1 + r.Log.Len()/tuning.Sample {
		if r.plays(i) {
			r.load(&c, i)
			learn.call(&c)
		}
	}
}

type hookList []func(*Case)

func hooks(observers []Observer, pick func(Observer) func(*Case)) (list hookList) {
	for _, o := range observers {
		if hook := pick(o); hook != nil {
			list = append(list, hook)
		}
	}
	return list
}

func (list hookList) call(c *Case) {
	for _, hook := range list {
		hook(c)
	}
}

// A player tells observers of one step of a case at a time.
type player struct{ begin, event, end hookList }

func newPlayer(observers []Observer) player {
	return player{
		hooks(observers, func(o Observer) func(*Case) { return o.Begin }),
		hooks(observers, func(o Observer) func(*Case) { return o.Event }),
		hooks(observers, func(o Observer) func(*Case) { return o.End }),
	}
}

// open hides the events of a loaded case, and returns how many it has.
func (p player) open(c *Case) (events int) {
	events, c.Events, c.Now = len(c.Events), c.Events[:0], c.Began
	p.begin.call(c)
	return events
}

func (p player) step(c *Case) {
	c.Events = c.Events[:len(c.Events)+1]
	c.Now = max(c.Now, c.Events[len(c.Events)-1].Complete)
	p.event.call(c)
}

// casesPerCheck is how often a replay looks at its context.
const casesPerCheck = 4096

// ByCase plays one case after the other, which is quickest.
func (r Replay) ByCase(ctx context.Context, observers []Observer) error {
	p := newPlayer(observers)
	var c Case
	for i := r.From; i < r.To && (i%casesPerCheck != 0 || ctx.Err() == nil); i++ {
		if r.plays(i) {
			r.load(&c, i)
			for range p.open(&c) {
				p.step(&c)
			}
			p.end.call(&c)
		}
	}
	return ctx.Err()
}

// ByTime plays the events of all cases in order of completion. The cases must be
// in order of time.
func (r Replay) ByTime(ctx context.Context, observers []Observer) error {
	p := newPlayer(observers)
	var running agenda
	var spare []*Case
	// advance plays a case up to its first event after a time, and puts that on the agenda.
	advance := func(c *Case, events int, until eventlog.Time) {
		for len(c.Events) < events {
			if next := c.Events[:events][len(c.Events)].Complete; next > until {
				running.push(due{next, c, events})
				return
			}
			p.step(c)
		}
		p.end.call(c)
		spare = append(spare, c)
	}
	playUntil := func(t eventlog.Time) {
		for len(running) > 0 && running[0].at <= t {
			first := running.pop()
			until := t
			if len(running) > 0 {
				until = min(until, running[0].at)
			}
			advance(first.c, first.events, until)
		}
	}
	for i := r.From; i < r.To && (i%casesPerCheck != 0 || ctx.Err() == nil); i++ {
		if !r.plays(i) {
			continue
		}
		if len(spare) == 0 {
			spare = append(spare, new(Case))
		}
		c := spare[len(spare)-1]
		spare = spare[:len(spare)-1]
		r.load(c, i)
		playUntil(c.Began)
		advance(c, p.open(c), c.Began)
	}
	playUntil(1<<63 - 1)
	return ctx.Err()
}

// An agenda is a binary heap of the running cases, by their next events.
type agenda []due

type due struct {
	at     eventlog.Time
	c      *Case
	events int
}

func (a *agenda) push(d due) {
	*a = append(*a, d)
	h, i := *a, len(*a)-1
	for ; i > 0 && d.at < h[(i-1)/2].at; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i] = d
}

func (a *agenda) pop() due {
	h := *a
	first, last, i := h[0], h[len(h)-1], 0
	h = h[:len(h)-1]
	for child := 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && cmp.Less(h[child+1].at, h[child].at) {
			child++
		}
		if h[child].at >= last.at {
			break
		}
		h[i] = h[child]
	}
	if *a = h; i < len(h) {
		h[i] = last
	}
	return first
}
