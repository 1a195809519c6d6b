package experiments

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"runtime/debug"
	"strings"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/plugin"
	"github.com/driftbench/driftbench/internal/process"
)

const (
	// grace is how long a detector that is told to stop may take to say where it was.
	grace = 2 * time.Second
	// leastStart is how long a plug-in's worker may take to start, however short the jobs' limit.
	leastStart = time.Minute
)

// runJob runs one detector on one log, and notes what that cost.
func (w *worker) runJob(ctx context.Context, job plannedJob, in labelled, files *plugin.Files) (o outcome) {
	if _, isPlugin := plugin.Version(job.Instance); isPlugin {
		o = w.runPlugin(ctx, job, in, files)
	} else {
		o = w.runHere(ctx, job, in)
	}
	o.Truth, o.Code = in.truth, job.code
	return o
}

func (w *worker) runHere(ctx context.Context, job plannedJob, in labelled) outcome {
	peak := func() int64 { return 0 }
	if w.Memory {
		debug.FreeOSMemory() // what earlier jobs left
		peak = process.MeasureOwnPeak()
	}
	o := within(ctx, w.timeout, func(ctx context.Context) outcome { return detect(ctx, job.Instance, job.shown, in) })
	o.PeakBytes = peak()
	return o
}

func (w *worker) runPlugin(ctx context.Context, job plannedJob, in labelled, files *plugin.Files) outcome {
	starting, cancel := context.WithTimeout(ctx, max(w.timeout, leastStart))
	defer cancel()
	ready, err := w.plugins.Prepare(starting, job.Instance, files)
	if err != nil {
		return outcome{Failure: err.Error()}
	}
	return within(ctx, w.timeout, func(ctx context.Context) outcome {
		o := detect(ctx, ready, job.shown, in)
		o.Seconds, o.PeakBytes = seconds(ready.Elapsed), ready.PeakBytes
		return o
	})
}

// within returns when work does or its time is up, and times it unless it has
// timed itself. A goroutine cannot be killed, so one that ignores its context is left behind.
func within(ctx context.Context, limit time.Duration, work func(context.Context) outcome) (o outcome) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	began := time.Now()
	answers := make(chan outcome, 1)
	go func() { answers <- work(ctx) }()
	select {
	case o = <-answers:
	case <-ctx.Done():
		select {
		case o = <-answers:
		case <-time.After(grace):
		}
	}
	if ctx.Err() != nil {
		_, output, _ := strings.Cut(o.Failure, context.DeadlineExceeded.Error()) // a plug-in's
		o = outcome{Failure: fmt.Sprintf("no answer within %v (raise --timeout)%s", limit, output)}
	}
	o.Seconds = cmp.Or(o.Seconds, seconds(time.Since(began)))
	return o
}

// seconds rounds up to a microsecond, as 0 stands for a job that was not timed.
func seconds(d time.Duration) float64 { return float64(d.Microseconds()+1) / 1e6 }

func detect(ctx context.Context, d detectors.Detector, shown bool, in labelled) outcome {
	found, curves, err := detectors.Run(ctx, d, in.log)
	if err == nil {
		_, err = json.Marshal(found) // a score that is NaN could not be stored
	}
	if err != nil {
		return outcome{Failure: cmp.Or(err.Error(), "the detector failed")}
	}
	o := outcome{Detections: found.Detections}
	if shown {
		o.Shown, o.Dates, o.Curves = true, sampleDates(in.log), compact(curves)
		o.NearMisses = closest(found.NearMisses, found.Cases)
	}
	return o
}
