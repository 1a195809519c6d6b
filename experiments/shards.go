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
	if err := slurm.Check(c.Options); err != nil {
		return nil, err
	}
	if err := p.start(e); err != nil {
		return nil, err
	}
	array, err := p.array(c, e)
	if err == nil {
		err = array.Run(ctx)
	}
	if err != nil && !errors.Is(err, slurm.ErrUnfinished) {
		return nil, err
	}
	run, saveErr := p.finish(e.Dir)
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
	}, build.CopyTo(program)
}
