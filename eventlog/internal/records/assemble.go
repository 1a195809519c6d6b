package records

import (
	"cmp"
	"context"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Log pairs the records into events and returns the log, with its cases in file
// order and each case's events in order of completion. It uses up the Builder.
func (b *Builder) Log(ctx context.Context) (*eventlog.Log, eventlog.Summary, error) {
	if err := b.settleDayOrder(); err != nil {
		return nil, eventlog.Summary{}, err
	}
	if err := cmp.Or(b.ofCases.checkSize(len(b.log.IDs)), b.ofEvents.checkSize(int(b.count))); err != nil {
		return nil, eventlog.Summary{}, err
	}
	b.settleLifecycle()

	log := b.log
	log.Order, log.Ends = drift.FileOrder, make([]int, len(log.IDs))
	p := pairing{Builder: b, eventOf: filled(int(b.count), int32(-1)), open: map[instance]queue{}}
	for c, rows := range b.cases {
		if c%1024 == 0 && ctx.Err() != nil {
			return nil, eventlog.Summary{}, ctx.Err()
		}
		b.sortByTime(rows)
		p.addCase(rows)
		log.Ends[c] = int(p.events)
	}
	p.fillColumns(&log)
	log.CaseAttributes = b.ofCases.columns(log.Len(), func(c int32) (int32, bool) { return c, false })
	log.EventAttributes = b.ofEvents.columns(log.Events(), p.place)
	p.eventOf = nil
	p.collect()

	b.Summary.Activities = log.Activities.Len()
	b.checkTimes(&log)
	b.checkNames("activities", log.Activities.All())
	b.checkNames("resources", log.Resources.All())
	return &log, b.Summary, ctx.Err()
}

// settleLifecycle makes every record an event where the lifecycle field holds
// a business's own states, and keeps those as an attribute.
func (b *Builder) settleLifecycle() {
	n := b.inState
	if n[completed] == 0 && (n[aborted]+n[otherState] > 0 || n[started] > 0 && n[unstated] == 0) {
		b.state = paged[state]{}
		tell := b.Notef
		if n[started] > 0 { // then another word may stand for complete
			tell = b.doubtf
		}
		tell("the lifecycle is never complete, so every record is an event")
		if !b.schema.NoAttributes && b.ofEvents.byName[LifecycleKey] == nil {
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
