package simulator

import "slices"

// An Export is the part of a process's history that a log holds. Its period
// opens when the first case after the warm-up arrives, and closes when the one
// after the last does. A case ends with its last event.
type Export string

// The exports.
const (
	// Whole is the cases that arrived in the period, each to its end.
	Whole Export = "whole"
	// CutEnd is those cases, as far as they had come when the period closed.
	CutEnd Export = "cut-end"
	// CutBoth is the events that lie in the period, of earlier cases too.
	CutBoth Export = "cut-both"
	// Completed is the cases that arrived and ended in the period.
	Completed Export = "completed"
	// Closed is the cases that ended in the period, each from its beginning.
	Closed Export = "closed"
)

var exports = []Export{Whole, CutEnd, CutBoth, Completed, Closed}

// showsWarmUp reports whether the log can have cases that arrived before its period.
func (x Export) showsWarmUp() bool { return x == CutBoth || x == Closed }

// A period is the time that an export covers. Each end is never until it comes.
type period struct{ opens, closes int64 }

// picks reports whether an export has a finished case.
func (x Export) picks(c *instance, p period) bool {
	if len(c.events) == 0 {
		return true
	}
	ended := c.events[len(c.events)-1].complete
	switch x {
	case CutBoth:
		return ended >= p.opens
	case Completed, Closed:
		return (c.number >= 0 || ended > p.opens) && ended <= p.closes
	}
	return true
}

// cut returns the events that an export has of a case.
func (x Export) cut(events []record, p period) []record {
	if x != CutEnd && x != CutBoth {
		return events
	}
	return slices.DeleteFunc(events, func(e record) bool { return e.start < p.opens || e.complete > p.closes })
}
