package detectors

import (
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/eventlog"
)

// Uncut returns the range [from, to) of the cases that can be compared fairly.
// Outside it, the export seems to have cut cases short, or picked them by when they closed.
func Uncut(log *eventlog.Log) (from, to int) {
	period := adjust.NewPeriod(log)
	return period.Cases.Start, log.Len() - period.Unfinished
}
