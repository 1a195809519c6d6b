package records

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
)

// The prefixes that tell, in a header, whose attribute a column holds.
const (
	casePrefix  = "case:"
	eventPrefix = "event:"
)

// ownColumns begin every table that driftbench writes.
var ownColumns = []string{"case_id", "activity", "resource", "start_time", "end_time"}

// The usual names of columns, as [plain] gives them, the most telling first.
var (
	caseNames     = strings.Fields("caseconceptname caseid case caseidentifier casekey traceid trace processinstanceid casenumber casename")
	activityNames = strings.Fields("conceptname activity activityname activitylabel task taskname eventname event activityid")
	resourceNames = strings.Fields("orgresource resource resourcename resourceid originator performer employee")
	startNames    = strings.Fields("starttimestamp starttime startdate startdatetime timestart start started startedat")
	endNames      = strings.Fields("timetimestamp endtime endtimestamp completetimestamp completetime completiontime enddate enddatetime " +
		"timecomplete complete end completed completedat finishtime timestamp eventtime datetime")
	lifecycleNames = strings.Fields("lifecycletransition lifecycle lifecycleid registrationtype")
	instanceNames  = strings.Fields("conceptinstance activityinstance activityinstanceid")

	// transitions are the states of the standard lifecycle model.
	transitions = strings.Fields("schedule assign withdraw reassign start suspend resume piabort ateabort complete autoskip manualskip unknown")
)

// absent is the index of a column that a table lacks.
const absent = -1

// roles holds the index of each role's column.
type roles struct {
	id, resource, start, end, lifecycle, instance int
	activity                                      []int // the parts of the classifier
}

// all returns the columns that have a role, and perhaps absent.
func (r roles) all() []int {
	return append([]int{r.id, r.resource, r.start, r.end, r.lifecycle, r.instance}, r.activity...)
}

// A header finds columns by their names, and by a sample of their values.
type header struct {
	names  []string
	sample [][]string
	err    error // about the first column that the user named in vain
}

// IsHeader reports whether a row names a case and an activity column.
func IsHeader(row []string, options Options) bool {
	h := header{names: row}
	names := func(given string, usual []string) bool {
		_, err := strconv.Atoi(given)
		return err != nil && h.find(given, usual) != absent
	}
	activity, _, _ := strings.Cut(cmp.Or(options.Classifier, options.Columns.Activity), "+")
	return len(row) <= MaxColumns && names(options.Columns.Case, caseNames) && names(activity, activityNames)
}

// IsOwnHeader reports whether a row begins as those from [Header] do.
func IsOwnHeader(row []string) bool {
	return slices.Equal(row[:min(len(row), len(ownColumns))], ownColumns)
}

func (h *header) roles(options Options) (roles, error) {
	given := options.Columns
	if IsOwnHeader(h.names) {
		given = h.ownRoles(given)
	}
	r := roles{
		id: h.find(given.Case, caseNames), resource: h.find(given.Resource, resourceNames),
		start: h.find(given.Start, startNames), end: h.find(given.End, endNames),
		lifecycle: h.find(given.Lifecycle, lifecycleNames), instance: absent,
	}
	if options.Classifier == "" {
		r.activity = []int{h.find(given.Activity, activityNames)}
	} else {
		for name := range strings.SplitSeq(options.Classifier, "+") {
			r.activity = append(r.activity, h.find(strings.TrimSpace(name), nil))
		}
	}
	if h.err != nil || r.id == absent || slices.Contains(r.activity, absent) {
		return r, h.err
	}
	if r.lifecycle == absent && r.start == absent && given.Lifecycle == "" {
		r.lifecycle = h.lifecycleByValues(r)
	}
	if slices.Contains(r.activity, r.lifecycle) {
		r.lifecycle = absent // each state is an activity of its own
	}
	if r.lifecycle != absent {
		r.instance = h.find(given.Instance, append(slices.Clip(instanceNames), plain(h.names[r.activity[0]])+"id"))
	}
	if r.end == absent && given.End == "" {
		h.endByValues(&r, options)
	}
	return r, h.err
}

// ownRoles keeps the attributes in our own tables from being taken for roles.
func (h *header) ownRoles(given Columns) Columns {
	lifecycle := None
	if slices.Contains(h.names, LifecycleKey) {
		lifecycle = LifecycleKey
	}
	return Columns{
		Case: cmp.Or(given.Case, ownColumns[0]), Activity: cmp.Or(given.Activity, ownColumns[1]),
		Resource: cmp.Or(given.Resource, ownColumns[2]), Start: cmp.Or(given.Start, ownColumns[3]),
		End: cmp.Or(given.End, ownColumns[4]), Lifecycle: cmp.Or(given.Lifecycle, lifecycle), Instance: given.Instance,
	}
}

