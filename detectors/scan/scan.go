// Package scan is the default detector. It needs no tuning, and says what changed.
//
// It describes every case by many simple features: which activities occur and
// follow each other, how long they take and wait, who does them, the attributes,
// the time between arrivals, and pairs of these. Each feature is tested for a
// change at every position and scale with likelihood ratios from prefix sums.
// The bar that a feature must clear allows for how many features there are, and
// for how much the feature wanders by itself, as queues make it do.
//
// The files follow the method:
//
//   - describe*.go make the features, and timeline.go finds the cut-off cases;
//   - series.go and segment.go find the steps of one feature, ramp.go and
//     sawtooth.go their shapes, and dependence.go how far to trust them;
//   - offline.go and online.go go through the features, accept.go merges what
//     they show, and verify.go and queue.go weed out the swings of queues;
//   - result.go, locate.go and explain.go finish a detection.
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
