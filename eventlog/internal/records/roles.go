package records

import (
	"cmp"
	"fmt"
	"regexp"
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
	h.settleLifecycle(&r, given)
	if given.End == "" && h.err == nil {
		return r, h.settleEnd(&r, newClock(schema, ""))
	}
	return r, h.err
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

// settleLifecycle finds a lifecycle under a name like "status", and the
// instance column that goes with a lifecycle.
func (h *header) settleLifecycle(r *roles, given eventlog.Columns) {
	if r.lifecycle == absent && r.start == nil && given.Lifecycle == "" {
		if found := h.where(r.all(), holdsLifecycle); found != nil {
			r.lifecycle = found[0]
		}
	}
	if r.lifecycle == absent || slices.Contains(r.activity, r.lifecycle) {
		r.lifecycle = absent // as part of the activity, each state is an activity of its own
		return
	}
	usual := instanceNames
	if plain(h.name(r.lifecycle)) == "registrationtype" { // bupaR pairs these by ACTIVITY_id
		usual = append(slices.Clip(usual), plain(h.name(r.activity...))+"id")
	}
	r.instance = h.find(given.Instance, usual)
}

// holdsLifecycle reports whether there are starts, and completions or nothing else.
func holdsLifecycle(values []string) bool {
	var count [states]int
	for _, value := range values {
		count[stateOf(value)]++
	}
	return count[started] > 0 && (count[completed] > 0 || count[otherState] == 0)
}

var isHour = regexp.MustCompile(`(?i)^\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?$`).MatchString

// settleEnd takes a table's only column of times for the completion time,
// whatever its name, so that the cases are not silently left in file order. It
// fails where another column could as well hold that time, or part of it.
func (h *header) settleEnd(r *roles, c *clock) error {
	isTime := func(value string) bool { return (c.pattern != "" || !IsNumber(value)) && c.fits(value) }
	times := slices.DeleteFunc(h.where(r.all(), every(isTime)), func(i int) bool {
		_, ofCase := attributeName(h.names[i])
		return ofCase
	})
	if stamp := h.find("", []string{"timestamp"}); plain(h.name(r.end...)) == "enddate" && slices.Contains(times, stamp) {
		return fmt.Errorf("either of %s could be when an event ends; add %s, or %s --start-column %s",
			h.list(append(r.end, stamp)), h.flag("--end-column", r.end...), h.flag("--end-column", stamp), eventlog.NoColumn)
	}
	if err := h.checkHours(r, times); err != nil || r.end != nil {
		return err
	}
	switch {
	case len(times) == 0 && r.start != nil:
		r.start, r.end = nil, r.start
	case len(times) == 0:
		r.end = h.findAll("", vagueTimeNames)
	case len(times) == 1 && r.start == nil:
		r.end = times
	default:
		return fmt.Errorf("no column has a usual name for the completion time; choose among %s with --end-column, or give --end-column %s",
			h.list(times), eventlog.NoColumn)
	}
	return nil
}

// checkHours fails if dates and times of day stand in columns of their own.
func (h *header) checkHours(r *roles, times []int) error {
	hours := h.where(nil, every(isHour))
	if len(r.end) == 1 && !slices.Contains(hours, r.end[0]) {
		times = r.end
	}
	dates := slices.DeleteFunc(slices.Clone(times), func(i int) bool {
		values := h.values(i)
		return len(values) == 0 || strings.Contains(values[0], ":") || IsNumber(values[0])
	})
	if len(dates) == 0 || len(hours) == 0 {
		return nil
	}
	return fmt.Errorf("dates are in %s and times of day in %s; name those of the completion, as in %s, and any of the start with --start-column",
		h.list(dates), h.list(hours), h.flag("--end-column", dates[len(dates)-1], hours[len(hours)-1]))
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
