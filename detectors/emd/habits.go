package emd

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
)

// Two windows of traces cannot tell a change from a weekly rota, or from a queue that
// lasts for hundreds of cases. So what differs between them is followed through the
// log as a series, which the statistical core adjusts and tests.

// Strengths of a shift, as multiples of its threshold. With these, about 1 in 100 random
// models at 90% load raises an alarm without drift.
const (
	// lasting makes it more than a swing, even if a queue brought it about.
	lasting = 3.5
	// seconding must remain of a further shift, for it to uphold a peak alone.
	seconding = 2
)

// A habit is what accounts for a shift that is no change.
type habit struct {
	kind drift.NoteKind
	name string
}

var swings = habit{drift.IgnoredNote, "queues or spells of like cases"}

// stands reports whether a peak shows more than habits. If its first shift only follows
// the calendar, the explanation is left to begin with the one that does not.
func (d *decider) stands(x *explanation, peak window.Peak, dependent bool) bool {
	if len(x.shifts) == 0 {
		return true
	}
	strength, spared, h := d.adjusted(x.shifts[0], peak, dependent)
	if h == (habit{}) || strength*spared >= 1 || strength >= lasting {
		return true
	}
	for i := 1; i < min(len(x.shifts), mostShifts); i++ {
		if strength, spared, _ := d.adjusted(x.shifts[i], peak, dependent); strength*spared >= seconding {
			if h.kind == drift.CycleNote {
				x.shifts = x.shifts[i:]
			}
			return true
		}
	}
	d.setAside = append(d.setAside, h)
	return false
}

// adjusted tests a shift as a series, less the calendar's pattern. It returns its
// strength, the part of that which remains between cases that met the same queues,
// and the habit that bears on it, if any does.
func (d *decider) adjusted(s shift, peak window.Peak, dependent bool) (strength, spared float64, h habit) {
	over, at := d.stretchOf(peak), segment.Span{Start: peak.Position, End: peak.Position}
	course := d.courseOf(s, over)
	fit, h := course.fit, course.cycle
	calm, changes := over.Span, []segment.Span{at}
	for _, c := range fit.Changes() {
		if c.Gap(at) <= peak.Window/2 {
			continue // it is the peak's own
		}
		if changes = append(changes, c); c.End < at.Start {
			calm.Start = max(calm.Start, c.End)
		} else {
			calm.End = min(calm.End, c.Start)
		}
	}
	if strength = fit.Strength(fit.Gain(at, calm)); d.arrivalsChange(peak) {
		return strength, 1, h
	}
	windows := segment.Span{Start: peak.Position - peak.Window, End: peak.Position + peak.Window}
	if spared = over.load().Spares(course.coarse, at, windows, changes, false); spared < 1 || dependent {
		h = cmp.Or(h, swings)
	}
	return strength, spared, h
}

// arrivalsChange reports whether cases come to arrive at another rate close to a peak.
// The queues there then have a cause, and are not chance.
func (d *decider) arrivalsChange(peak window.Peak) bool {
	return slices.ContainsFunc(d.stretchOf(peak).arrivals(), func(c segment.Span) bool {
		return c.Gap(segment.Span{Start: peak.Position, End: peak.Position}) <= peak.Window/4
	})
}

// notes returns the period's, and one for each habit for which peaks were set aside.
func (d *decider) notes() []drift.Note {
	notes, peaks := d.period.Notes, map[habit]int{}
	for _, h := range d.setAside {
		peaks[h]++
	}
	for _, h := range d.setAside {
		if peaks[h] > 0 {
			notes = append(notes, drift.Note{Kind: h.kind, Text: fmt.Sprintf("Peaks that only follow %s are no change: %d set aside.", h.name, peaks[h])})
			delete(peaks, h)
		}
	}
	return notes
}
