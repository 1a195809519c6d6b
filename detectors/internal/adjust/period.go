// Package adjust is the second step of the statistical core. It removes from a
// series what the calendar and the load explain, says which cases were observed
// for long enough, and turns values into scores. It knows nothing of the families
// of features.
package adjust

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

const (
	second = eventlog.Time(1e6)
	hour   = 3600 * second
	day    = 24 * hour
)

// A Period is when the cases of a log ran, and what that does to them. If the
// cases are not in order of time, it adjusts nothing.
type Period struct {
	log *eventlog.Log
	// began and finished are by case, and nil unless the cases are in order of
	// time. began never falls.
	began, finished []eventlog.Time
	// end is the latest time in any case.
	end eventlog.Time
	clock

	// Skipped lists the cases that cannot be judged at all, in order.
	Skipped []int
	// Cases is the range outside which the export has picked the cases.
	Cases segment.Span
	// Unfinished counts the last cases, of which too many may not have ended.
	Unfinished int
	// Overlap is how many cases begin while a fairly long one runs. A change to
	// running cases is smeared over about that many.
	Overlap   int
	longCycle eventlog.Time
	// closes is set if a good part of the week has far less work than the rest.
	closes bool
	// absences are those that are common, and so shorter than the longest.
	absences       []absence
	longestAbsence eventlog.Time
	longestAway    []eventlog.Time // by resource, common or not
	mainstays      func() map[string][]int32
	Notes          []drift.Note
}

// NewPeriod looks at the times in a log.
func NewPeriod(log *eventlog.Log) *Period {
	p := &Period{log: log, Cases: segment.Span{End: log.Len()}}
	if !p.readTimes() {
		return p
	}
	p.findClock()
	p.findExport()
	p.findAbsences()
	p.mainstays = sync.OnceValue(p.findMainstays)
	var overlaps []int
	var cycles []eventlog.Time
	for c := range p.sampled(p.Cases) {
		overlaps, cycles = append(overlaps, max(p.Position(p.finished[c])-c, 0)), append(cycles, p.finished[c]-p.began[c])
	}
	if slices.Sort(overlaps); overlaps != nil {
		slices.Sort(cycles)
		p.Overlap, p.longCycle = sample.Quantile(overlaps, 0.9), sample.Quantile(cycles, 0.9)
	}
	slices.Sort(p.Skipped)
	return p
}

// HasTimes reports whether the cases are in order of time.
func (p *Period) HasTimes() bool { return p.began != nil }

// Position returns how many cases began before a moment.
func (p *Period) Position(t eventlog.Time) int {
	before, _ := slices.BinarySearch(p.began, t)
	return before
}

func (p *Period) note(kind drift.NoteKind, format string, args ...any) {
	p.Notes = append(p.Notes, drift.Note{Kind: kind, Text: fmt.Sprintf(format, args...)})
}

func date(t eventlog.Time) string { return t.UTC().Format(time.DateOnly) }

// sampled yields an even sample of the cases in a range that have times.
func (p *Period) sampled(r segment.Span) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for c := r.Start; c < r.End; c += 1 + r.Length()/tuning.Sample {
			if p.finished[c] != eventlog.NoTime && !yield(c) {
				return
			}
		}
	}
}

// readTimes sets the cases' times, and reports whether they are in order. A case
// with a date far from all others is skipped, and counts as having no times.
func (p *Period) readTimes() bool {
	n := p.log.Len()
	p.began, p.finished = make([]eventlog.Time, n), make([]eventlog.Time, n)
	for c := range n {
		p.began[c], p.finished[c] = p.log.Began(c), p.log.Finished(c)
	}
	earliest, latest := p.plausibleTimes()
	var stray eventlog.Time
	first, latestBegun := eventlog.NoTime, eventlog.NoTime
	for c, began := range p.began {
		if p.finished[c] != eventlog.NoTime && (began < earliest || p.finished[c] > latest) {
			if stray = p.finished[c]; began < earliest {
				stray = began
			}
			p.Skipped, p.finished[c] = append(p.Skipped, c), eventlog.NoTime
		}
		if p.finished[c] != eventlog.NoTime {
			if began < latestBegun {
				first = eventlog.NoTime
				break
			} else if latestBegun == eventlog.NoTime {
				first = began
			}
			latestBegun = began
		}
		p.began[c] = latestBegun
	}
	if first == eventlog.NoTime || first == latestBegun {
		p.began, p.finished, p.Skipped = nil, nil, nil
		return false
	}
	for c := 0; p.began[c] == eventlog.NoTime; c++ {
		p.began[c] = first
	}
	if p.end = slices.Max(p.finished); p.Skipped != nil {
		p.note(drift.IgnoredNote, "Left out %s with a stray date, such as %s.", count(len(p.Skipped), "case"), date(stray))
	}
	return true
}

// plausibleTimes returns fences that are ten times as far from the middle half of
// the times as that is long, and a year more.
func (p *Period) plausibleTimes() (earliest, latest eventlog.Time) {
	var times []eventlog.Time
	for c := range p.sampled(p.Cases) {
		times = append(times, p.began[c], p.finished[c])
	}
	if slices.Sort(times); times == nil {
		return 0, 0
	}
	q1, q3 := float64(sample.Quantile(times, 0.25)), float64(sample.Quantile(times, 0.75))
	reach := 10*(q3-q1) + float64(365*day)
	return eventlog.Time(max(q1-reach, math.MinInt64/4)), eventlog.Time(min(q3+reach, math.MaxInt64/4))
}

func count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
