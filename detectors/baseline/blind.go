package baseline

import (
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	detectors.Register(detectors.Method{
		Name:   "never",
		Idea:   "Reports nothing: the floor for recall, and the best possible false-alarm rate.",
		Timing: detectors.Online,
		New:    func(*detectors.Params) detectors.Detector { return detectors.Func(never) },
	})
	detectors.Register(detectors.Method{
		Name:   "periodic",
		Idea:   "Reports a change at fixed intervals, whatever the log holds: the score that luck alone earns.",
		Timing: detectors.Online,
		New: func(p *detectors.Params) detectors.Detector {
			d := &periodic{every: 400}
			p.Int(&d.every, "every", 1, "cases between detections")
			return d
		},
	})
}

func never(ctx context.Context, _ *eventlog.Log) (detectors.Result, error) {
	return detectors.Result{}, ctx.Err()
}

type periodic struct{ every int }

func (d *periodic) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	var result detectors.Result
	for position := d.every; position < log.Len(); position += d.every {
		result.Detections = append(result.Detections, drift.Detection{Position: position, Alarm: position + 1})
	}
	return result, ctx.Err()
}
