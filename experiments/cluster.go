package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/driftbench/driftbench/internal/build"
	"github.com/driftbench/driftbench/internal/slurm"
)

// defaultTasks is well under the limits that sites put on a user's queued jobs.
const defaultTasks = 50

// A Cluster says how a plan is spread over Slurm.
type Cluster struct {
	// Arguments, followed by `--shard I/N`, make this program do [Plan.Work].
	Arguments []string
	// Tasks is the most shards to make; 0 means 50.
	Tasks int
	// Options go to sbatch as they are.
	Options []string
}

// ExecuteOn is [Plan.Execute] with the jobs run as a Slurm array. If shards stay
// unfinished, it returns the run so far, and an error that is [slurm.ErrUnfinished].
func (p *Plan) ExecuteOn(ctx context.Context, c Cluster, e Execution) (*Run, error) {
	if c.Tasks < 0 || c.Tasks > slurm.MaxShards {
		return nil, fmt.Errorf("a Slurm array cannot have %d tasks; use 1 to %d", c.Tasks, slurm.MaxShards)
	}
	if err := slurm.Check(c.Options); err != nil {
		return nil, err
	}
	release, err := p.Occupy(e.Dir)
	if err != nil {
		return nil, err
	}
	defer release()
	run, err := p.start(e)
	if err != nil {
		return nil, err
	}
	array, err := p.array(c, e)
	if err == nil {
		err = array.Run(ctx)
	}
	if err != nil && !errors.Is(err, slurm.ErrUnfinished) {
		return nil, err
	}
	run, saveErr := p.finish(run, e.Dir)
	return run, cmp.Or(saveErr, err)
}

func (p *Plan) array(c Cluster, e Execution) (slurm.Array, error) {
	s := storeIn(e.Dir)
	dir, err := filepath.Abs(filepath.Join(string(s), "slurm"))
	if err != nil {
		return slurm.Array{}, err
	}
	// The tasks run a copy of the program: nodes may not see the original, as
	// under `go run`, and it may be rebuilt while they wait.
	program := filepath.Join(dir, p.Run.Build, filepath.Base(os.Args[0]))
	left := make([][]plannedLog, min(cmp.Or(c.Tasks, defaultTasks), len(p.logs))) // by shard
	for i := range left {
		left[i] = s.lacking(Shard{i + 1, len(left)}.of(p.logs))
	}
	total := countJobs(slices.Concat(left...))
	return slurm.Array{
		Command: append([]string{program}, c.Arguments...), Shards: len(left), Dir: dir, Options: c.Options,
		Missing: func() (missing []int) {
			for i := range left {
				if left[i] = s.lacking(left[i]); len(left[i]) > 0 {
					missing = append(missing, i+1)
				}
			}
			e.progress(total-countJobs(slices.Concat(left...)), total)
			return missing
		},
		Submitted: func(job string, shards []int) {
			e.note(fmt.Sprintf("submitted %d of %d shards as Slurm job %s", len(shards), len(left), job))
		},
		Waiting: func(job, reason string) {
			e.note(fmt.Sprintf("Slurm job %s is waiting: %s", job, reason))
		},
	}, build.CopyTo(program)
}
