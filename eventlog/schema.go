package eventlog

import (
	"fmt"
	"maps"
	"slices"
	"time"
)

// NoColumn is the name in [Columns] for a role that no column plays.
const NoColumn = "none"

// A Schema tells a reader how to understand a file. The zero value suits a file
// with the usual names and unambiguous dates.
type Schema struct {
	// Columns names the columns or XES keys that the usual names would not find.
	// A table's column may also be given by its number, from 1, and a time as
	// the columns of its date and its hour, joined by "+".
	Columns Columns
	// Classifier makes the activity of several columns or keys, joined by "+".
	// It may also be the name of a classifier that an XES file declares.
	Classifier string
	// TimeLayout is day-first, month-first, year-first, unix, unix-ms, or a pattern
	// such as %d/%m/%Y %H:%M. If it is empty, the usual layouts are recognised.
	TimeLayout string
	// Zone applies to times that have no offset. Nil means UTC, and that a file
	// in which only some times have an offset is an error.
	Zone *time.Location
	// Sheet is the name or number of a workbook's sheet. If it is empty, the one
	// that holds a log is read.
	Sheet string
	// NoAttributes leaves out everything that has no role in Columns.
	NoAttributes bool
	// NoIdentifiers leaves out the event attributes of a large log that hold a
	// new text for nearly every event, as those can outweigh all the rest.
	NoIdentifiers bool
	// Series lets a table with no cases be read as a series of numbers: each
	// value becomes a case with no events and one Number attribute.
	Series bool
}

// Columns says which column or XES key plays each role.
type Columns struct {
	Case      string `json:"case,omitempty"`
	Activity  string `json:"activity,omitempty"`
	Resource  string `json:"resource,omitempty"`
	Start     string `json:"start,omitempty"`
	End       string `json:"end,omitempty"`
	Lifecycle string `json:"lifecycle,omitempty"`
	Instance  string `json:"instance,omitempty"`
	// Value is the column of a series.
	Value string `json:"value,omitempty"`
}

// A Summary says what was understood of a file, and what was set aside.
type Summary struct {
	Records int `json:"records"`
	// Activities counts the names over all records, those set aside included.
	Activities int `json:"activities"`
	// Columns holds the columns or keys that were used.
	Columns Columns `json:"columns"`
	// Paired counts the start records that joined a completion.
	Paired int `json:"paired"`
	// SetAside counts, by reason, the records that are part of no event.
	SetAside map[string]int `json:"set_aside"`
	// Untimed counts the events with no completion time.
	Untimed int `json:"untimed"`
	// Doubts tell of values that may not be read as they were meant.
	Doubts []string `json:"doubts,omitempty"`
	// Notes tell of the other decisions that the reader took.
	Notes []string `json:"notes"`
	// Keys lists the keys of an XES file's events.
	Keys []string `json:"-"`
}

// Warnings returns the doubts, and a line for each reason to set records aside.
func (s Summary) Warnings() []string {
	lines := slices.Clone(s.Doubts)
	for _, reason := range slices.Sorted(maps.Keys(s.SetAside)) {
		lines = append(lines, fmt.Sprintf("%d of %d records set aside: %s", s.SetAside[reason], s.Records, reason))
	}
	return lines
}
