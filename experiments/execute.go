package experiments

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/driftbench/driftbench/detectors"
)

// An Execution says where and how a plan is run. None of it changes a result.
type Execution struct {
	// Dir is the run folder.
	Dir   string
	Shard Shard
	// Workers is how many jobs run at a time; 0 means one for each core.
	Workers int
	// Progress, if set, hears how many of the jobs that had to run have ended.
	Progress func(done, total int)
	// Note, if set, hears warnings about logs and news from Slurm. It and
	// Progress are called one at a time.
	Note func(message string)
}

// Execute records the plan in the run folder, runs the shard's jobs that the
// folder lacks, and returns the run with every result that the folder then has.
// Jobs that failed before run again, as do those of a plug-in with no version.
//
// A detector that fails, panics or runs out of time costs only its job. A log
// that cannot be made or read is an error. Whatever ends the run, the finished
// jobs stay in the folder.
func (p *Plan) Execute(ctx context.Context, e Execution) (*Run, error) {
	if err := p.start(e); err != nil {
		return nil, err
	}
	if err := p.Work(ctx, e); err != nil {
		return nil, err
	}
	return p.finish(e.Dir)
}

// start makes the folder this plan's, and drops the results that are not to be reused.
func (p *Plan) start(e Execution) error {
	s := storeIn(e.Dir)
	if err := Claim(e.Dir); err != nil {
		return err
	}
	if err := p.Run.Save(e.Dir); err != nil {
		return err
	}
	for _, log := range e.Shard.of(p.logs) {
		for _, job := range log.jobs {
			if o, ok := s.get(job.key); ok && !job.volatile && o.Failure == "" && (o.Shown || !job.shown) {
				continue
			}
			if err := unlessAbsent(os.Remove(s.path(job.key))); err != nil {
				return err
			}
		}
	}
	return s.create()
}

func (p *Plan) finish(dir string) (*Run, error) {
	run := p.Run
	run.Entries = slices.Clone(run.Entries)
	run.collect(storeIn(dir))
	if err := run.Save(dir); err != nil {
		return nil, err
	}
	return &run, nil
}

// Work is the part of [Plan.Execute] that a Slurm task does: it only runs the
// shard's jobs that have no stored result.
func (p *Plan) Work(ctx context.Context, e Execution) error {
	workers := cmp.Or(e.Workers, runtime.GOMAXPROCS(0))
	w := worker{Execution: e, timeout: p.timeout, cores: semaphore.NewWeighted(int64(workers)), warned: map[string]bool{}}
	logs := storeIn(e.Dir).lacking(e.Shard.of(p.logs))
	w.total = countJobs(logs)
	w.advance(0)
	// One log more than workers keeps them busy while results are written.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(workers + 1)
	for _, log := range logs {
		group.Go(func() error { return w.runLog(ctx, log) })
	}
	return group.Wait()
}

func countJobs(logs []plannedLog) (n int) {
	for _, log := range logs {
		n += len(log.jobs)
	}
	return n
}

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
		return fmt.Errorf("%s: %w", describe(planned.id), err)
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
	o.Truth, o.Seconds = in.truth, float64(time.Since(began).Microseconds()+1)/1e6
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

func (e Execution) progress(done, total int) {
	if e.Progress != nil {
		e.Progress(done, total)
	}
}

func (e Execution) note(message string) {
	if e.Note != nil {
		e.Note(message)
	}
}
