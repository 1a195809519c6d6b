package simulator

import (
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// mostKeptLabels is how many texts a column carries from one batch to the next.
// Lots and batch ids would else pile up as long as the log runs.
const mostKeptLabels = 1 << 16

// A batch gathers cases as the columns of a log.
type batch struct {
	*Scenario
	compiler *compiler
	log      eventlog.Log
	columns  columns
	// ids are the cases' ids end to end, so that a batch needs one string.
	ids    []byte
	idEnds []int
}

func newBatch(s *Scenario, p *plan) (_ *batch, err error) {
	b := &batch{Scenario: s, compiler: &p.compiler, log: eventlog.Log{Order: drift.TimeOrder}}
	b.columns, err = newColumns(&b.log, p.landmarks)
	return b, err
}

func (b *batch) add(c *instance, id int) {
	l, from := &b.log, b.log.Events()
	to := from + len(c.events)
	l.Activity, l.Resource = extend(l.Activity, to), extend(l.Resource, to)
	l.Start, l.Complete = extend(l.Start, to), extend(l.Complete, to)
	activity, resource, start, complete := l.Activity[from:to], l.Resource[from:to], l.Start[from:to], l.Complete[from:to]
	unit := eventlog.Time(b.Coarsen.Milliseconds())
	for i := range activity {
		e := &c.events[i]
		activity[i], resource[i] = e.activity, e.resource
		start[i], complete[i] = roundDown(eventlog.Time(e.start), unit)*1000, roundDown(eventlog.Time(e.complete), unit)*1000
		if b.CompleteOnly {
			start[i] = eventlog.NoTime
		}
	}
	l.Ends = append(l.Ends, to)
	b.ids = strconv.AppendInt(b.ids, int64(id), 10)
	b.idEnds = append(b.idEnds, len(b.ids))
	b.columns.add(l, c)
}

// extend lengthens a column. It doubles the memory where append would add a
// quarter, and so copies a large log far fewer times.
func extend[T any](column []T, length int) []T {
	if length > cap(column) {
		column = slices.Grow(column, max(length, batchEvents))
	}
	return column[:length]
}

func roundDown(t, unit eventlog.Time) eventlog.Time {
	if unit <= 1 || t == eventlog.NoTime {
		return t
	}
	return t - (t%unit+unit)%unit
}

// finish returns the log, which is good until the batch is reset.
func (b *batch) finish() *eventlog.Log {
	l := b.log
	l.Activities, l.Resources = b.compiler.activities, b.compiler.staff.names
	ids, from := string(b.ids), 0
	l.IDs = make([]string, len(b.idEnds))
	for i, to := range b.idEnds {
		l.IDs[i], from = ids[from:to], to
	}
	return &l
}

func (b *batch) reset() {
	l := &b.log
	l.Ends, l.Activity, l.Resource, l.Start, l.Complete = l.Ends[:0], l.Activity[:0], l.Resource[:0], l.Start[:0], l.Complete[:0]
	for _, columns := range [][]eventlog.Attribute{l.CaseAttributes, l.EventAttributes} {
		for i := range columns {
			if columns[i].Values = columns[i].Values[:0]; columns[i].Labels.Len() > mostKeptLabels {
				columns[i].Labels = eventlog.Names{}
			}
		}
	}
	b.ids, b.idEnds = b.ids[:0], b.idEnds[:0]
}
