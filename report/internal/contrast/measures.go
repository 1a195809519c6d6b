package contrast

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report/internal/words"
)

// A measure is something that has a value in a case, or in each of some events.
type measure struct {
	title string
	// says goes before a row's label to make a statement, if "TITLE is" will not do.
	says string
	// ofCase or ofEvent gives NaN where there is no value.
	ofCase  func(i int) float64
	ofEvent func(i, e int) float64
	// label names a value. It is nil for a quantity.
	label func(float64) string
	// ordered is set if labels are listed by value, and isTime if the quantity is seconds.
	ordered, isTime bool
	// ofClock is set for the day or the hour, which also move with summer time and holidays.
	ofClock bool
}

// each calls f with the values in case i.
func (m measure) each(log *eventlog.Log, i int, f func(float64)) {
	known := func(x float64) {
		if !math.IsNaN(x) && !math.IsInf(x, 0) {
			f(x)
		}
	}
	if m.ofCase != nil {
		known(m.ofCase(i))
		return
	}
	for e, to := log.Span(i); e < to; e++ {
		known(m.ofEvent(i, e))
	}
}

// anyActivity stands for the events of all activities.
const anyActivity int32 = -1

// at narrows a measure of events to those of one activity.
func (c *Contrast) at(a int32, of func(i, e int) float64) func(i, e int) float64 {
	return func(i, e int) float64 {
		if a != anyActivity && c.log.Activity[e] != a {
			return math.NaN()
		}
		return of(i, e)
	}
}

// measures returns those that may show a cause. With no perspective, it takes all.
func (c *Contrast) measures(perspective drift.Perspective, subject drift.Subject) (all []measure) {
	from := func(p drift.Perspective, some ...measure) {
		if perspective == p || perspective == "" {
			all = append(all, some...)
		}
	}
	activities, first := c.codes(subject.Activities), anyActivity
	if len(activities) > 0 {
		first = activities[0]
		from(drift.ControlFlow, c.successor(first), c.occurrences(first))
		from(drift.Time, c.durations(first)...)
	} else {
		from(drift.ControlFlow, c.length())
		from(drift.Time, c.cycleTime())
	}
	from(drift.Resource, c.staffing(first)...)
	if len(activities) > 1 {
		from(drift.Dependency, c.together(first, activities[1]))
	}
	for _, name := range subject.Attributes {
		all = append(all, c.attribute(name, first)...)
	}
	if subject.Arrivals {
		return []measure{c.arrivals()}
	}
	return all
}

func (c *Contrast) cycleTime() measure {
	return measure{title: "Time that a case takes", isTime: true, ofCase: func(i int) float64 { return c.log.Finished(i).Since(c.log.Began(i)) }}
}

func (c *Contrast) length() measure {
	return measure{title: "Number of steps in a case", ofCase: func(i int) float64 { return float64(len(c.log.Trace(i))) }}
}

func (c *Contrast) arrivals() measure {
	return measure{title: "Time between new cases", isTime: true, ofCase: func(i int) float64 {
		if i == 0 {
			return math.NaN()
		}
		return c.log.Began(i).Since(c.log.Began(i - 1))
	}}
}

func (c *Contrast) successor(a int32) measure {
	return measure{
		title: "What follows " + c.activity(a), says: c.activity(a) + " is followed by",
		ofEvent: c.at(a, func(i, e int) float64 {
			if e+1 == c.log.Ends[i] {
				return Outside
			}
			return float64(c.log.Activity[e+1])
		}),
		label: func(next float64) string {
			if next == Outside {
				return "the end of the case"
			}
			return c.activity(int32(next))
		},
	}
}

func listed(labels ...string) func(float64) string {
	return func(x float64) string { return labels[int(x)] }
}

func (c *Contrast) occurrences(a int32) measure {
	times := listed("not at all", "once", "twice", "3 times or more")
	return measure{title: "How often a case has " + c.activity(a), says: "A case has " + c.activity(a), ordered: true, label: times, ofCase: func(i int) (n float64) {
		for _, other := range c.log.Trace(i) {
			n += flag(other == a)
		}
		return min(n, 3)
	}}
}

