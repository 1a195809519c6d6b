package plugin

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
)

// maxFailedStarts is how many times in a row a worker may fail to start. After
// that its jobs fail at once, as thousands would each wait for the same error.
const maxFailedStarts = 3

// A Host keeps the workers of one [Resolver] alive between jobs: for each
// plug-in, as many as have had a job at one time. The zero Host is ready, and
// may be used from several goroutines.
type Host struct {
	mu    sync.Mutex
	pools map[string]*pool // by plug-in
}

type pool struct {
	idle         []*worker
	failedStarts []error // since the last good one
}

// A Job is a plug-in that is ready for one log. Call its Detect exactly once,
// with that log. Then it says what the detection cost.
type Job struct {
	detectors.Detector
	// Elapsed is the time that a worker reports, or else the time that it took
	// to answer. Any other program is timed from its start to its end.
	Elapsed time.Duration
	// PeakBytes is the most memory that its processes held, or 0 if that is not known.
	PeakBytes int64
}

// Prepare does what is not to be timed: it writes the log, and starts a worker
// unless one is idle. The detector must be a plug-in; see [Version].
func (h *Host) Prepare(ctx context.Context, d *detectors.Instance, files *Files) (*Job, error) {
	return h.prepare(ctx, d.Detector.(*program), files)
}

func (h *Host) prepare(ctx context.Context, p *program, files *Files) (*Job, error) {
	if !p.isWorker {
		return p.once(ctx, files)
	}
	w, err := h.take(ctx, p)
	if err != nil {
		return nil, err
	}
	path, err := files.path(ctx, cmp.Or(p.format, w.format))
	if err != nil {
		h.put(p, w)
		return nil, err
	}
	job := &Job{}
	job.Detector = detectors.Func(func(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
		defer h.put(p, w)
		return w.detect(ctx, job, p.settings, path, log)
	})
	return job, nil
}

// take returns an idle worker, or else a new one.
func (h *Host) take(ctx context.Context, p *program) (*worker, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.pools == nil {
		h.pools = map[string]*pool{}
	}
	workers := cmp.Or(h.pools[p.name], &pool{})
	h.pools[p.name] = workers
	for len(workers.idle) > 0 {
		w := workers.idle[0]
		if workers.idle = workers.idle[1:]; w.alive() {
			return w, nil
		}
	}
	if len(workers.failedStarts) >= maxFailedStarts {
		return nil, workers.failedStarts[0]
	}
	h.mu.Unlock()
	w, err := startWorker(ctx, p.command)
	h.mu.Lock()
	if workers.failedStarts = append(workers.failedStarts, err); err == nil {
		workers.failedStarts = nil
	}
	return w, err
}

func (h *Host) put(p *program, w *worker) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pools[p.name].idle = append(h.pools[p.name].idle, w)
}

// Close ends the workers. Call it when all jobs are done.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	var closing sync.WaitGroup
	for _, workers := range h.pools {
		for _, w := range workers.idle {
			closing.Go(w.close)
		}
		workers.idle = nil
	}
	closing.Wait()
}
