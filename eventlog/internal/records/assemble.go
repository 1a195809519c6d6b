package records

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// largeLog is the number of records from which memory is worth a collection.
const largeLog = 2_000_000

// Log pairs the records into events and returns the log, with its cases in file
// order and each case's events in order of completion. It uses up the Builder.
func (b *Builder) Log(ctx context.Context) (*eventlog.Log, Summary, error) {
	if err := b.settleDayOrder(); err != nil {
		return nil, Summary{}, err
	}
	if err := cmp.Or(b.ofCases.checkSize(len(b.log.IDs)), b.ofEvents.checkSize(int(b.count))); err != nil {
		return nil, Summary{}, err
	}
	b.settleLifecycle()

	log := b.log
	log.Order, log.Ends = drift.FileOrder, make([]int, len(log.IDs))
	p := pairing{Builder: b, eventOf: filled(int(b.count), int32(-1)), open: map[instance]queue{}}
	for c, rows := range b.cases {
		if c%1024 == 0 && ctx.Err() != nil {
			return nil, Summary{}, ctx.Err()
		}
		b.sortByTime(rows)
		p.addCase(rows)
		log.Ends[c] = int(p.events)
	}
	p.fillColumns(&log)
	log.CaseAttributes = b.ofCases.columns(b.options, log.Len(), func(c int32) (int32, bool) { return c, false })
	log.EventAttributes = b.ofEvents.columns(b.options, log.Events(), p.place)

	b.Summary.Activities = log.Activities.Len()
	for _, t := range log.Complete {
		if t == eventlog.NoTime {
			b.Summary.Untimed++
		}
	}
	return &log, b.Summary, ctx.Err()
}

// settleLifecycle makes every record an event where the lifecycle field holds
// a business's own states, and keeps those as an attribute.
func (b *Builder) settleLifecycle() {
	n := b.inState
	if n[completed] == 0 && (n[otherState] > 0 || n[started] > 0 && n[unstated] == 0) {
		b.state = paged[state]{}
		b.Notef("the lifecycle is never complete, so every record is an event")
		if !b.options.NoAttributes && b.ofEvents.byName[LifecycleKey] == nil {
			b.ofEvents.all = append(b.ofEvents.all, &b.lifecycle)
		}
	}
}

// cases yields the rows of each case, in file order. The slice is reused.
func (b *Builder) cases(yield func(int, []int32) bool) {
	// Link the runs of each case into a list.
	first, next := filled(len(b.log.IDs), int32(-1)), make([]int32, len(b.runs))
	for i, r := range slices.Backward(b.runs) {
		next[i], first[r.of] = first[r.of], int32(i)
	}
	runs := b.runs
	runs, b.runs = append(runs, run{from: b.count}), nil
	var rows []int32
	for c, i := range first {
		for rows = rows[:0]; i >= 0; i = next[i] {
			for row := runs[i].from; row < runs[i+1].from; row++ {
				rows = append(rows, row)
			}
		}
		if !yield(c, rows) {
			return
		}
	}
}

// sortByTime sorts rows stably. Those with no time keep their places.
func (b *Builder) sortByTime(rows []int32) {
	sorted, latest := true, eventlog.NoTime
	for _, row := range rows {
		if t := b.end.get(row); t != eventlog.NoTime {
			sorted, latest = sorted && t >= latest, t
		}
	}
	if sorted {
		return
	}
	untimed := func(row int32) bool { return b.end.get(row) == eventlog.NoTime }
	timed := slices.DeleteFunc(slices.Clone(rows), untimed)
	slices.SortFunc(timed, func(x, y int32) int { return cmp.Or(cmp.Compare(b.end.get(x), b.end.get(y)), int(x-y)) })
	for i, row := range rows {
		if !untimed(row) {
			rows[i], timed = timed[0], timed[1:]
		}
	}
}

// A pairing decides which event each record is part of.
type pairing struct {
	*Builder
	events  int32
	eventOf []int32            // for each record; -1 if it is set aside
	open    map[instance]queue // the starts in this case that await a completion
}

// An instance is what a start and its completion have in common.
type instance struct {
	activity int32
	id       uint64
}

// A queue is a list of start records, linked through eventOf.
type queue struct{ first, last int32 }

func (p *pairing) addCase(rows []int32) {
	for _, row := range rows {
		switch p.state.get(row) {
		case started:
			p.push(row)
		case otherState:
			p.Summary.SetAside["a lifecycle state other than start or complete"]++
		default:
			p.eventOf[row] = p.events
			if len(p.open) > 0 {
				p.pop(row)
			}
			p.events++
		}
	}
	if len(p.open) == 0 {
		return
	}
	for _, q := range p.open {
		for row := q.first; row >= 0; {
			row, p.eventOf[row] = p.eventOf[row], -1
			p.Summary.SetAside["a start with no completion"]++
		}
	}
	p.open = map[instance]queue{}
}

func (p *pairing) instanceOf(row int32) instance {
	return instance{p.activity.get(row), p.instance.get(row)}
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

// pop joins the oldest waiting start, if there is one, to a completion.
func (p *pairing) pop(completion int32) {
	key := p.instanceOf(completion)
	q, waiting := p.open[key]
	if !waiting {
		return
	}
	if q.first == q.last {
		delete(p.open, key)
	} else {
		p.open[key] = queue{p.eventOf[q.first], q.last}
	}
	p.eventOf[q.first] = p.eventOf[completion]
	p.Summary.Paired++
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
	log.Start = scatter(p, &p.start)
	log.Complete = newColumn(p, eventlog.NoTime)
	for row, t := range p.end.drain {
		if e, completes := p.place(row); e >= 0 && completes {
			log.Complete[e] = t
		} else if e >= 0 {
			log.Start[e] = t
		}
	}
	p.collect()
}

// scatter turns a column of the records into a column of the events.
func scatter[T comparable](p *pairing, ofRecords *paged[T]) []T {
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
		runtime.GC()
	}
}
