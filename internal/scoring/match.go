package scoring

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"sort"

	"github.com/driftbench/driftbench/drift"
)

// DefaultTolerance is how many cases a detection may lie from its change,
// unless the user says otherwise.
const DefaultTolerance = 200

// Missed is what [Rule.Match] gives for a change that no detection matches.
const Missed = -1

// A Rule says which detections count as finding a change.
type Rule struct {
	// Tolerance is the greatest distance, in cases, at which a match is possible.
	Tolerance int `json:"tolerance"`
	// OnAlarms matches [drift.Detection.Raised] instead of positions, from the change's start to
	// the tolerance past its end. A detection with no alarm then matches nothing.
	OnAlarms bool `json:"on_alarms,omitempty"`
	// Tolerances holds, by scenario, those that take the place of Tolerance.
	Tolerances map[string]int `json:"tolerances,omitempty"`
	// Track, if set, confines the scores to the changes of one perspective. The
	// others are still matched, so that finding one is neither a hit nor an error.
	Track drift.Perspective `json:"track,omitempty"`
}

// For returns the rule for the logs of one scenario.
func (r Rule) For(scenario string) Rule {
	if own, has := r.Tolerances[scenario]; has {
		r.Tolerance = own
	}
	r.Tolerances = nil
	return r
}

// Admits reports why the detections cannot be scored against this truth, if so:
// they count in another log or order, have no alarms for the rule to match, or
// would take more than a few seconds.
func (r Rule) Admits(truth drift.Truth, found drift.Detections) error {
	hasAlarm := func(d drift.Detection) bool { return d.Alarm > 0 }
	switch {
	case found.Order != truth.Order:
		return fmt.Errorf("the detections count cases in %s order and the truth in %s order; detect again with --order %[2]s", found.Order, truth.Order)
	case found.Cases != truth.Cases:
		return fmt.Errorf("the detections are of %d cases and the truth of %d; use the same log, filtered the same way, for both", found.Cases, truth.Cases)
	case r.OnAlarms && len(found.Detections) > 0 && !slices.ContainsFunc(found.Detections, hasAlarm):
		return errors.New("no detection has an alarm, as from an offline detector; use --match position")
	case r.candidates(truth.Changes, found.Detections).steps() > mostSteps:
		return errors.New("too many detections lie within the tolerance of too many changes; lower --tolerance, or score the log in parts")
	}
	return nil
}

// Match pairs changes and detections one to one: as many pairs as possible,
// and among those the least sum of squared distances. It returns the index of
// each change's detection, or [Missed]. Neither list needs to be sorted, and
// changes may overlap.
func (r Rule) Match(changes []drift.Change, found []drift.Detection) []int {
	c := r.candidates(changes, found)
	distance := func(row, column int) int {
		change, place := &changes[c.rows[row]], c.places[column]
		if r.OnAlarms {
			return place - change.Position
		}
		return change.Distance(place)
	}
	var columnOf []int
	if c.nested {
		columnOf = assign(c.reach, len(c.columns), distance)
	} else {
		columnOf = align(c.reach, distance)
	}
	matched := slices.Repeat([]int{Missed}, len(changes))
	for row, column := range columnOf {
		if column != Missed {
			matched[c.rows[row]] = c.columns[column]
		}
	}
	return matched
}

// candidates says which pairs a rule allows.
type candidates struct {
	// rows index the changes, and columns the detections, both from left to right.
	rows, columns []int
	// places holds the position or alarm of each column.
	places []int
	reach  []span
	// nested is set if some change lies inside another's span.
	nested bool
}

func (r Rule) candidates(changes []drift.Change, found []drift.Detection) (c candidates) {
	for i, d := range found {
		if !r.OnAlarms || d.Alarm > 0 {
			c.columns = append(c.columns, i)
		}
	}
	slices.SortFunc(c.columns, func(i, j int) int {
		return cmp.Or(cmp.Compare(r.place(&found[i]), r.place(&found[j])), cmp.Compare(found[i].Alarm, found[j].Alarm), i-j)
	})
	for _, i := range c.columns {
		c.places = append(c.places, r.place(&found[i]))
	}
	for i := range changes {
		c.rows = append(c.rows, i)
	}
	slices.SortFunc(c.rows, func(i, j int) int {
		return cmp.Or(cmp.Compare(changes[i].Position, changes[j].Position), cmp.Compare(endOf(&changes[i]), endOf(&changes[j])), i-j)
	})
	after := max(r.Tolerance, 0)
	before := after
	if r.OnAlarms {
		before = 0
	}
	for row, i := range c.rows {
		start, end := changes[i].Position, endOf(&changes[i])
		c.nested = c.nested || row > 0 && end < endOf(&changes[c.rows[row-1]])
		c.reach = append(c.reach, span{
			sort.Search(len(c.places), func(k int) bool { return start-c.places[k] <= before }),
			sort.Search(len(c.places), func(k int) bool { return c.places[k]-end > after }),
		})
	}
	return c
}

// mostSteps limits the work of matching one log to a few seconds.
const mostSteps = 4e8

// steps estimates that work. Where changes are nested, each one may have to
// search all the pairs.
func (c candidates) steps() (pairs float64) {
	for _, r := range c.reach {
		pairs += float64(r.to - r.from)
	}
	if c.nested {
		return pairs * float64(len(c.rows))
	}
	return pairs
}

func endOf(c *drift.Change) int { return max(c.End, c.Position) }

// place returns the number by which the rule matches d.
func (r Rule) place(d *drift.Detection) int {
	if r.OnAlarms {
		return d.Raised()
	}
	return d.Position
}
