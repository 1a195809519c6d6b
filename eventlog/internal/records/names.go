package records

import (
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// The usual names of columns, as [plain] gives them, the most telling first.
var (
	caseNames     = strings.Fields("caseconceptname caseid case caseidentifier casekey traceid trace processinstanceid casenumber casename")
	activityNames = strings.Fields("conceptname eventconceptname activity activityname activitylabel activityen task taskname eventname event activityid")
	resourceNames = strings.Fields("orgresource eventorgresource resource resourcename resourceid originator performer employee agent username user")
	startNames    = strings.Fields("starttimestamp starttime startdate startdatetime timestart start started startedat")
	endNames      = strings.Fields("timetimestamp eventtimetimestamp endtime endtimestamp completetimestamp completetime completiontime " +
		"enddate enddatetime timecomplete complete end completed completedat finishtime timestamp eventtime datetime")
	lifecycleNames = strings.Fields("lifecycletransition eventlifecycletransition lifecycle lifecycleid registrationtype")
	instanceNames  = strings.Fields("conceptinstance activityinstance activityinstanceid")

	// vagueTimeNames count only where no column looks like times.
	vagueTimeNames = strings.Fields("time date ts")
)

// plain keeps a name's ASCII letters, in lower case, and its digits.
func plain(name string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, strings.ToLower(name))
}

var (
	// rowNumbers matches the names under which pandas, pm4py and bupaR save the
	// numbers of rows. They are no attributes of the process.
	rowNumbers = regexp.MustCompile(`^(Unnamed: 0(\.\d+)?|__index_level_\d+__|@@(case_)?index|\.order)$`)
	// unnamed matches the names of columns that have none.
	unnamed = regexp.MustCompile(`^(|Unnamed: \d+)$`)
)

// The prefixes that tell, in a header, whose attribute a column holds.
const (
	casePrefix  = "case:"
	eventPrefix = "event:"
)

// ownColumns begin every table that driftbench writes.
var ownColumns = []string{"case_id", "activity", "resource", "start_time", "end_time"}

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

// Kinds returns the kind of each column that [Header] names.
func Kinds(log *eventlog.Log) []eventlog.Kind {
	kinds := []eventlog.Kind{eventlog.Text, eventlog.Text, eventlog.Text, eventlog.Date, eventlog.Date}
	for _, a := range slices.Concat(log.CaseAttributes, log.EventAttributes) {
		kinds = append(kinds, a.Kind)
	}
	return kinds
}

// IsOwnHeader reports whether a row begins as those from [Header] do.
func IsOwnHeader(row []string) bool {
	return slices.Equal(row[:min(len(row), len(ownColumns))], ownColumns)
}
