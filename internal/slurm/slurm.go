// Package slurm runs the shards of an experiment as a Slurm job array.
//
// It needs only sbatch, squeue and scancel. Whether a shard is done is read from
// its results, never from Slurm's accounting, which a cluster need not have.
// squeue is asked at the start, after 5 seconds, and then half as often each time,
// down to once a minute.
package slurm

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/driftbench/driftbench/internal/atomicfile"
)

// MaxShards is the most shards of an array. They count from 1, and Slurm's
// default MaxArraySize of 1,001 allows the indices 0 to 1,000.
const MaxShards = 1000

// attempts is how often a shard is submitted before it is given up.
const attempts = 3

// The results are looked for often. The controller is asked seldom, since the
// manual of squeue warns that calls in a loop can slow it for everyone: once at
// the start, and then after pauses that double.
const (
	firstLook, longestLook = 50 * time.Millisecond, 15 * time.Second
	firstAsk, longestAsk   = 5 * time.Second, time.Minute
	// maxSilences is how many failures to answer in a row are borne.
	maxSilences = 12
)

// ErrUnfinished means that some shard was not done after its last attempt, or was cancelled.
var ErrUnfinished = errors.New("the Slurm run is unfinished")

// ErrDetached leaves the array running, if it is the cause of a context's end.
var ErrDetached = errors.New("the terminal was lost")

// An Array is work in shards.
type Array struct {
	// Command, followed by `--shard I/N`, runs one shard in the current folder.
	Command []string
	Shards  int
	// Dir, an absolute path, receives the batch script and the output of the tasks.
	Dir string
	// Options go to sbatch as they are.
	Options []string
	// Missing returns the shards that are not done, ascending and counted from 1.
	Missing func() []int
	// Submitted is told of each job array.
	Submitted func(job string, shards []int)
	// Waiting is told, once, of each reason why tasks wait other than for their turn.
	Waiting func(job, reason string)
}

// reserved matches the sbatch options that would replace the array or block on it.
var reserved = regexp.MustCompile(`^(-a|-W$|--(array|wrap|wait|test-only)(=|$))`)

// Check reports what would keep an array with these sbatch options from running.
func Check(options []string) error {
	if i := slices.IndexFunc(options, reserved.MatchString); i >= 0 {
		return fmt.Errorf("driftbench makes the array and waits for it; leave out the sbatch option %s", options[i])
	}
	for _, command := range []string{"sbatch", "squeue", "scancel"} {
		if _, err := exec.LookPath(command); err != nil {
			return fmt.Errorf("%s is not on the PATH; use --slurm on a login node of the cluster", command)
		}
	}
	return nil
}

// Run submits the missing shards and waits for them, up to three times, but
// not again once someone has cancelled a task. If ctx ends, or Slurm stops
// answering, it cancels the array.
func (a Array) Run(ctx context.Context) error {
	script := filepath.Join(a.Dir, "task.sh")
	if err := a.writeScript(script); err != nil {
		return err
	}
	var last job
	var ending status
	for attempt := 0; ctx.Err() == nil; attempt++ {
		missing := a.Missing()
		if len(missing) == 0 {
			return nil
		}
		if ending.cancelled {
			return fmt.Errorf("%w: job %s was cancelled, and shards %s of %d lack results; run the command again to resume",
				ErrUnfinished, last.id, ranges(missing), a.Shards)
		}
		if attempt == attempts {
			output := filepath.Join(a.Dir, fmt.Sprintf("%s_%d.out", last.id, missing[0]))
			return fmt.Errorf("%w: after %d attempts, shards %s of %d lack results; run the command again to resume%s",
				ErrUnfinished, attempts, ranges(missing), a.Shards, quoteOutput(output))
		}
		var err error
		if last, err = submit(ctx, script, missing, a.Options); err != nil {
			return err
		}
		a.Submitted(last.id, missing)
		if ending, err = a.wait(ctx, last); errors.Is(context.Cause(ctx), ErrDetached) {
			return ctx.Err()
		} else if err != nil {
			return errors.Join(err, last.cancel(ctx))
		}
	}
	return ctx.Err()
}

func (a Array) writeScript(path string) error {
	here, err := os.Getwd()
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, fmt.Appendf(nil, `#!/bin/sh
cd %s || exit
export GOMAXPROCS="${SLURM_CPUS_ON_NODE:-1}"
exec %s --shard "$SLURM_ARRAY_TASK_ID/%d"
`, Quote(here), Quote(a.Command...), a.Shards))
}

// wait returns once every result is in, or the job has left the queue.
func (a Array) wait(ctx context.Context, j job) (status, error) {
	lookPause, askPause := firstLook, firstAsk
	look, ask := time.After(lookPause), time.After(0)
	silences, told := 0, map[string]bool{}
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-look:
			if len(a.Missing()) == 0 {
				return status{}, nil
			}
			lookPause = min(lookPause+lookPause/4, longestLook)
			look = time.After(lookPause)
		case <-ask:
			s, err := j.status(ctx)
			switch {
			case err == nil && !s.queued:
				return s, nil
			case err == nil:
				silences = 0
			case silences == maxSilences:
				return s, fmt.Errorf("%w; run the command again to resume", err)
			default:
				silences++
			}
			for _, reason := range s.obstacles {
				if !told[reason] {
					told[reason] = true
					a.Waiting(j.id, reason)
				}
			}
			ask, askPause = time.After(askPause), min(2*askPause, longestAsk)
		}
	}
	return status{}, ctx.Err()
}

// quoteOutput returns the end of a task's output, for an error message.
func quoteOutput(path string) string {
	data, err := os.ReadFile(path)
	if err != nil {
		return ". The task left no output: check that the nodes can reach " + filepath.Dir(path)
	}
	if len(data) == 0 {
		return ". The task printed nothing, as when it is killed for want of memory"
	}
	const most = 1000
	return fmt.Sprintf(". %s ends with %q", path, strings.TrimSpace(string(data[max(0, len(data)-most):])))
}

// ranges writes ascending numbers as sbatch reads them: 1-3,7.
func ranges(numbers []int) string {
	var parts []string
	for i := 0; i < len(numbers); i++ {
		part, first := strconv.Itoa(numbers[i]), i
		for i+1 < len(numbers) && numbers[i+1] == numbers[i]+1 {
			i++
		}
		if i > first {
			part += "-" + strconv.Itoa(numbers[i])
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ",")
}

var plainWord = regexp.MustCompile(`^[\w./:,+@%-][\w./:,+@%=-]*$`)

// Quote returns the line that a POSIX shell splits into exactly these words.
func Quote(words ...string) string {
	quoted := slices.Clone(words)
	for i, word := range words {
		if !plainWord.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}
