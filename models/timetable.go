package models

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"time"
)

// Lengths in milliseconds, the unit of simulated time.
const (
	minute = int64(time.Minute / time.Millisecond)
	hour   = 60 * minute
	day    = 24 * hour
	week   = 7 * day
	// epochWeekday is how far into its week, from Monday, 1970-01-01 falls.
	epochWeekday = 3 * day
	// endOfTime is the year 10000, at which a search for open hours gives up.
	endOfTime = 253_402_300_800_000
)

// A span includes its start, and not its end.
type span struct{ from, to int64 }

// merged sorts spans in place, and joins those that touch.
func merged(spans []span) (apart []span) {
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.from, b.from) })
	for _, s := range spans {
		if last := len(apart) - 1; last >= 0 && s.from <= apart[last].to {
			apart[last].to = max(apart[last].to, s.to)
		} else if s.from < s.to {
			apart = append(apart, s)
		}
	}
	return apart
}

// covers reports whether x lies in one of some merged spans.
func covers(spans []span, x int64) bool {
	i, _ := slices.BinarySearchFunc(spans, x+1, func(s span, x int64) int { return cmp.Compare(s.to, x) })
	return i < len(spans) && spans[i].from <= x
}

// modulo is never negative.
func modulo(x, n int64) int64 { return (x%n + n) % n }

// intoWeek returns how long after Monday 00:00 a time on the wall clock is.
func intoWeek(wall int64) int64 { return modulo(wall+epochWeekday, week) }

// wrapped lays spans around one week, and merges them.
func wrapped(spans []span) []span {
	var within []span
	for _, s := range spans {
		from := modulo(s.from, week)
		to := from + min(s.to-s.from, week)
		within = append(within, span{from, min(to, week)}, span{0, to - week})
	}
	return merged(within)
}

// A timetable is the open hours of a week, on a wall clock that never jumps.
// Its zero value is always open.
type timetable struct {
	open   []span // merged, from Monday 00:00
	weekly int64  // their total length
}

func newTimetable(spans []span) timetable {
	w := timetable{open: wrapped(spans)}
	for _, s := range w.open {
		w.weekly += s.to - s.from
	}
	if w.weekly == week {
		return timetable{}
	}
	return w
}

func (w timetable) String() string {
	open, opening := w.open, "Mon 15:04"
	if w.isSetTimes() && !slices.ContainsFunc(open, func(s span) bool { return !w.isOpen(s.from + day) }) {
		open, opening = open[:len(open)/7], "15:04" // every day
	}
	var parts []string
	for _, s := range open {
		layout := "-15:04"
		if s.to-s.from >= day {
			layout = "-Mon 15:04"
		} else if s.to-s.from == 1 {
			layout = ""
		}
		parts = append(parts, formatInWeek(s.from, opening)+formatInWeek(s.to, layout))
	}
	return cmp.Or(strings.Join(parts, ", "), "always")
}

func formatInWeek(offset int64, layout string) string {
	return time.UnixMilli(offset - epochWeekday).UTC().Format(layout)
}

// isSetTimes reports whether each opening lasts a millisecond.
func (w timetable) isSetTimes() bool { return w.open != nil && w.weekly == int64(len(w.open)) }

func (w timetable) isOpen(offset int64) bool {
	return w.open == nil || covers(w.open, modulo(offset, week))
}

// openBetween returns the open time between two offsets into one week.
func (w timetable) openBetween(from, to int64) (open int64) {
	if w.open == nil {
		return to - from
	}
	for _, s := range w.open {
		open += max(min(s.to, to)-max(s.from, from), 0)
	}
	return open
}

// add returns when it has been open for a length above 0 since a time.
func (w timetable) add(wall, length int64) int64 {
	if w.open == nil {
		return wall + length
	}
	offset := intoWeek(wall)
	length += w.openBetween(0, offset) // count from the start of this week instead
	weeks := (length - 1) / w.weekly
	length -= weeks * w.weekly
	i := 0
	for ; length > w.open[i].to-w.open[i].from; i++ {
		length -= w.open[i].to - w.open[i].from
	}
	return wall - offset + weeks*week + w.open[i].from + length
}

// edgesOf returns the offsets at which some spans begin or end, in order.
func edgesOf(spans ...[]span) (edges []int64) {
	for _, s := range slices.Concat(spans...) {
		edges = append(edges, s.from%week, s.to%week)
	}
	return slices.Compact(slices.Sorted(slices.Values(edges)))
}

// stretchesBetween cuts the week at some edges. The last stretch wraps around.
func stretchesBetween(edges []int64) (stretches []span) {
	for i, from := range edges {
		stretches = append(stretches, span{from, edges[(i+1)%len(edges)]})
	}
	if len(edges) > 0 {
		stretches[len(edges)-1].to += week
	}
	return stretches
}

// blend opens or closes the part t of each stretch in which other differs. The
// part adjoins the hours that are already so, which moves an opening or closing
// time in a straight line, past t = 1 too.
func (w timetable) blend(other timetable, t float64) timetable {
	edges := slices.DeleteFunc(edgesOf(w.open, other.open), func(at int64) bool {
		return w.isOpen(at-1) == w.isOpen(at) && other.isOpen(at-1) == other.isOpen(at)
	})
	changes := map[bool][]span{} // by whether they open
	for _, s := range stretchesBetween(edges) {
		opens := other.isOpen(s.from)
		if opens == w.isOpen(s.from) {
			continue
		}
		isSo := func(at int64) bool { return w.isOpen(at) == opens && other.isOpen(at) == opens }
		length := int64(math.Round(min(t*float64(s.to-s.from), float64(week))/float64(minute))) * minute
		switch before, after := isSo(s.from-1), isSo(s.to); {
		case before == after:
			s.to = min(s.to, s.from+length)
		case before:
			s.to = s.from + length
		default:
			s.from = s.to - length
		}
		changes[opens] = append(changes[opens], s)
	}
	gained, lost := wrapped(changes[true]), wrapped(changes[false])
	open := slices.DeleteFunc(stretchesBetween(edgesOf(w.open, gained, lost, []span{{}})), func(s span) bool {
		return covers(lost, s.from) || !w.isOpen(s.from) && !covers(gained, s.from)
	})
	if len(open) == 0 {
		return other
	}
	return newTimetable(open)
}
