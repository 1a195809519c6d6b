package emd

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/editdist"
)

// A wording has what it takes to name events.
type wording struct {
	names   *eventlog.Names
	topBins []uint8 // the slowest of each activity
}

func newWording(names *eventlog.Names, variants []editdist.Trace) wording {
	w := wording{names, make([]uint8, names.Len())}
	for _, trace := range variants {
		for e, bin := range trace.Bins {
			w.topBins[trace.Activities[e]] = max(w.topBins[trace.Activities[e]], bin)
		}
	}
	return w
}

// describe puts the strongest shifts into words. Activities that come or go
// together, or one for the other, share a cause.
func (w wording) describe(shifts []shift) []drift.Cause {
	var causes []drift.Cause
	for len(shifts) > 0 && len(causes) < mostShifts {
		s := shifts[0]
		var with, instead []int32
		shifts = slices.DeleteFunc(shifts[1:], func(other shift) bool {
			together, replaces := s.agreement(other)
			if together {
				with = append(with, other.activity)
			} else if replaces {
				instead = append(instead, other.activity)
			}
			return together || replaces
		})
		text, before, after := w.edit(s, with), s.before, s.after
		if len(instead) > 0 {
			text += " for " + w.list(instead)
		}
		if s.kind == precedes && after < before { // the figures are those of the new order
			before, after = 1-before, 1-after
		}
		causes = append(causes, w.cause(text+w.when(s), before, after, slices.Concat(s.activities(), with, instead)...))
	}
	return causes
}

// cause adds two shares of cases to a text.
func (w wording) cause(text string, before, after float64, activities ...int32) drift.Cause {
	c := drift.Cause{Text: fmt.Sprintf("%s: %s → %s", text, percent(before), percent(after)), Before: before, After: after}
	for _, a := range slices.Compact(activities) {
		if a != outside {
			c.Activities = append(c.Activities, w.names.Name(a))
		}
	}
	return c
}

// edit says what happens to the activity of a shift, and to those that go with it.
func (w wording) edit(s shift, with []int32) string {
	names, gained := w.list(append([]int32{s.activity}, with...)), s.after > s.before
	switch {
	case s.kind == takes && len(with) > 0:
		return names + " are " + w.pace(event{s.activity, s.detail})
	case s.kind == takes:
		return w.state(s.trait)
	case s.kind == precedes && gained:
		return names + " moved before " + w.names.Name(s.detail)
	case s.kind == precedes:
		return names + " moved after " + w.names.Name(s.detail)
	case s.detail > 1:
		return fmt.Sprintf("%s done %d or more times", names, s.detail)
	case gained:
		return names + " inserted"
	}
	return names + " deleted"
}

// loss says that a share of the cases has come to go the other way at a fork.
func (w wording) loss(s shift, f fork, share float64) string {
	where := "first"
	if f.after != outside {
		where = "after " + w.names.Name(f.after)
	}
	return fmt.Sprintf("Variants with %s %s lose %s of cases to %s%s", w.event(f.from), where, percent(share), w.event(f.to), w.when(s))
}

// when gives the condition of a shift, if it has one.
func (w wording) when(s shift) string {
	if s.condition == nil {
		return ""
	}
	return ", when " + w.state(s.condition.trait)
}

// state says that an activity occurs, or how long it takes.
func (w wording) state(t trait) string {
	if t.kind == takes {
		return w.names.Name(t.activity) + " is " + w.pace(event{t.activity, t.detail})
	}
	return w.names.Name(t.activity) + " occurs"
}

// pace names the time bin of an event.
func (w wording) pace(e event) string {
	switch top := int32(w.topBins[e.activity]); {
	case e.bin == 0:
		return "fast"
	case e.bin == top:
		return "slow"
	case top == 2:
		return "moderate"
	default:
		return fmt.Sprintf("in time bin %d of %d", e.bin+1, top+1)
	}
}

// event names an event, with its pace if its activity has several.
func (w wording) event(e event) string {
	switch {
	case e.activity == outside:
		return "nothing"
	case w.topBins[e.activity] == 0:
		return w.names.Name(e.activity)
	}
	return fmt.Sprintf("%s (%s)", w.names.Name(e.activity), w.pace(e))
}

// list names a few activities.
func (w wording) list(activities []int32) string {
	switch first := w.names.Name(activities[0]); len(activities) {
	case 1:
		return first
	case 2:
		return first + " and " + w.names.Name(activities[1])
	default:
		return fmt.Sprintf("%s and %d others", first, len(activities)-1)
	}
}

// percent keeps a decimal where a share would otherwise look like none.
func percent(share float64) string {
	if share > 0 && share < 0.01 {
		return fmt.Sprintf("%.1f%%", 100*share)
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}
