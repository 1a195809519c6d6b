package eval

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
	// OnAlarms matches alarms instead of positions, from the change's start to
	// the tolerance past its end. A detection with no alarm then matches nothing.
	OnAlarms bool `json:"on_alarms,omitempty"`
}

// Admits reports why the detections cannot be scored against this truth, if so:
// they count in another log or order, or have no alarms for the rule to match.
func (r Rule) Admits(truth drift.Truth, found drift.Detections) error {
	hasAlarm := func(d drift.Detection) bool { return d.Alarm > 0 }
	switch {
	case found.Order != truth.Order:
		return fmt.Errorf("the detections count cases in %s order and the truth in %s order; detect again with --order %[2]s", found.Order, truth.Order)
	case found.Cases != truth.Cases:
		return fmt.Errorf("the detections are of %d cases and the truth of %d; use the same log, filtered the same way, for both", found.Cases, truth.Cases)
	case r.OnAlarms && len(found.Detections) > 0 && !slices.ContainsFunc(found.Detections, hasAlarm):
		return errors.New("no detection has an alarm, as from an offline detector; use --match position")
	}
	return nil
}

// Match pairs changes and detections one to one: as many pairs as possible,
// and among those the least sum of squared distances. It returns the index of
// each change's detection, or [Missed]. Neither list needs to be sorted, and
// changes may overlap.
func (r Rule) Match(changes []drift.Change, found []drift.Detection) []int {
	order := make([]int, 0, len(found))
	for i, d := range found {
		if !r.OnAlarms || d.Alarm > 0 {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(r.place(found[i]), r.place(found[j])), cmp.Compare(found[i].Alarm, found[j].Alarm))
	})
	place := func(k int) int { return r.place(found[order[k]]) }

	reach := make([]span, len(changes))
	for i, c := range changes {
		reach[i].from = sort.Search(len(order), func(k int) bool {
			return place(k) >= c.Position || !r.OnAlarms && c.Distance(place(k)) <= r.Tolerance
		})
		reach[i].to = sort.Search(len(order), func(k int) bool {
			return place(k) >= c.Position && c.Distance(place(k)) > r.Tolerance
		})
	}
	matched := assign(reach, len(order), func(i, k int) int {
		if r.OnAlarms {
			return place(k) - changes[i].Position
		}
		return changes[i].Distance(place(k))
	})
	for i, k := range matched {
		if k != Missed {
			matched[i] = order[k]
		}
	}
	return matched
}

// place returns the number by which the rule matches d.
func (r Rule) place(d drift.Detection) int {
	if r.OnAlarms {
		return d.Alarm
	}
	return d.Position
}
