package csvlog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

var numberLike = regexp.MustCompile(`^\p{Sc}?[-+]?\d+([.,'\p{Zs}]\d{3})*([.,]\d+)?\p{Zs}?[%\p{Sc}]?$`)

// spoiltNumbers names the text attributes that were likely meant as numbers.
func spoiltNumbers(attributes []eventlog.Attribute) (doubts []string) {
	for _, a := range attributes {
		labels := a.Labels.All()[:min(a.Labels.Len(), sniffRows)]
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
	return !records.LooksTyped(strings.TrimLeft(label, "0")) || grouped.MatchString(label)
}