func flag(is bool) float64 {
	if is {
		return 1
	}
	return 0
}

func (c *Contrast) together(a, b int32) measure {
	return measure{
		title: "Cases with " + c.activity(a) + " or " + c.activity(b), says: "Of " + c.activity(a) + " and " + c.activity(b) + ", a case has", ordered: true,
		label: listed("neither", "only "+c.activity(a), "only "+c.activity(b), "both"),
		ofCase: func(i int) float64 {
			return flag(slices.Contains(c.log.Trace(i), a)) + 2*flag(slices.Contains(c.log.Trace(i), b))
		},
	}
}

func (c *Contrast) durations(a int32) []measure {
	return []measure{
		{title: "Time spent on " + c.activity(a), isTime: true, ofEvent: c.at(a, func(_, e int) float64 { return c.log.Service(e) })},
		{title: "Time until " + c.activity(a) + " is done", isTime: true, ofEvent: c.at(a, c.lead)},
	}
}

func (c *Contrast) staffing(a int32) []measure {
	work := "the work"
	if a != anyActivity {
		work = c.activity(a)
	}
	resource := func(e int) float64 {
		if c.log.Resource[e] == eventlog.NoName {
			return math.NaN()
		}
		return float64(c.log.Resource[e])
	}
	clock := func(part func(time.Time) int) func(i, e int) float64 {
		return c.at(a, func(_, e int) float64 {
			if c.log.Complete[e] == eventlog.NoTime {
				return math.NaN()
			}
			return float64(part(c.log.Complete[e].UTC()))
		})
	}
	all := []measure{
		{title: "Who does " + work, says: "The one who does " + work + " is",
			ofEvent: c.at(a, func(_, e int) float64 { return resource(e) }),
			label:   func(r float64) string { return words.Name(c.log.Resources.Name(int32(r))) }},
		{title: "Who is handed " + work, says: "The one who does " + work + " is",
			ordered: true, label: listed("whoever did the step before", "someone else"), ofEvent: c.at(a, func(i, e int) float64 {
				if first, _ := c.log.Span(i); e == first {
					return math.NaN()
				}
				return min(math.Abs(resource(e)-resource(e-1)), 1)
			})},
		{title: "Day on which " + work + " is done",
			ordered: true, ofClock: true, ofEvent: clock(func(t time.Time) int { return int(t.Weekday()+6) % 7 }),
			label: func(day float64) string { return time.Weekday(int(day+1) % 7).String() }},
		{title: "Hour (UTC) at which " + work + " is done",
			ordered: true, ofClock: true, ofEvent: clock(func(t time.Time) int { return t.Hour() / 3 * 3 }),
			label: func(hour float64) string {
				return strconv.Itoa(int(hour)) + ":00 to " + strconv.Itoa(int(hour)+3) + ":00"
			}},
	}
	if a != anyActivity {
		all = append(all, c.durations(a)[0])
	}
	return all
}

// attribute returns the measures of the attributes of that name: in the events of an
// activity, or in the cases that have it.
func (c *Contrast) attribute(name string, a int32) (all []measure) {
	for i, column := range slices.Concat(c.log.CaseAttributes, c.log.EventAttributes) {
		if column.Name != name || column.Kind == eventlog.Date {
			continue
		}
		m, where := measure{title: words.Name(name)}, ", at "
		if i < len(c.log.CaseAttributes) {
			where, m.ofCase = ", in cases with ", func(i int) float64 {
				if a != anyActivity && !slices.Contains(c.log.Trace(i), a) {
					return math.NaN()
				}
				return column.Values[i]
			}
		} else {
			m.ofEvent = c.at(a, func(_, e int) float64 { return column.Values[e] })
		}
		if a != anyActivity {
			m.title += where + c.activity(a)
		}
		switch column.Kind {
		case eventlog.Text:
			m.label = func(code float64) string { return words.Name(column.Labels.Name(int32(code))) }
		case eventlog.Boolean:
			m.label = listed("false", "true")
		}
		all = append(all, m)
	}
	return all
}
