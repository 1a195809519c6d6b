package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// What the names of columns of times, as [plain] gives them, hint at.
var (
	soundsLikeStart = regexp.MustCompile(`start|beg[iau]n|anfang|de?but|inici|inizio|^(from|von|opened)`).MatchString
	soundsLikeEnd   = regexp.MustCompile(`^(task|activity|event|actual|date|time)?end(e|ed)?(time|date|datetime|at|on|ts|zeit)?$|finish|complet|stop|^(to|bis|until|fine?|closed)(time|date|at)?$`).MatchString
	soundsLikeOther = regexp.MustCompile(`due|deadline|plan|schedul|expect|enabl|assign|creat|modif|updat|birth|prev|next|case`).MatchString
	soundsLikeAny   = regexp.MustCompile(`^(event)?(time|date|datetime|ts|(time)?timestamp)$`).MatchString
)

// findTimes gives roles to the columns of times that neither the user nor a usual name has placed.
func (h *header) findTimes(r *roles, given eventlog.Columns, schema eventlog.Schema) error {
	if given.End != "" && (given.Start != "" || r.start != nil) {
		return nil
	}
	times := slices.DeleteFunc(h.where(r.all(), every(newClock(schema, "").fits)), func(i int) bool {
		_, ofCase := attributeName(h.names[i])
		return ofCase
	})
	if given.End == "" {
		if err := h.findEnd(r, times, given.Start == ""); err != nil {
			return err
		}
	}
	if given.Start == "" && r.start == nil && r.lifecycle == absent && len(r.end) == 1 {
		h.findStart(r, slices.DeleteFunc(times, func(i int) bool { return i == r.end[0] }), given.End == "", schema)
	}
	return nil
}

// findEnd takes a table's only column of times for the completion time,
// whatever its name, so that the cases are not silently left in file order. It
// fails where another column could as well hold that time, or part of it.
func (h *header) findEnd(r *roles, times []int, mayAddStart bool) error {
	if stamp := h.find("", []string{"timestamp"}); plain(h.name(r.end...)) == "enddate" && slices.Contains(times, stamp) {
		return fmt.Errorf("either of %s could be when an event ends; add %s, or %s --start-column %s",
			h.list(append(r.end, stamp)), h.flag("--end-column", r.end...), h.flag("--end-column", stamp), eventlog.NoColumn)
	}
	if err := h.checkHours(r, times); err != nil || r.end != nil {
		return err
	}
	switch ends := h.sounding(times, soundsLikeEnd); {
	case len(times) == 0 && r.start != nil:
		r.start, r.end = nil, r.start
	case len(times) == 0:
		r.end = h.findAll("", vagueTimeNames)
	case len(times) == 1 && r.start == nil:
		r.end = []int{times[0]}
	case len(ends) == 1 && (r.start != nil || mayAddStart && len(h.sounding(times, soundsLikeStart)) == 1):
		r.end = ends
	default:
		return fmt.Errorf("no column has a usual name for the completion time; choose among %s with --end-column, or give --end-column %s",
			h.list(times), eventlog.NoColumn)
	}
	return nil
}

// sounding returns the columns whose names give one hint, and hint at no other time.
func (h *header) sounding(columns []int, like func(string) bool) []int {
	return slices.DeleteFunc(slices.Clone(columns), func(i int) bool {
		return !like(plain(h.names[i])) || soundsLikeOther(plain(h.names[i]))
	})
}

// findStart looks among the other times for one that is never after the end, or
// never before it. The two are a start and an end if a name says so, and
// otherwise the user is told.
func (h *header) findStart(r *roles, others []int, mayMoveEnd bool, schema eventlog.Schema) {
	end := r.end[0]
	var earlier, later []int
	for _, i := range others {
		switch {
		case h.isOfCase(r, i):
		case h.precedes(i, end, schema):
			earlier = append(earlier, i)
		case !soundsLikeOther(plain(h.names[i])) && h.precedes(end, i, schema):
			later = append(later, i)
		}
	}
	vague := soundsLikeAny(plain(h.names[end]))
	starts, ends := h.sounding(earlier, soundsLikeStart), h.sounding(later, soundsLikeEnd)
	if len(starts) == 0 && !vague { // what is named as an end has a start
		starts = h.sounding(earlier, func(string) bool { return true })
	}
	switch {
	case len(starts) == 1:
		r.start = starts
	case len(ends) == 1 && vague && mayMoveEnd:
		r.start, r.end = r.end, ends
	case earlier != nil:
		h.doubt = fmt.Sprintf("%s is never after %s, and is read as an attribute; if it is when events start, add %s, or else --start-column %s",
			h.list(earlier[:1]), h.list(r.end), h.flag("--start-column", earlier[0]), eventlog.NoColumn)
	case later != nil && mayMoveEnd:
		h.doubt = fmt.Sprintf("%s is never before %s, and is read as an attribute; if it is when events end, add %s %s, or else --start-column %s",
			h.list(later[:1]), h.list(r.end), h.flag("--start-column", end), h.flag("--end-column", later[0]), eventlog.NoColumn)
	}
	if r.start != nil && !soundsLikeStart(plain(h.name(r.start...))) {
		h.doubt = fmt.Sprintf("%s is never after %s, and is read as the start; if it is not, add --start-column %s", h.list(r.start), h.list(r.end), eventlog.NoColumn)
	}
}

