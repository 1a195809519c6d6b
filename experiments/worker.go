package experiments

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/driftbench/driftbench/internal/plugin"
)

// A worker runs the jobs of one call of [Plan.Work].
type worker struct {
	Execution
	timeout time.Duration
	cores   *semaphore.Weighted
	plugins plugin.Host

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
	files := plugin.NewFiles(in.log)
	defer files.Remove()
	group, jobsCtx := errgroup.WithContext(ctx)
	for _, job := range planned.jobs {
		if w.cores.Acquire(jobsCtx, 1) != nil {
			break
		}
		group.Go(func() error {
			o := w.runJob(jobsCtx, job, in, files)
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