// find returns the column that the user gave, or else the one with a usual name.
func (h *header) find(given string, usual []string) int {
	if given == "" {
		best, rank := absent, len(usual)
		for i, name := range h.names {
			if r := slices.Index(usual[:rank], plain(name)); r >= 0 {
				best, rank = i, r
			}
		}
		return best
	}
	if i := slices.Index(h.names, given); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(h.names, func(name string) bool { return strings.EqualFold(name, given) }); i >= 0 {
		return i
	}
	if n, err := strconv.Atoi(given); err == nil && n >= 1 && n <= len(h.names) {
		return n - 1
	}
	if given != None && h.err == nil {
		h.err = suggest.Unknown("column", given, h.names)
	}
	return absent
}

// plain keeps a name's ASCII letters, in lower case, and its digits.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

// where returns the named columns, apart from those taken, that have values in
// the sample and only such as fit.
func (h *header) where(taken []int, fits func(value string) bool) []int {
	var columns []int
	for i, name := range h.names {
		values := h.values(i)
		if name != "" && !slices.Contains(taken, i) && len(values) > 0 &&
			!slices.ContainsFunc(values, func(value string) bool { return !fits(value) }) {
			columns = append(columns, i)
		}
	}
	return columns
}

// numeric returns the named columns that hold numbers, or mostly so: a stray
// value should get an error of its own.
func (h *header) numeric() []int {
	var columns []int
	for i, name := range h.names {
		values := h.values(i)
		if n := len(values); name != "" && 2*len(slices.DeleteFunc(values, IsNumber)) < n {
			columns = append(columns, i)
		}
	}
	return columns
}

func (h *header) values(column int) []string {
	var values []string
	for _, row := range h.sample {
		if column < len(row) && !IsMissing(row[column]) {
			values = append(values, row[column])
		}
	}
	return values
}

// lifecycleByValues finds a column of standard states under a name like "status".
func (h *header) lifecycleByValues(r roles) int {
	for _, i := range h.where(r.all(), func(value string) bool { return slices.Contains(transitions, plain(value)) }) {
		if slices.ContainsFunc(h.values(i), func(value string) bool { return stateOf(value) == started }) {
			return i
		}
	}
	return absent
}

// endByValues takes a table's only column of times for the completion time,
// whatever its name, so that the cases are not silently left in file order.
func (h *header) endByValues(r *roles, options Options) {
	c := newClock(options)
	times := h.where(r.all(), func(value string) bool { return (c.pattern != "" || !IsNumber(value)) && c.fits(value) })
	times = slices.DeleteFunc(times, func(i int) bool { _, ofCase := attributeName(h.names[i]); return ofCase })
	hours := h.where(r.all(), func(value string) bool { return hourPattern.MatchString(value) })
	switch {
	case len(times) > 0 && len(hours) > 0:
		h.err = fmt.Errorf("dates are in %s and times of day in %s; join them in one column, or name the one to use with --end-column", h.list(times), h.list(hours))
	case len(times) == 0 && r.start != absent:
		r.start, r.end = absent, r.start
	case len(times) == 0:
		r.end = h.find("", []string{"time", "date"})
	case len(times) == 1 && r.start == absent:
		r.end = times[0]
	default:
		h.err = fmt.Errorf("no column has a usual name for the completion time; choose among %s with --end-column, or give --end-column %s", h.list(times), None)
	}
}

var hourPattern = regexp.MustCompile(`(?i)^\d\d?:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?$`)

// list quotes the names of some columns, or of all for nil.
func (h *header) list(columns []int) string {
	const mostListed = 30
	var quoted []string
	for i, name := range h.names {
		if columns == nil || slices.Contains(columns, i) {
			quoted = append(quoted, fmt.Sprintf("%.40q", name))
		}
	}
	if len(quoted) > mostListed {
		quoted = append(quoted[:mostListed], "...")
	}
	return strings.Join(quoted, ", ")
}

func (h *header) name(column int) string {
	if column == absent {
		return ""
	}
	return h.names[column]
}

// attributeName undoes the prefixes of driftbench, pm4py and Disco.
func attributeName(column string) (name string, ofCase bool) {
	for _, prefix := range []string{casePrefix, "(case) "} {
		if len(column) > len(prefix) && strings.EqualFold(column[:len(prefix)], prefix) {
			return column[len(prefix):], true
		}
	}
	return strings.TrimPrefix(column, eventPrefix), false
}

// Header returns the column names under which to write a log as a table: the
// five of every log, then the case attributes, then the event attributes.
func Header(log *eventlog.Log) []string {
	names := slices.Clone(ownColumns)
	for _, a := range log.CaseAttributes {
		names = append(names, casePrefix+a.Name)
	}
	for _, a := range log.EventAttributes {
		if read, _ := attributeName(a.Name); read != a.Name || slices.Contains(ownColumns, a.Name) {
			a.Name = eventPrefix + a.Name
		}
		names = append(names, a.Name)
	}
	return names
}
