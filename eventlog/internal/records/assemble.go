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
	zone := localizer{zone: b.schema.Zone}
	for c, rows := range b.cases {
		if c%1024 == 0 && ctx.Err() != nil {
			return nil, eventlog.Summary{}, ctx.Err()
		}
		if zone.zone != nil {
			zone.localize(&b.start, &b.end, rows)
		}
		b.end.sortByTime(rows)
		p.addCase(rows)
		log.Ends[c] = int(p.events)
	}
	zone.tell(b)
	b.noteTimes()
	if b.instance.pages != nil {
		b.Notef("the ids of activity instances pair records, and are then left out")
	}
	if b.ofEvents.numbered {
		b.Notef("row numbers are left out")
	}
	p.fillColumns(&log)
	marks := marksOf(slices.Concat(b.ofCases.all, b.ofEvents.all))
	log.CaseAttributes = b.ofCases.columns(marks, log.Len(), func(c int32) (int32, bool) { return c, false })
	log.EventAttributes = b.ofEvents.columns(marks, log.Events(), p.place)
	p.eventOf = nil
	p.collect()

	b.Summary.Activities = log.Activities.Len()
	b.checkTimes(&log)
	b.checkNames("activities", log.Activities.All())
	b.checkNames("resources", log.Resources.All())
	return &log, b.Summary, ctx.Err()
}

// cases yields the rows of each case, in file order. The slice is reused.
func (b *Builder) cases(yield func(int, []int32) bool) {
	if b.count == 0 {
		return
	}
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
