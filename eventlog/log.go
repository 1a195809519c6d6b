// Package eventlog holds an event log in memory. The simulator and the file
// readers make one; detectors read it.
//
// A [Log] is a set of columns with names interned as small integers, so that a
// million cases fit in a few hundred megabytes and a detector's inner loop
// compares integers. Detectors share one log, and must not modify it.
package eventlog

import (
	"math"
	"time"

	"github.com/driftbench/driftbench/drift"
)

// A Log is a list of cases, each a list of events in order of completion.
// The zero Log is empty and ready for [Log.Append].
type Log struct {
	// Order is how the cases are numbered.
	Order drift.Order
	// Activities and Resources name the codes in the event columns. They may
	// hold names that no event uses.
	Activities, Resources Names

	// Case columns.
	IDs []string
	// Ends holds, for each case, the index after its last event; see [Log.Span].
	Ends           []int
	CaseAttributes []Attribute

	// Event columns, all of one length.
	Activity        []int32
	Resource        []int32 // NoName where it is unknown
	Start, Complete []Time  // NoTime where it is unknown
	EventAttributes []Attribute
}

// Len returns the number of cases.
func (l *Log) Len() int { return len(l.Ends) }

// Events returns the number of events.
func (l *Log) Events() int { return len(l.Activity) }

// Span returns the range [from, to) of case c in the event columns.
func (l *Log) Span(c int) (from, to int) {
	if c > 0 {
		from = l.Ends[c-1]
	}
	return from, l.Ends[c]
}

// Trace returns the activities of case c. The slice belongs to the log.
func (l *Log) Trace(c int) []int32 {
	from, to := l.Span(c)
	return l.Activity[from:to:to]
}

// An Event is one execution of an activity, as given to [Log.Append].
// An empty Resource and zero times mean unknown.
type Event struct {
	Activity, Resource string
	Start, Complete    time.Time
}

// Append adds a case whose events are already in order. Its attributes are absent.
func (l *Log) Append(id string, events ...Event) {
	for _, e := range events {
		resource := NoName
		if e.Resource != "" {
			resource = l.Resources.Intern(e.Resource)
		}
		l.Activity = append(l.Activity, l.Activities.Intern(e.Activity))
		l.Resource = append(l.Resource, resource)
		l.Start = append(l.Start, TimeOf(e.Start))
		l.Complete = append(l.Complete, TimeOf(e.Complete))
		appendAbsent(l.EventAttributes)
	}
	l.IDs = append(l.IDs, id)
	l.Ends = append(l.Ends, len(l.Activity))
	appendAbsent(l.CaseAttributes)
}

// A Writer takes a log in batches of whole cases, so that a log larger than
// memory can be written. Every batch has the same attribute columns, and the
// caller may reuse a batch once Write returns.
type Writer interface {
	Write(batch *Log) error
}

// Kind is the type of an attribute's values.
type Kind uint8

// The kinds of attribute, and what [Attribute.Values] holds for each.
const (
	Text    Kind = iota // a code in Labels
	Number              // the number
	Integer             // the number, which is whole
	Boolean             // 0 or 1
	Date                // a Time
)

// An Attribute is a column with one value for each case, or for each event.
type Attribute struct {
	Name   string
	Kind   Kind
	Values []float64 // NaN where the value is absent
	Labels Names     // for Text
}

func appendAbsent(attributes []Attribute) {
	for i := range attributes {
		attributes[i].Values = append(attributes[i].Values, math.NaN())
	}
}
