package scan

import (
	"cmp"
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/monitor"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// Start implements [detectors.Live]. The monitor is online whatever d.Online says.
func (d Detector) Start(header *eventlog.Log) (detectors.Monitor, error) {
	return monitor.New(header, cmp.Or(d.Alpha, DefaultAlpha)), nil
}

func scanOnline(ctx context.Context, log *eventlog.Log, alpha float64) (detectors.Result, error) {
	result, err := detectors.Replay(ctx, Detector{Alpha: alpha}, log)
	return result.Needing(tuning.FewestBefore, tuning.FewestBefore, log.Len()), err
}
