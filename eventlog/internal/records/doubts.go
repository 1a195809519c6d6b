package records

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/driftbench/driftbench/eventlog"
)

// checkTimes counts the events with no time, and doubts the times where they
// may have been read from the wrong columns.
func (b *Builder) checkTimes(log *eventlog.Log) {
	reversed := 0
	for e, t := range log.Complete {
		if t == eventlog.NoTime {
			b.Summary.Untimed++
		} else if t < log.Start[e] {
			reversed++
		}
	}
	if reversed > 0 {
		b.Doubtf("%d events end before they start; check --start-column and --end-column", reversed)
	}
	if len(log.EventAttributes) > 0 && !log.HasTimes() && b.schema.Columns.End != eventlog.NoColumn {
		b.Doubtf("no times were found; if an attribute holds them, name it with --end-column")
	}
}

// checkNames doubts the first two names that look like one name typed twice.
func (b *Builder) checkNames(kind string, names []string) {
	const most = 10_000 // more than people type
	first := map[string]string{}
	for _, name := range names[:min(len(names), most)] {
		look := strings.Trim(strings.ToLower(norm.NFKC.String(name)), " .")
		if twin, seen := first[look]; seen && len(look) > 1 { // a and A are often two
			b.Doubtf("%+.40q and %+.40q are read as two %s; spell them alike if they are one", twin, name, kind)
			return
		}
		first[look] = name
	}
}

var numberLike = regexp.MustCompile(`^\p{Sc}?[-+]?\d+([.,'\p{Zs}]\d{3})*([.,]\d+)?\p{Zs}?[%\p{Sc}]?$`)

// SpoiltNumbers returns a doubt for each text attribute that was likely meant as numbers.
func SpoiltNumbers(log *eventlog.Log) (doubts []string) {
	for _, a := range slices.Concat(log.CaseAttributes, log.EventAttributes) {
		labels := a.Labels.All()[:min(a.Labels.Len(), 1000)]
		like := slices.DeleteFunc(slices.Clone(labels), func(label string) bool { return !numberLike.MatchString(label) })
		if odd := slices.IndexFunc(labels, spoils); odd >= 0 && 2*len(like) > len(labels) {
			doubts = append(doubts, fmt.Sprintf("attribute %q is read as text because of %.40q; write numbers like 1234.5", a.Name, labels[odd]))
		}
	}
	return doubts
}

var grouped = regexp.MustCompile(`,|^-?[1-9]\d{0,2}\.\d{3}$`)

// spoils reports whether a label could be why its column is no number. Codes
// such as 007, and numbers in quotes, are meant as text.
func spoils(label string) bool {
	return !LooksTyped(strings.TrimLeft(label, "0")) || grouped.MatchString(label)
}
