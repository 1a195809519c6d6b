package story

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/report/internal/words"
)

// An Axis runs across the timeline and every chart. It is in dates if the cases
// are in order of time, and else in positions.
type Axis struct {
	story *Story
	// began is by case, and nil unless they are in order of time. It never falls.
	began []eventlog.Time
	// first and last bound the log's times but for stray ones, or are NoTime.
	first, last eventlog.Time
}

const day = eventlog.Time(24 * time.Hour / time.Microsecond)

func newAxis(s *Story) Axis {
	a := Axis{story: s, first: eventlog.NoTime, last: eventlog.NoTime}
	began, finished := make([]eventlog.Time, s.Log.Len()), make([]eventlog.Time, s.Log.Len())
	for c := range began {
		began[c], finished[c] = s.Log.Began(c), s.Log.Finished(c)
	}
	known := slices.DeleteFunc(slices.Clone(began), func(t eventlog.Time) bool { return t == eventlog.NoTime })
	if len(known) == 0 {
		return a
	}
	inOrder := slices.IsSorted(known)
	slices.Sort(known)
	// A date is stray if it is further from the bulk than twice that is long, and a year.
	low, high := known[len(known)/20], known[len(known)-1-len(known)/20]
	reach := 2*(high-low) + 365*day
	known = slices.DeleteFunc(known, func(t eventlog.Time) bool { return t < low-reach || t > high+reach })
	latest := known[len(known)-1]
	a.first, a.last = known[0], latest
	for _, t := range finished {
		if t <= latest+reach {
			a.last = max(a.last, t)
		}
	}
	if inOrder && a.first < latest {
		at := a.first
		for c := range began {
			at = min(max(at, began[c]), latest)
			began[c] = at
		}
		a.began = began
	}
	return a
}

// Dated reports whether the axis is in dates.
func (a Axis) Dated() bool { return a.began != nil }

// time returns when the case at a position began, on a dated axis.
func (a Axis) time(position int) eventlog.Time {
	return a.began[min(a.story.read(position), len(a.began)-1)]
}

func (a Axis) length() eventlog.Time { return a.began[len(a.began)-1] - a.first }

// A Place is a percentage of the way across a chart, or up it.
type Place float64

func (p Place) String() string { return fmt.Sprintf("%.4g", math.Round(100*float64(p))/100) }

// A Span is a part of the axis.
type Span struct{ Left, Width Place }

func (a Axis) place(position int) Place {
	if !a.Dated() {
		return Place(100 * float64(position) / float64(max(a.story.Found.Cases, 1)))
	}
	return a.placeOf(a.time(position))
}

func (a Axis) placeOf(t eventlog.Time) Place {
	return Place(100 * float64(t-a.first) / float64(a.length()))
}

func (a Axis) span(from, to int) Span { return Span{a.place(from), a.place(to) - a.place(from)} }

// Positions returns those at evenly spaced places.
func (a Axis) Positions() []int { return a.positions(400) }

func (a Axis) positions(parts int) (positions []int) {
	cases := a.story.Found.Cases
	for i := range parts {
		positions = append(positions, sort.Search(cases, func(p int) bool { return a.place(p) >= Place(100*i)/Place(parts) }))
	}
	return append(positions, cases)
}

// Dates returns the ends of a dated axis in Unix seconds.
func (a Axis) Dates() []int64 {
	if !a.Dated() {
		return nil
	}
	return []int64{a.first.UTC().Unix(), (a.first + a.length()).UTC().Unix()}
}

// isBrief reports whether the log spans only days.
func (a Axis) isBrief() bool { return a.last-a.first < 10*day }

// date adds the time of day if that is asked for, or the log is brief.
func (a Axis) date(t eventlog.Time, withTime bool) string {
	if withTime || a.isBrief() {
		return t.UTC().Format("2\u00a0January\u00a02006, 15:04")
	}
	return t.UTC().Format("2\u00a0January\u00a02006")
}

// period says which cases [from, to) are.
func (a Axis) period(from, to int) string {
	if !a.Dated() {
		return fmt.Sprintf("position %s to %s", words.Int(from), words.Int(to-1))
	}
	first, last := a.time(from), a.began[max(a.story.read(to)-1, 0)]
	if first/day == last/day {
		return a.date(first, true) + last.UTC().Format(" to 15:04")
	}
	return a.date(first, last-first < 2*day) + " to " + a.date(last, last-first < 2*day)
}

// A Tick is a label on an axis.
type Tick struct {
	At   Place
	Text string
}

const mostTicks = 8

// Ticks returns round dates or positions, but none whose label would pass an end.
func (a Axis) Ticks() []Tick {
	return slices.DeleteFunc(a.roundPlaces(), func(t Tick) bool { return t.At < 5 || t.At > 95 })
}

func (a Axis) roundPlaces() (ticks []Tick) {
	if !a.Dated() {
		cases := a.story.Found.Cases
		step := max(int(words.Roundest(float64(cases)/mostTicks, 2*float64(cases)/mostTicks)), 1)
		for p := 0; p <= cases; p += step {
			ticks = append(ticks, Tick{a.place(p), words.Int(p)})
		}
		return ticks
	}
	first, last := a.first.UTC(), (a.first + a.length()).UTC()
	// try steps on from a round moment, and reports whether that gives few enough ticks.
	try := func(t time.Time, layout string, next func(time.Time) time.Time) bool {
		for ticks = nil; !t.After(last) && len(ticks) <= mostTicks; t = next(t) {
			if !t.Before(first) {
				ticks = append(ticks, Tick{a.placeOf(eventlog.TimeOf(t)), t.Format(layout)})
			}
		}
		return len(ticks) <= mostTicks
	}
	for _, minutes := range []time.Duration{1, 5, 15, 30, 60, 180, 360, 720, 1440, 2 * 1440, 7 * 1440, 14 * 1440} {
		step, layout := minutes*time.Minute, "2 Jan"
		if minutes < 1440 {
			layout = "Mon 15:04"
		}
		if try(first.Truncate(step), layout, func(t time.Time) time.Time { return t.Add(step) }) {
			return ticks
		}
	}
	for months := 1; ; months *= 2 {
		if months == 4 {
			months = 3
		}
		layout := "Jan 2006"
		if months >= 12 {
			layout = "2006"
		}
		if try(time.Date(first.Year(), 1, 1, 0, 0, 0, 0, time.UTC), layout, func(t time.Time) time.Time { return t.AddDate(0, months, 0) }) {
			return ticks
		}
	}
}
