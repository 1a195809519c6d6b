package eventlog

import (
	"math"
	"slices"
	"time"
)

// Time is a moment, in microseconds since 1970-01-01 UTC.
type Time int64

// NoTime marks an unknown moment. It sorts before every other.
const NoTime Time = math.MinInt64

// TimeOf converts t, and gives NoTime for the zero time.
func TimeOf(t time.Time) Time {
	if t.IsZero() {
		return NoTime
	}
	return Time(t.UnixMicro())
}

// UTC converts t, and gives the zero time for NoTime.
func (t Time) UTC() time.Time {
	if t == NoTime {
		return time.Time{}
	}
	return time.UnixMicro(int64(t)).UTC()
}

// Since returns the seconds from earlier to t, or NaN if either is unknown.
func (t Time) Since(earlier Time) float64 {
	if t == NoTime || earlier == NoTime {
		return math.NaN()
	}
	return float64(t-earlier) / 1e6
}

// HasTimes reports whether any event has a completion time.
func (l *Log) HasTimes() bool { return slices.ContainsFunc(l.Complete, known) }

// HasStarts reports whether any event has a start time.
func (l *Log) HasStarts() bool { return slices.ContainsFunc(l.Start, known) }

func known(t Time) bool { return t != NoTime }

// Began returns the earliest start or completion time of case c, or NoTime.
func (l *Log) Began(c int) Time {
	began := NoTime
	from, to := l.Span(c)
	for e := from; e < to; e++ {
		for _, t := range [...]Time{l.Start[e], l.Complete[e]} {
			if known(t) && (began == NoTime || t < began) {
				began = t
			}
		}
	}
	return began
}

// Finished returns the latest completion time of case c, or NoTime.
func (l *Log) Finished(c int) Time {
	finished := NoTime
	from, to := l.Span(c)
	for _, t := range l.Complete[from:to] {
		finished = max(finished, t)
	}
	return finished
}

// Service returns the seconds from the start of event e to its completion,
// or NaN if either is unknown.
func (l *Log) Service(e int) float64 { return l.Complete[e].Since(l.Start[e]) }

// Sojourn returns the seconds from the previous completion in case c to that
// of its event e: 0 for the first event, and NaN if a time is unknown.
func (l *Log) Sojourn(c, e int) float64 {
	from, _ := l.Span(c)
	return l.Complete[e].Since(l.Complete[max(e-1, from)])
}

// Waiting returns the seconds for which nothing completed in case c before its
// event e started: 0 if nothing had completed, and NaN if the start is unknown.
func (l *Log) Waiting(c, e int) float64 {
	if !known(l.Start[e]) {
		return math.NaN()
	}
	from, _ := l.Span(c)
	for before := e - 1; before >= from; before-- {
		if t := l.Complete[before]; known(t) && t <= l.Start[e] {
			return l.Start[e].Since(t)
		}
	}
	return 0
}
