package records

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// roles holds the columns of each role. An activity may be made of several, and
// a time of a date and an hour.
type roles struct {
	id, resource, lifecycle, instance int
	activity, start, end              []int
}

// all returns the columns that have a role, and perhaps absent.
func (r roles) all() []int {
	return slices.Concat([]int{r.id, r.resource, r.lifecycle, r.instance}, r.activity, r.start, r.end)
}

// isLog reports whether the two roles that every log needs are filled.
func (r roles) isLog() bool { return r.id != absent && r.activity != nil }

func (h *header) roles(schema eventlog.Schema) (roles, error) {
	given := schema.Columns
	if IsOwnHeader(h.names) {
		given = h.ownRoles(given)
	}
	r := roles{
		id: h.find(given.Case, caseNames), activity: h.findAll(cmp.Or(schema.Classifier, given.Activity), activityNames),
		start: h.findAll(given.Start, startNames), end: h.findAll(given.End, endNames),
		resource: h.find(given.Resource, resourceNames), lifecycle: h.find(given.Lifecycle, lifecycleNames), instance: absent,
	}
	if h.err != nil || !r.isLog() {
		return r, h.err
	}
	if h.findLifecycle(&r, given); h.err != nil {
		return r, h.err
	}
	err := h.findTimes(&r, given, schema)
	return r, err
}

// ownRoles keeps the attributes in our own tables from being taken for roles.
func (h *header) ownRoles(given eventlog.Columns) eventlog.Columns {
	lifecycle := eventlog.NoColumn
	if slices.Contains(h.names, LifecycleKey) {
		lifecycle = LifecycleKey
	}
	return eventlog.Columns{
		Case: cmp.Or(given.Case, ownColumns[0]), Activity: cmp.Or(given.Activity, ownColumns[1]),
		Resource: cmp.Or(given.Resource, ownColumns[2]), Start: cmp.Or(given.Start, ownColumns[3]),
		End: cmp.Or(given.End, ownColumns[4]), Lifecycle: cmp.Or(given.Lifecycle, lifecycle), Instance: given.Instance,
	}
}

// errNoLog says which of the case and the activity column is missing, and
// offers the first columns whose values would suit.
func (h *header) errNoLog(r roles) error {
	distinct := func(values []string) int { return len(slices.Compact(slices.Sorted(slices.Values(values)))) }
	many := func(values []string) bool {
		n := distinct(values)
		return n*n >= len(values) && n < len(values)
	}
	words := func(values []string) bool { return !IsNumber(values[0]) }
	taken := slices.Concat(r.all(), h.where(nil, every(newClock(eventlog.Schema{}, "").fits)))
	var flags []string
	offer := func(flag string, columns []int) {
		if columns == nil {
			flags = append(flags, flag+" NAME")
		} else {
			flags, taken = append(flags, h.flag(flag, columns[0])), append(taken, columns[0])
		}
	}
	problem := "there are no activity names: no activity column"
	if r.id == absent {
		problem = "there are no cases: no case column"
		offer("--case-column", append(h.where(taken, many), h.where(taken, func([]string) bool { return true })...))
	}
	if r.activity == nil {
		offer("--activity-column", h.where(taken, words))
	}
	if len(flags) == 2 {
		problem = "there are no cases: no case or activity column"
	}
	return fmt.Errorf("%s is among %s; add flags such as %s", problem, h.list(nil), strings.Join(flags, " "))
}
