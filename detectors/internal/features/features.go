// Package features is the first step of the statistical core:
//
//	records → features → adjustment → segmentation → explanation
//
// A [Family] turns the events of cases into observations as they happen, and says
// what it measures and in which words. It knows nothing of tests. [Replay] plays
// a whole log to the families, and a [Table] keeps what they observe.
package features

import (
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Families are all that there are. A new one is a file, and a line here.
var Families = []*Family{
	occurrence,
	succession,
	order,
	arrivals,
	service,
	delay,
	pace,
	queueing,
	hours,
	staffing,
	speed,
	handover,
	data,
}

// A Family is a kind of feature.
type Family struct {
	Name        string
	Perspective drift.Perspective
	// AcrossCases is set if it compares a case with others, and so needs the
	// events of all cases in order of time.
	AcrossCases bool
	// Queues says what its values have to do with them.
	Queues Queues
	// Spells says which brief states are a habit.
	Spells Spells
	// OfClock is set if its values are times of the day or week.
	OfClock bool
	// New returns the observer of one log.
	New func(*Output) Observer
}

// Queues is how values go with the length of queues.
type Queues int

// The ways.
const (
	Swayed  Queues = iota // a long queue may decide them
	NoQueue               // they make queues, and are not made by them
	IsQueue               // they are its length, or nearly so
)

// Spells is a way in which an organisation is unlike itself for a while, with
// no change in its rules.
type Spells int

// The kinds of spell.
const (
	NoSpells Spells = iota
	Days            // a burst, a backlog or a holiday
	Absences        // a person's leave
)

// An Observer is told what happens to each case. Any of its functions may be nil.
type Observer struct {
	// Learn shows it whole cases before it observes any: a sample of a log, or
	// the first cases of a live process.
	Learn func(*Case)
	// Begin comes before a case's first event, Event with each, and End after the last.
	Begin, Event, End func(*Case)
}

// A Case is what is known of one case at some moment.
type Case struct {
	// Index is its position in the log.
	Index      int
	Began, Now eventlog.Time
	// Values holds the case attributes, with NaN for an absent one.
	Values []float64
	// Events are those that have completed, in that order.
	Events []Event

	// ordered holds the activities that the order family has seen in it, of the first placed.
	ordered uint64
	placed  int
}

// An Event is one execution of an activity.
type Event struct {
	Activity, Resource int32
	Start, Complete    eventlog.Time
	// Values holds the event attributes.
	Values []float64
}

// latest returns the event that has just completed, and the one before or nil.
func (c *Case) latest() (e, previous *Event) {
	n := len(c.Events)
	if n > 1 {
		previous = &c.Events[n-2]
	}
	return &c.Events[n-1], previous
}

// began returns the start of an event or, if that is unknown, its completion.
func (e *Event) began() eventlog.Time {
	if e.Start == eventlog.NoTime {
		return e.Complete
	}
	return e.Start
}

// ready returns the latest completion in the case before its last event began,
// or NoTime.
func (c *Case) ready() eventlog.Time {
	e, _ := c.latest()
	for i := len(c.Events) - 2; i >= max(len(c.Events)-farthestBack, 0); i-- {
		if t := c.Events[i].Complete; t <= e.began() {
			return t
		}
	}
	return eventlog.NoTime
}

// farthestBack keeps a giant case of overlapping events from taking quadratic time.
const farthestBack = 64

// A Kind says what the value of an observation is.
type Kind int

// The kinds of feature.
const (
	Number Kind = iota
	Flag        // 1 for yes, 0 for no
	Mark        // yes; it is no for every case that has no such observation
	Label       // a code
)

// A Unit is what a number counts.
type Unit int

// The units.
const (
	Plain Unit = iota
	Seconds
	LogRatio // the natural logarithm of a multiple
)

// Words name a feature for people, and for scoring against the truth.
type Words struct {
	Name    string
	Subject drift.Subject
}

// A Feature is something that can be observed of a case.
type Feature struct {
	Words
	Kind Kind
	Unit Unit
	// Label words one code of a Label.
	Label func(code int32) Words
	// Cycle is the days after which a feature of the clock comes round, or 0.
	Cycle int
	// Trait is set if it may sway what a case does later.
	Trait bool
	// Summary is set if it sums up what other features say in detail.
	Summary bool

	Family *Family
	// Set is shared by the features that differ only in an activity, a resource or the like.
	Set any
	// ID numbers the features of one [Output] from 0.
	ID int
}

// A Sink takes observations. The time is when what was observed was decided,
// which may be before c.Now.
type Sink interface {
	Observe(f *Feature, c *Case, at eventlog.Time, value float64)
}

// A Setting is what families may know of a log beside its cases.
type Setting struct {
	// Log has the names of activities, resources and attributes. Its cases are
	// not to be read.
	Log *eventlog.Log
	// Local returns the time on the organisation's wall clock.
	Local func(eventlog.Time) eventlog.Time
	// Ignored holds the names of the attributes to leave out.
	Ignored map[string]bool
	// Live is set if all events come in order of time.
	Live bool
}

// An Output is where a family's observations go.
type Output struct {
	Setting
	family *Family
	// Sink may be replaced between two replays.
	Sink Sink
	// features counts those made so far. Dropped is set if some feature
	// was past the limit.
	features int
	Dropped  bool
}

// Start returns a family's observer, which reports to a sink of its own.
func (f *Family) Start(s Setting, sink Sink) (Observer, *Output) {
	o := &Output{Setting: s, family: f, Sink: sink}
	return f.New(o), o
}

// mostFeatures is the limit on those of one family. It keeps time and memory
// linear in the log.
const mostFeatures = 4096

// A set is the features that differ only in a key, such as an activity's code.
type set struct {
	*Output
	describe func(key int32) Feature
	byKey    []*Feature
}

// each returns a set whose features are described when they are first observed.
func (o *Output) each(describe func(key int32) Feature) *set {
	return &set{Output: o, describe: describe}
}

// one returns a set of one feature, with the key 0.
func (o *Output) one(f Feature) *set { return o.each(func(int32) Feature { return f }) }

// observe reports a value, unless it is NaN.
func (s *set) observe(c *Case, key int32, at eventlog.Time, value float64) {
	if value != value {
		return
	}
	if int(key) >= len(s.byKey) || s.byKey[key] == nil {
		if s.features == mostFeatures {
			s.Dropped = true
			return
		}
		f := s.describe(key)
		f.Family, f.Set, f.ID = s.family, s, s.features
		*slot(&s.byKey, key), s.features = &f, s.features+1
	}
	s.Sink.Observe(s.byKey[key], c, at, value)
}

// slot returns the item of a list that belongs to a code, and lengthens the list
// if it has to.
func slot[T any](list *[]T, code int32) *T {
	if more := int(code) + 1 - len(*list); more > 0 {
		*list = append(*list, make([]T, more)...)
	}
	return &(*list)[code]
}

func flag(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// about words a feature of some activities.
func (o *Output) about(name string, activities ...int32) Words {
	w := Words{Name: name}
	for _, a := range activities {
		w.Subject.Activities = append(w.Subject.Activities, o.activity(a))
	}
	return w
}

func (o *Output) activity(code int32) string { return o.Log.Activities.Name(code) }

func (o *Output) resource(code int32) string { return "resource " + o.Log.Resources.Name(code) }

// perActivity returns a set keyed by activity, whose names go around the activity's.
func (o *Output) perActivity(before, after string, f Feature) *set {
	return o.each(func(a int32) Feature {
		f.Words = o.about(before+o.activity(a)+after, a)
		return f
	})
}
