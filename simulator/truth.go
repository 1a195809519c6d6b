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
	changes        []plannedChange
	byCase, byDate unsettled
	// unplanned are the marks of the changes that the run itself makes.
	unplanned unsettled
	// untimed are the marks whose case has yet to arrive, sorted by place.
	untimed []*mark
	// labelled keeps the kinds of the changes in the truth.
	labelled bool
}

// unsettled holds the marks of one unit that have no position, sorted by place.
type unsettled struct{ forNew, forRunning []*mark }

func newSurveyor(drifts []*timeline, labelled bool) surveyor {
	s := surveyor{labelled: labelled}
	var dated []*mark
	for _, t := range drifts {
		for _, change := range t.changes() {
			if len(change.Perspectives) == 0 {
				continue // a new rate of turnover shows only in the departures
			}
			if s.changes = append(s.changes, change); t.byDate {
				change.begin.time, change.end.time = change.begin.place, change.end.place
				dated = append(dated, change.begin, change.end)
			} else {
				s.untimed = append(s.untimed, change.begin, change.end)
			}
		}
	}
	s.byCase, s.byDate = sortMarks(s.untimed), sortMarks(dated)
	return s
}

// sortMarks sorts the marks in place, and parts them by scope.
func sortMarks(marks []*mark) (u unsettled) {
	slices.SortStableFunc(marks, func(a, b *mark) int { return cmp.Compare(a.place, b.place) })
	for _, m := range marks {
		if m.running {
			u.forRunning = append(u.forRunning, m)
		} else {
			u.forNew = append(u.forNew, m)
		}
	}
	return u
}

func (s *surveyor) noteArrival(c *instance) {
	for ; len(s.untimed) > 0 && s.untimed[0].place <= int64(c.number); s.untimed = s.untimed[1:] {
		s.untimed[0].time = c.arrival
	}
}

// noteChange adds a change that reaches all running cases at the present time.
func (s *surveyor) noteChange(now int64, change drift.Change) {
	m := newMark(now, true)
	m.time = now
	s.changes, s.unplanned.forRunning = append(s.changes, plannedChange{change, m, m}), append(s.unplanned.forRunning, m)
}

// notePosition is called for each case of the log, in order.
func (s *surveyor) notePosition(c *instance, began int64, position int) {
	s.byCase.settle(int64(c.number), began, position)
	s.byDate.settle(c.arrival, began, position)
	s.unplanned.settle(c.arrival, began, position)
}

func (u *unsettled) settle(arrived, began int64, position int) {
	for ; len(u.forNew) > 0 && u.forNew[0].place <= arrived; u.forNew = u.forNew[1:] {
		u.forNew[0].position = position
	}
	for ; len(u.forRunning) > 0 && u.forRunning[0].time <= began; u.forRunning = u.forRunning[1:] {
		u.forRunning[0].position = position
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
		if !s.labelled {
			c.Kinds = nil
		}
		c.Time = time.UnixMilli(planned.begin.time).UTC()
		changes = append(changes, c)
	}
	slices.SortStableFunc(changes, func(a, b drift.Change) int { return a.Position - b.Position })
	return drift.NewTruth(cases, drift.TimeOrder, changes), slices.Compact(slices.Sorted(slices.Values(warnings)))
}
