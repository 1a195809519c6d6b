package experiments

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/driftbench/driftbench/detectors"
)

// A worker runs the jobs of one call of [Plan.Work].
type worker struct {
	Execution
	timeout time.Duration
	cores   *semaphore.Weighted

	mu          sync.Mutex
	done, total int
	warned      map[string]bool // by scenario, as its other logs would say the same
}

func (w *worker) runLog(ctx context.Context, planned plannedLog) error {
	if err := w.cores.Acquire(ctx, 1); err != nil {
		return err
	}
	in, err := planned.open(ctx, planned.id.Seed)
	w.cores.Release(1)
	if err != nil && planned.id.Log == "" {
		return fmt.Errorf("%s: %w", planned.id.Label(), err)
	} else if err != nil {
		return err
	}
	w.warn(planned.id.Scenario, in.warnings)
	group, jobsCtx := errgroup.WithContext(ctx)
	for _, job := range planned.jobs {
		if w.cores.Acquire(jobsCtx, 1) != nil {
			break
		}
		group.Go(func() error {
			o := w.runJob(jobsCtx, job, in)
			w.cores.Release(1)
			if err := jobsCtx.Err(); err != nil && o.Failure != "" {
				return err // the detector is not to blame
			}
			defer w.advance(1)
			return storeIn(w.Dir).put(job.key, o)
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// grace is how long a detector that is told to stop may take to say where it was.
const grace = 2 * time.Second

// runJob returns when the detector does or its time is up. A goroutine cannot be
// killed, so one that ignores its context is left behind.
func (w *worker) runJob(ctx context.Context, job plannedJob, in labelled) outcome {
	ctx, cancel := context.WithTimeout(ctx, w.timeout)
	defer cancel()
	began := time.Now()
	answers := make(chan outcome, 1)
	go func() { answers <- detect(ctx, job, in) }()
	var o outcome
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
		o = outcome{Failure: fmt.Sprintf("no answer within %v (raise --timeout)%s", w.timeout, output)}
	}
	o.Truth, o.Code, o.Seconds = in.truth, job.code, float64(time.Since(began).Microseconds()+1)/1e6
	return o
}

func detect(ctx context.Context, job plannedJob, in labelled) outcome {
	found, curves, err := detectors.Run(ctx, job.Instance, in.log)
	if err == nil {
		_, err = json.Marshal(found) // a score that is NaN could not be stored
	}
	if err != nil {
		return outcome{Failure: cmp.Or(err.Error(), "the detector failed")}
	}
	o := outcome{Detections: found.Detections}
	if job.shown {
		o.Shown, o.Dates, o.Curves = true, sampleDates(in.log), compact(curves)
	}
	return o
}

func (w *worker) advance(jobs int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.done += jobs
	w.progress(w.done, w.total)
}

func (w *worker) warn(scenario string, warnings []string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if len(warnings) == 0 || w.warned[scenario] {
		return
	}
	w.warned[scenario] = true
	for _, warning := range warnings {
		w.note("warning: " + scenario + ": " + warning)
	}
}
