// Package scan is the default detector. It needs no tuning, and says what changed.
//
// It takes a log through the core in detectors/internal, in four stages:
//
//   - observe.go plays the log to the families of features;
//   - probe.go and screen.go make series of those, and keep the ones that seem to change;
//   - fit.go and accept.go segment each perspective, stand.go drops what habits explain,
//     and again.go looks for the return of what is left;
//   - offline.go joins the perspectives, and tell.go places and words each detection
//     from its witnesses.
//
// The online form is the package monitor.
package scan

import (
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
)

// DefaultAlpha is the default false-alarm level.
const DefaultAlpha = 0.01

// A Detector scans a log. The zero Detector has the default settings.
type Detector struct {
	// Alpha is the chance of any false alarm on a drift-free log. Online, it is
	// the chance in each 5,000 cases. Zero means DefaultAlpha.
	Alpha float64
	// Online makes every alarm depend on the cases before it alone.
	Online bool
}

func init() {
	detectors.Register(detectors.Method{
		Name:   "scan",
		Idea:   "Tests many simple features of a case at every position and scale, allows for their number and for queues, and says what changed.",
		Timing: detectors.Offline,
		New: func(p *detectors.Params) detectors.Detector {
			d := &Detector{Alpha: DefaultAlpha}
			p.Float(&d.Alpha, "alpha", 1e-12, 0.5, "chance of any false alarm on a drift-free log")
			p.Bool(&d.Online, "online", "use only the past, and raise alarms as early as possible")
			return d
		},
	})
}

// Timing says whether the detector needs the whole log.
func (d Detector) Timing() detectors.Timing {
	if d.Online {
		return detectors.Online
	}
	return detectors.Offline
}

// Detect finds the changes in a log, each with its shape, perspective and causes.
// It uses whichever of times, resources and attributes the log has.
func (d Detector) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	if d.Alpha == 0 {
		d.Alpha = DefaultAlpha
	}
	if d.Online {
		return scanOnline(ctx, log, d.Alpha)
	}
	return scanWhole(ctx, log, d.Alpha)
}
