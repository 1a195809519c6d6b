package records

import (
	"fmt"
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
		b.doubtf("%d events end before they start; check --start-column and --end-column", reversed)
	}
	if len(log.EventAttributes) > 0 && !log.HasTimes() && b.schema.Columns.End != eventlog.NoColumn {
		b.doubtf("no times were found; if an attribute holds them, name it with --end-column")
	}
}

func (b *Builder) doubtf(format string, args ...any) {
	b.Summary.Doubts = append(b.Summary.Doubts, fmt.Sprintf(format, args...))
}

// checkNames doubts the first two names that look like one name typed twice.
func (b *Builder) checkNames(kind string, names []string) {
	const most = 10_000 // more than people type
	first := map[string]string{}
	for _, name := range names[:min(len(names), most)] {
		look := strings.Trim(strings.ToLower(norm.NFKC.String(name)), " .")
		if twin, seen := first[look]; seen && len(look) > 1 { // a and A are often two
			b.doubtf("%+.40q and %+.40q are read as two %s; spell them alike if they are one", twin, name, kind)
			return
		}
		first[look] = name
	}
}
