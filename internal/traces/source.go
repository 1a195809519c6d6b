package traces

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/zone"
)

// Lengths of time.
const (
	minute = eventlog.Time(time.Minute / time.Microsecond)
	hour   = 60 * minute
	day    = 24 * hour
	// Week is the unit by which cases move.
	Week = 7 * day
)

// leastSpan is three working weeks. In fewer, what differs between the days of
// the week cannot be told from a drift.
const leastSpan = 18 * day

// A Source is a log to take cases from. It does not change, so runs may share it.
type Source struct {
	// Slots has one for each case that has a time, in the log's order.
	Slots []Slot
	// Notes tell what is left out.
	Notes []string

	log   *eventlog.Log
	clock wallClock
	hours hours
}

// A Slot is the moments at which a case may begin: its own time of the week, in
// each week of the log's period.
type Slot struct {
	Case int
	// First is the earliest of them, on the wall clock, and Weeks their number.
	First eventlog.Time
	Weeks int
}

// NewSource prepares a log, and fails if it is too short to be moved by weeks.
// Weekdays and hours are those of the location, or of UTC if that is nil.
func NewSource(log *eventlog.Log, location *time.Location) (*Source, error) {
	s := &Source{log: log, clock: wallClock{zone.TableOf(location)}}
	var began []eventlog.Time
	for c := range log.Len() {
		if t := s.clock.read(log.Began(c)); t != eventlog.NoTime {
			s.Slots, began = append(s.Slots, Slot{Case: c, First: t}), append(began, t)
		}
	}
	if len(began) == 0 {
		return nil, errors.New("the log has no times, so its cases cannot be moved; name their column")
	}
	if untimed := log.Len() - len(began); untimed > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%d of %d cases have no time, and are left out", untimed, log.Len()))
	}
	first, last := period(began)
	if last-first < leastSpan {
		return nil, fmt.Errorf("the cases begin within %.1f days, so moving them by weeks would not remove the log's own drifts; use a log of three weeks or more",
			float64(last-first)/float64(day))
	}
	for i := range s.Slots {
		slot := &s.Slots[i]
		_, phase := divide(slot.First-first, Week)
		slot.First, slot.Weeks = first+phase, int((last-first-phase)/Week)+1
	}
	s.hours = hoursOf(log, s.clock)
	return s, nil
}

// period returns the first and last of the times that lie within Tukey's fences,
// so that stray dates and a thin tail of old cases do not stretch it.
func period(times []eventlog.Time) (first, last eventlog.Time) {
	slices.Sort(times)
	low, high := times[len(times)/4], times[len(times)*3/4]
	from, _ := slices.BinarySearch(times, low-(high-low)*3/2)
	to, _ := slices.BinarySearch(times, high+(high-low)*3/2+1)
	return times[from], times[to-1]
}

// divide rounds down, so that the rest is never negative.
func divide(t, unit eventlog.Time) (whole, rest eventlog.Time) {
	rest = (t%unit + unit) % unit
	return (t - rest) / unit, rest
}

// Instant returns the moment at which the wall clock shows t.
func (s *Source) Instant(t eventlog.Time) eventlog.Time { return s.clock.instant(t) }

// ID returns the id that a case has in the log.
func (s *Source) ID(c int) string { return s.log.IDs[c] }

// Activities returns the codes of the log's own activities.
func (s *Source) Activities() []int32 {
	all := make([]int32, s.log.Activities.Len())
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// Digest identifies all that the source holds.
func (s *Source) Digest() []byte {
	sum, l := sha256.New(), s.log
	if s.clock.Table != nil {
		fmt.Fprint(sum, s.clock.Location)
	}
	fmt.Fprintf(sum, "%q%q%q%v", l.IDs, l.Activities.All(), l.Resources.All(), l.Ends)
	var row []byte
	for e := range l.Events() {
		row = row[:0]
		for _, n := range [...]int64{int64(l.Activity[e]), int64(l.Resource[e]), int64(l.Start[e]), int64(l.Complete[e])} {
			row = binary.AppendVarint(row, n)
		}
		sum.Write(row)
	}
	for _, a := range slices.Concat(l.CaseAttributes, l.EventAttributes) {
		row = fmt.Appendf(row[:0], "%q%d%q", a.Name, a.Kind, a.Labels.All())
		for _, v := range a.Values {
			row = binary.LittleEndian.AppendUint64(row, math.Float64bits(v))
		}
		sum.Write(row)
	}
	return sum.Sum(nil)
}

// A Trace is a case of a source, with the edits made so far.
type Trace struct {
	Case int
	// Events are in order of completion.
	Events []Event

	began   eventlog.Time
	changes []valueChange
}

// An Event is one step of a trace. Its times are on the wall clock, in the
// weeks that the source has them in.
type Event struct {
	Activity, Resource int32
	// Row is the source's event that lends it its attributes.
	Row             int32
	Start, Complete eventlog.Time

	// A time that the event does not have is a stand-in, and is not written.
	hasStart, hasComplete bool
	// overlaps marks an event that began before the previous one completed.
	overlaps bool
}

func (e Event) service() eventlog.Time { return max(e.Complete-e.Start, 0) }

func (e *Event) moveTo(start eventlog.Time) { e.Start, e.Complete = start, e.Complete+start-e.Start }

// Load makes t case c as the log has it, and keeps t's memory.
func (s *Source) Load(t *Trace, c int) {
	*t = Trace{Case: c, Events: t.Events[:0], began: s.clock.read(s.log.Began(c)), changes: t.changes[:0]}
	previous := t.began
	for row, to := s.log.Span(c); row < to; row++ {
		e := s.event(row, previous)
		e.overlaps, previous = e.Start < previous, e.Complete
		t.Events = append(t.Events, e)
	}
}

// event returns a row of the log. One with no completion gets that of the event before it.
func (s *Source) event(row int, previous eventlog.Time) Event {
	l := s.log
	e := Event{Activity: l.Activity[row], Resource: l.Resource[row], Row: int32(row), Complete: previous}
	e.hasStart, e.hasComplete = l.Start[row] != eventlog.NoTime, l.Complete[row] != eventlog.NoTime
	if e.hasComplete {
		e.Complete = s.clock.read(l.Complete[row])
	}
	if e.Start = e.Complete; e.hasStart {
		e.Start = s.clock.read(l.Start[row])
	}
	return e
}

// Has reports whether the trace has an event of an activity.
func (t *Trace) Has(activity int32) bool { return t.find(activity, 0) >= 0 }

// find returns the first event of an activity from an index on, or -1.
func (t *Trace) find(activity int32, from int) int {
	for i := from; i < len(t.Events); i++ {
		if t.Events[i].Activity == activity {
			return i
		}
	}
	return -1
}

// Alike reports whether two edits of one case would be written the same.
func Alike(a, b *Trace) bool {
	same := func(x, y Event) bool {
		return x.Activity == y.Activity && x.Resource == y.Resource && x.Start == y.Start && x.Complete == y.Complete
	}
	if !slices.EqualFunc(a.Events, b.Events, same) {
		return false
	}
	return !slices.ContainsFunc(slices.Concat(a.changes, b.changes), func(c valueChange) bool {
		return !slices.EqualFunc(a.values(nil, c.column), b.values(nil, c.column), func(x, y float64) bool { return cmp.Compare(x, y) == 0 })
	})
}
