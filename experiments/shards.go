package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/experiments/slurm"
	"github.com/driftbench/driftbench/internal/build"
)

// A Shard is one of Count parts of a plan, counted from 1. The zero Shard is the
// whole. Logs are dealt out in turn with all their jobs, so each is made once.
// A *Shard is a command-line flag value.
type Shard struct{ Index, Count int }

// Set reads I/N.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	i, badIndex := strconv.Atoi(index)
	n, badCount := strconv.Atoi(count)
	if badIndex != nil || badCount != nil || i < 1 || i > n {
		return errors.New("write I/N with I from 1 to N, as in 2/3")
	}
	*s = Shard{i, n}
	return nil
}

func (s Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the value in a flag's help.
func (Shard) Type() string { return "I/N" }

func (s Shard) of(logs []plannedLog) []plannedLog {
	var own []plannedLog
	for i, log := range logs {
		if s.Count == 0 || i%s.Count == s.Index-1 {
			own = append(own, log)
		}
	}
	return own
}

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
	if err := cmp.Or(slurm.Check(c.Options), ctx.Err()); err != nil {
		return nil, err
	}
	if err := p.start(e); err != nil {
		return nil, err
	}
	s := storeIn(e.Dir)
	shards := make([][]plannedLog, min(cmp.Or(c.Tasks, defaultTasks), len(p.logs)))
	for i := range shards {
		shards[i] = s.lacking(Shard{i + 1, len(shards)}.of(p.logs))
	}
	// The tasks run a copy of the program: nodes may not see the original, as
	// under `go run`, and it may be rebuilt while they wait.
	dir, err := filepath.Abs(filepath.Join(string(s), "slurm"))
	if err != nil {
		return nil, err
	}
	program := filepath.Join(dir, p.Run.Build, filepath.Base(os.Args[0]))
	if err := build.CopyTo(program); err != nil {
		return nil, err
	}
	w := worker{Execution: e, total: countJobs(slices.Concat(shards...))}
	err = slurm.Array{
		Command: append([]string{program}, c.Arguments...), Shards: len(shards), Dir: dir, Options: c.Options,
		Missing: func() (missing []int) {
			for i := range shards {
				if shards[i] = s.lacking(shards[i]); len(shards[i]) > 0 {
					missing = append(missing, i+1)
				}
			}
			w.advance(w.total - countJobs(slices.Concat(shards...)) - w.done)
			return missing
		},
		Submitted: func(job string, missing []int) {
			w.note(fmt.Sprintf("submitted %d of %d shards as Slurm job %s", len(missing), len(shards), job))
		},
	}.Run(ctx)
	if err != nil && !errors.Is(err, slurm.ErrUnfinished) {
		return nil, err
	}
	run, saveErr := p.finish(e.Dir)
	return run, cmp.Or(saveErr, err)
}