// isOfCase reports whether a column repeats one value in each case.
func (h *header) isOfCase(r *roles, column int) (repeats bool) {
	first := map[string]string{}
	for _, row := range h.sample {
		id, value := cell(row, r.id), cell(row, column)
		if value == "" {
			continue
		}
		if known, seen := first[id]; seen && known != value {
			return false
		}
		repeats, first[id] = repeats || first[id] != "", value
	}
	return repeats
}

// precedes reports whether one column's times come before another's, or with
// them, in either order of day and month. One row in twenty may be at fault.
func (h *header) precedes(first, second int, schema eventlog.Schema) bool {
	for _, order := range []dayOrder{dayFirst, monthFirst} {
		c := newClock(schema, "")
		c.order = cmp.Or(c.order, order)
		var before, faults int
		for _, row := range h.sample {
			x, errX := c.read(cell(row, first), 0)
			y, errY := c.read(cell(row, second), 0)
			if x.time == eventlog.NoTime || y.time == eventlog.NoTime {
				continue
			}
			if errX != nil || errY != nil || x.time > y.time {
				faults++
			} else if x.time < y.time {
				before++
			}
		}
		if before > 0 && 20*faults <= len(h.sample) {
			return true
		}
	}
	return false
}

var (
	isHour = regexp.MustCompile(`(?i)^\d\d?:\d\d(:\d\d([.,]\d+)?)?( ?[ap]m)?(Z|[-+]\d\d:?\d\d)?$`).MatchString
	// midnight is how a column of dates ends where it is stored as times.
	midnight = regexp.MustCompile(`[ T]0?0:00(:00(\.0+)?)?(Z|\+00:00)?$`)
	hasHour  = regexp.MustCompile(`:|\d[ T_-]\d\d?\.\d\d\.\d\d`).MatchString
)

// checkHours fails if dates and times of day stand in columns of their own, and
// doubts dates beside a column that only its name shows to hold such times.
func (h *header) checkHours(r *roles, times []int) error {
	hours := h.where(nil, every(isHour))
	if len(r.end) == 1 && !slices.Contains(hours, r.end[0]) {
		times = r.end
	}
	isDate := func(value string) bool { return !hasHour(value) || midnight.MatchString(value) }
	dates := slices.DeleteFunc(slices.Clone(times), func(i int) bool {
		values := h.values(i)
		return len(values) == 0 || IsNumber(values[0]) || !every(isDate)(values)
	})
	if len(dates) == 0 {
		return nil
	}
	if len(hours) == 0 {
		if i := h.find("", []string{"time", "hour", "timeofday"}); i != absent && !slices.Contains(dates, i) {
			h.doubt = fmt.Sprintf("%s has no times of day, and %s is not written like 09:30; if it holds them, give --end-column both joined by +",
				h.list(dates), h.list([]int{i}))
		}
		return nil
	}
	return fmt.Errorf("dates are in %s and times of day in %s; name those of the completion, as in %s, and any of the start with --start-column",
		h.list(dates), h.list(hours), h.flag("--end-column", dates[len(dates)-1], hours[len(hours)-1]))
}

// joinTime returns the time in one column, or in those of a date and an hour.
func joinTime(cells []string, columns []int) string {
	switch len(columns) {
	case 0:
		return ""
	case 1:
		return cells[columns[0]]
	}
	parts := pick(make([]string, 0, 2), cells, columns)
	if hasMidnight := len(parts[0]) > len("01.01.2024"); hasMidnight && parts[1] != "" {
		parts[0] = midnight.ReplaceAllString(parts[0], "")
	}
	return Join(parts, " ")
}
