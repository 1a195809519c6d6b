package simulator

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/driftbench/driftbench/drift"
)

// A plannedChange is an entry of the truth whose positions are not yet known.
type plannedChange struct {
	drift.Change
	begin, end *mark
}

// A mark turns a place in the plan into a position in the log, which differ
// because a log is not in order of arrival and may lack cases. For new cases
// it falls on the first that arrived at or after the place. For running cases
// it falls on the first that began at or after the place's time.
type mark struct {
	place    int64
	running  bool
	time     int64
	position int // -1 until a case is on it
}

func newMark(place int64, running bool) *mark { return &mark{place, running, never, -1} }

// A surveyor finds the positions of the changes while the log is written.
type surveyor struct {
	changes []plannedChange
	// These are sorted by place, and lose their first mark as it is settled.
	untimed, forNew, forRunning []*mark
}

func newSurveyor(p *plan) surveyor {
	var s surveyor
	var marks []*mark
	for _, t := range p.drifts {
		for _, change := range t.changes() {
			s.changes, marks = append(s.changes, change), append(marks, change.begin, change.end)
		}
	}
	slices.SortStableFunc(marks, func(a, b *mark) int { return cmp.Compare(a.place, b.place) })
	for _, m := range marks {
		if p.byDate {
			m.time = m.place
		} else {
			s.untimed = append(s.untimed, m)
		}
		if m.running {
			s.forRunning = append(s.forRunning, m)
		} else {
			s.forNew = append(s.forNew, m)
		}
	}
	return s
}

func (s *surveyor) noteArrival(c *instance) {
	for ; len(s.untimed) > 0 && s.untimed[0].place <= c.place; s.untimed = s.untimed[1:] {
		s.untimed[0].time = c.arrival
	}
}

// notePosition is called for each case of the log, in order.
func (s *surveyor) notePosition(c *instance, began int64, position int) {
	for ; len(s.forNew) > 0 && s.forNew[0].place <= c.place; s.forNew = s.forNew[1:] {
		s.forNew[0].position = position
	}
	for ; len(s.forRunning) > 0 && s.forRunning[0].time <= began; s.forRunning = s.forRunning[1:] {
		s.forRunning[0].position = position
	}
}

// truth returns the changes that have cases on both sides, and warns of others.
func (s *surveyor) truth(cases int) (truth drift.Truth, warnings []string) {
	var changes []drift.Change
	for _, planned := range s.changes {
		c := planned.Change
		c.Position, c.End = planned.begin.position, planned.end.position
		if c.End < 0 {
			c.End = cases
		}
		if c.Position < 0 || c.End == 0 {
			warnings = append(warnings, fmt.Sprintf("a change falls outside the log and is not in the truth (%s); move it, or simulate more cases", c.Description))
			continue
		}
		c.Time = time.UnixMilli(planned.begin.time).UTC()
		changes = append(changes, c)
	}
	slices.SortStableFunc(changes, func(a, b drift.Change) int { return a.Position - b.Position })
	return drift.NewTruth(cases, drift.TimeOrder, changes), slices.Compact(slices.Sorted(slices.Values(warnings)))
}
