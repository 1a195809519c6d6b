package experiments

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"
)

// An Execution says where and how a plan is run. None of it changes a result.
type Execution struct {
	// Dir is the run folder.
	Dir   string
	Shard Shard
	// Workers is how many jobs run at a time; 0 means one for each core.
	Workers int
	// Memory measures the peak memory of detectors that run in this process, as
	// that of plug-ins always is. It needs Linux, and runs one job at a time.
	Memory bool
	// Progress, if set, hears how many of the jobs that had to run have ended.
	Progress func(done, total int)
	// Note, if set, hears warnings about logs and news from Slurm. It and
	// Progress are called one at a time.
	Note func(message string)
}

// Execute records the plan in the run folder, runs the shard's jobs that the
// folder lacks, and returns the run with every result that the folder then has.
// Jobs that failed before run again, as do those of a plug-in that has no
// version, or whose files have changed.
//
// A detector that fails, panics or runs out of time costs only its job. A log
// that cannot be made or read is an error. Whatever ends the run, the finished
// jobs stay in the folder.
func (p *Plan) Execute(ctx context.Context, e Execution) (*Run, error) {
	release, err := p.Occupy(e.Dir)
	if err != nil {
		return nil, err
	}
	defer release()
	run, err := p.start(e)
	if err == nil {
		err = p.Work(ctx, e)
	}
	if err != nil {
		return nil, err
	}
	return p.finish(run, e.Dir)
}

// start drops the results that are not to be reused, and records the run.
func (p *Plan) start(e Execution) (*Run, error) {
	s, kept := storeIn(e.Dir), map[Key]bool{}
	for i, log := range p.logs {
		for _, job := range log.jobs {
			o, ok := s.get(job.key)
			again := !ok || job.volatile || o.Failure != "" || job.shown && !o.Shown || e.Memory && o.PeakBytes == 0
			if outdated := ok && o.Code != job.code; !outdated && (!again || !e.Shard.has(i)) {
				kept[job.key] = ok
			} else if err := unlessAbsent(os.Remove(s.path(job.key))); err != nil {
				return nil, err
			}
		}
	}
	run := p.Run
	run.Entries = slices.Clone(run.Entries)
	for i := range run.Entries {
		run.Entries[i].Reused = kept[run.Entries[i].Key]
	}
	return &run, cmp.Or(run.Save(e.Dir), s.ignore())
}

func (p *Plan) finish(r *Run, dir string) (*Run, error) {
	if r.collect(storeIn(dir)); !p.allCurves {
		r.dropUnchosen()
	}
	if err := r.Save(dir); err != nil {
		return nil, err
	}
	return r, nil
}

// Work is the part of [Plan.Execute] that a Slurm task does: it only runs the
// shard's jobs that have no stored result.
func (p *Plan) Work(ctx context.Context, e Execution) error {
	release, err := storeIn(e.Dir).share()
	if err != nil {
		return err
	}
	defer release()
	workers := cmp.Or(e.Workers, runtime.GOMAXPROCS(0))
	if e.Memory {
		workers = 1
	}
	w := worker{Execution: e, timeout: p.timeout, cores: semaphore.NewWeighted(int64(workers)), warned: map[string]bool{}}
	defer w.plugins.Close()
	logs := storeIn(e.Dir).lacking(e.Shard.of(p.logs))
	w.total = countJobs(logs)
	w.advance(0)
	// One log more than workers keeps them busy while results are written.
	group, ctx := errgroup.WithContext(ctx)
	if group.SetLimit(workers + 1); e.Memory {
		group.SetLimit(1) // another log would count too
	}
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
