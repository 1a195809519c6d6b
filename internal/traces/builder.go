package traces

import (
	"math"
	"slices"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// The times that every log format can write. A stray date may be moved to them, and no further.
var (
	firstTime = eventlog.TimeOf(time.Date(1, time.January, 2, 0, 0, 0, 0, time.UTC))
	lastTime  = eventlog.TimeOf(time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC))
)

// A Builder gathers traces as a log.
type Builder struct {
	// Log has the cases in the order in which they were added.
	Log eventlog.Log

	editor  *Editor
	columns []column
	// activities are the log's codes for the editor's, plus one. The log names
	// only those that it has, as the others would tell of an edit.
	activities []int32
}

// NewBuilder returns an empty builder, for traces with the edits made so far.
func (e *Editor) NewBuilder() *Builder {
	b := &Builder{editor: e, columns: e.columns(), activities: make([]int32, e.Activities.Len())}
	b.Log.Resources = e.log.Resources
	b.Log.CaseAttributes, b.Log.EventAttributes = slices.Clone(e.log.CaseAttributes), slices.Clone(e.log.EventAttributes)
	for i := range b.columns {
		b.attribute(i).Values = nil
	}
	return b
}

func (b *Builder) attribute(i int) *eventlog.Attribute {
	if n := len(b.Log.CaseAttributes); i >= n {
		return &b.Log.EventAttributes[i-n]
	}
	return &b.Log.CaseAttributes[i]
}

// Add appends a trace, moved so that it begins at a time of the wall clock. Its
// date attributes move with it.
func (b *Builder) Add(t *Trace, id string, begins eventlog.Time) {
	l, source := &b.Log, b.editor.Source
	moved := func(at eventlog.Time, known bool) eventlog.Time {
		if !known {
			return eventlog.NoTime
		}
		return min(max(source.Instant(at+begins-t.began), firstTime), lastTime)
	}
	for _, e := range t.Events {
		if b.activities[e.Activity] == 0 {
			b.activities[e.Activity] = 1 + l.Activities.Intern(b.editor.Activities.Name(e.Activity))
		}
		l.Activity, l.Resource = append(l.Activity, b.activities[e.Activity]-1), append(l.Resource, e.Resource)
		l.Start = append(l.Start, moved(e.Start, e.hasStart))
		l.Complete = append(l.Complete, moved(e.Complete, e.hasComplete))
	}
	l.IDs, l.Ends = append(l.IDs, id), append(l.Ends, l.Events())
	for i, c := range b.columns {
		a := b.attribute(i)
		from := len(a.Values)
		a.Values = t.values(a.Values, c)
		for j := from; j < len(a.Values) && c.Kind == eventlog.Date; j++ {
			if date := a.Values[j]; !math.IsNaN(date) {
				a.Values[j] = float64(moved(source.clock.read(eventlog.Time(date)), true))
			}
		}
	}
}
