// Package records turns the records of a log file, which are XES events or the
// rows of a table, into an event log. The readers of all formats share it, so
// that they pair, order, type and count in the same way.
package records

import (
	"fmt"
	"hash/maphash"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

// The keys of the XES standard, and pm4py's for an event's start.
const (
	NameKey      = "concept:name"
	InstanceKey  = "concept:instance"
	LifecycleKey = "lifecycle:transition"
	ResourceKey  = "org:resource"
	TimeKey      = "time:timestamp"
	StartKey     = "start_timestamp"
)

// Where a start record and its completion differ, the event has the completion's
// value, and the start's is an attribute whose name has startPrefix.
const (
	startPrefix = "start:"
	// Starter is the attribute for the resource that started an event.
	Starter = startPrefix + "resource"
)

// maxRecords is the most records, and the most cases, of one file.
const maxRecords = 500_000_000

// A Record is one XES event or one row, as text. Empty fields are absent.
type Record struct {
	Activity, Resource, Lifecycle, Instance, Start, End string
}

// A run is a stretch of records of one case. It ends where the next begins.
type run struct{ of, from int32 }

// A Builder collects the records of one file, and then makes its log. It copies
// the strings that it keeps.
type Builder struct {
	// Summary is for the reader to add to.
	Summary eventlog.Summary

	schema eventlog.Schema
	log    eventlog.Log // the names and ids so far
	idText []byte       // the latest ids end to end, which spares the collector
	runs   []run

	activities, resources recent

	// One value for each record that was kept.
	count              int32
	activity, resource paged[int32]
	start, end         timeColumn
	instance           paged[uint64] // a hash, as it is only compared within a case
	lifecycle

	firstTime         string
	firstIsLocal      bool
	ofCases, ofEvents attributeSet
}

// NewBuilder returns an empty Builder.
func NewBuilder(schema eventlog.Schema) *Builder {
	b := &Builder{
		Summary: eventlog.Summary{SetAside: map[string]int{}, Notes: []string{}},
		schema:  schema,
		start:   newTimeColumn(schema, "--start-column"), end: newTimeColumn(schema, "--end-column"),
		ofCases: attributeSet{schema: schema}, ofEvents: attributeSet{schema: schema, dropIdentifiers: schema.NoIdentifiers},
	}
	b.activity.absent, b.resource.absent = eventlog.NoName, eventlog.NoName
	return b
}

// NewCase adds a case with no id, and returns its number.
func (b *Builder) NewCase() (int32, error) {
	if len(b.log.IDs) == maxRecords {
		return 0, errTooMany("cases")
	}
	b.log.IDs = append(b.log.IDs, "")
	return int32(len(b.log.IDs) - 1), nil
}

// SetID names case c, and returns the Builder's copy of the name.
func (b *Builder) SetID(c int32, id string) string {
	if len(id) > cap(b.idText)-len(b.idText) {
		b.idText = make([]byte, 0, max(len(id), min(2*cap(b.idText), textBlock)))
	}
	b.idText = append(b.idText, id...)
	b.log.IDs[c] = chunks.View(b.idText[len(b.idText)-len(id):])
	return b.log.IDs[c]
}

// SetAside counts a record that the reader cannot use.
func (b *Builder) SetAside(reason string) {
	b.Summary.Records++
	b.Summary.SetAside[reason]++
}

// Notef adds a note to the summary.
func (b *Builder) Notef(format string, args ...any) {
	b.Summary.Notes = append(b.Summary.Notes, fmt.Sprintf(format, args...))
}

// Doubtf adds a doubt to the summary.
func (b *Builder) Doubtf(format string, args ...any) {
	b.Summary.Doubts = append(b.Summary.Doubts, fmt.Sprintf(format, args...))
}

// CountDaysFrom sets the day zero of serial dates; see [DayZero].
func (b *Builder) CountDaysFrom(zero eventlog.Time) { b.start.dayZero, b.end.dayZero = zero, zero }

// Add adds a record to case c. It returns the row under which to add the
// record's attributes, or -1 if the record was set aside.
func (b *Builder) Add(c int32, r *Record) (row int32, err error) {
	if r.Activity == "" {
		b.SetAside("no activity name")
		return -1, nil
	}
	if row = b.count; row == maxRecords {
		return -1, errTooMany("records")
	}
	if err := b.addTime(&b.start, row, r.Start); err != nil {
		return -1, err
	}
	if err := b.addTime(&b.end, row, r.End); err != nil {
		return -1, err
	}
	b.count++
	b.Summary.Records++
	b.runTo(c, row)
	b.activity.set(row, b.activities.intern(&b.log.Activities, r.Activity))
	if r.Resource != "" {
		b.resource.set(row, b.resources.intern(&b.log.Resources, r.Resource))
	}
	b.addInstance(row, r.Instance)
	b.addState(row, r.Lifecycle)
	return row, nil
}

// runTo notes that the latest record is one of case c.
func (b *Builder) runTo(c, row int32) {
	if len(b.runs) == 0 || b.runs[len(b.runs)-1].of != c {
		b.runs = append(b.runs, run{c, row})
	}
}

func (b *Builder) addInstance(row int32, id string) {
	if id != "" {
		b.instance.set(row, maphash.String(idSeed, id))
	}
}

func errTooMany(what string) error {
	return fmt.Errorf("the file has more than the limit of %d %s; split it", maxRecords, what)
}
