package detectors

import (
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/eventlog"
)

// Uncut returns the range [from, to) of the cases that can be compared fairly.
// Outside it, the export seems to have picked the cases by when they closed.
func Uncut(log *eventlog.Log) (from, to int) {
	cases := adjust.NewPeriod(log).Cases
	return cases.Start, cases.End
}
