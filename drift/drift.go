// Package drift holds the nouns that every stage of driftbench shares: the
// true [Change] that the simulator makes, the [Detection] that a detector
// reports, and the JSON documents that carry them.
//
// Everything is located by position. Position p means that p cases come
// before the change, counted in a stated [Order].
package drift

import (
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/internal/bidi"
)

// Order says how the cases of a log are numbered.
type Order string

// The two ways to number cases.
const (
	TimeOrder Order = "time" // by each case's earliest start or completion
	FileOrder Order = "file" // as the file lists them
)

// UnmarshalText takes an order in any letter case.
func (o *Order) UnmarshalText(text []byte) error {
	*o = Order(strings.ToLower(string(text)))
	return nil
}

// Shape says how a change unfolds.
type Shape string

// The shapes of a change.
const (
	Sudden      Shape = "sudden"      // all at once
	Gradual     Shape = "gradual"     // old and new behaviour mix for a while
	Incremental Shape = "incremental" // a parameter ramps, or small edits add up
	Recurring   Shape = "recurring"   // behaviour switches back and forth
)

// Perspective says which side of a process changes.
type Perspective string

// The perspectives on a process.
const (
	ControlFlow Perspective = "control-flow" // which activities happen, in which order
	Time        Perspective = "time"         // arrivals, service times and timers
	Resource    Perspective = "resource"     // who works, and how fast
	Data        Perspective = "data"         // case attributes
	Dependency  Perspective = "dependency"   // what goes with what, each frequency staying put
)

// A Change is a drift that really happened.
type Change struct {
	Position int `json:"position"`
	// End is where a gradual or incremental change is complete. It equals
	// Position for a sudden one.
	End int `json:"end"`
	// Time is when the change began, if that is known.
	Time         time.Time     `json:"time,omitzero"`
	Shape        Shape         `json:"shape,omitempty"`
	Perspectives []Perspective `json:"perspectives,omitempty"`
	Description  string        `json:"description,omitempty"`
	// Magnitude is the strength that the scenario gave the change, or 0.
	Magnitude float64 `json:"magnitude,omitempty"`
	// Kinds name the edits that made the change, such as swap or durations, if the truth is labelled.
	Kinds []string `json:"kinds,omitempty"`
	Subject
}

// Distance returns how many cases lie between position and the change's span.
func (c Change) Distance(position int) int {
	return max(c.Position-position, position-max(c.End, c.Position), 0)
}

// A Detection is a detector's claim that the process changed.
type Detection struct {
	Position int `json:"position"`
	// End is where the detector says a slow change is complete, or 0.
	End int `json:"end,omitempty"`
	// Interval holds the least and the greatest position that the detector finds
	// plausible, at 95%, or zeros.
	Interval [2]int `json:"interval,omitzero"`
	// Time is when the case at Position began.
	Time time.Time `json:"time,omitzero"`
	// Alarm is how many cases the detector had read when it could report the
	// change. It is 0 for a method that needs the whole log.
	Alarm int `json:"alarm,omitempty"`
	// AlarmTime is the earliest moment at which it could: that of the latest record
	// read, or when all of those cases had finished.
	AlarmTime time.Time `json:"alarm_time,omitzero"`
	// Begun is how many cases of the log had begun by then. It is 0 with no alarm,
	// and unless the cases are in order of time.
	Begun int `json:"begun,omitempty"`
	// Score is the strength of the evidence, on the detector's own scale.
	Score       float64     `json:"score,omitempty"`
	Shape       Shape       `json:"shape,omitempty"`
	Perspective Perspective `json:"perspective,omitempty"`
	// Causes explain the detection, strongest first.
	Causes []Cause `json:"causes,omitempty"`
}

// A Note tells of something in a log that is no change, or that was set aside.
type Note struct {
	Kind NoteKind `json:"kind"`
	Text string   `json:"text"`
}

// NoteKind says what a note is about.
type NoteKind string

// The kinds of note.
const (
	CycleNote    NoteKind = "cycle"    // a pattern that follows the calendar, or repeats
	StaffingNote NoteKind = "staffing" // absences that are common
	ExportNote   NoteKind = "export"   // cases that an export has cut short, or picked
	IgnoredNote  NoteKind = "ignored"  // bookkeeping, stray dates, and what is past a limit
	ShortNote    NoteKind = "short"    // too few cases to judge
)

// Raised returns how far the process had come at the alarm, from which delay is
// measured: Begun where that is known, and else Alarm.
func (d Detection) Raised() int {
	if d.Begun > 0 {
		return d.Begun
	}
	return d.Alarm
}

// Isolated returns the detection with the right-to-left names in the text of its
// causes between U+2068 and U+2069. Without those, a screen reverses the figures.
func (d Detection) Isolated() Detection {
	d.Causes = slices.Clone(d.Causes)
	for i, c := range d.Causes {
		d.Causes[i].Text = bidi.Isolate(c.Text, slices.Concat(c.Activities, c.Attributes)...)
	}
	return d
}

// A Cause is one thing that differs across a detection.
type Cause struct {
	// Text says it in plain words, best in the form "NAME: BEFORE → AFTER".
	Text   string  `json:"text"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
	// Perspective is that of this cause, if the detector says.
	Perspective Perspective `json:"perspective,omitempty"`
	Subject
}

// A Subject names the parts of a process that a change touches or a cause
// speaks of, so that explanations can be scored against the truth.
type Subject struct {
	Activities []string `json:"activities,omitempty"`
	Attributes []string `json:"attributes,omitempty"`
	// Arrivals is set for the rate at which cases arrive.
	Arrivals bool `json:"arrivals,omitempty"`
}

// An Example is one labelled item of a stream that a learner is tested on and
// then trained with.
type Example struct {
	// Features holds numbers, and for nominal attributes the index of the value.
	Features []float64
	Label    int
}
