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
	"strings"
	"time"
)

// commandLimit is how long one of Slurm's commands may take.
const commandLimit = 2 * time.Minute

// A job is a submitted array. Its cluster is empty unless the user chose one.
type job struct{ id, cluster string }

// jobLine is what sbatch --parsable prints, among whatever a site adds.
var jobLine = regexp.MustCompile(`(?m)^(\d+)(?:;(\S+))?$`)

// submit is not cut short when ctx ends, as a job whose id is lost cannot be cancelled.
func submit(ctx context.Context, script string, shards []int, options []string) (job, error) {
	output := filepath.Join(strings.ReplaceAll(filepath.Dir(script), "%", "%%"), "%A_%a.out")
	defaults := []string{"--job-name=driftbench", "--output=" + output}
	out, err := call(context.WithoutCancel(ctx), "sbatch",
		slices.Concat(defaults, options, []string{"--parsable", "--array=" + ranges(shards), script}))
	if err != nil {
		return job{}, fmt.Errorf("%w; check the options after --, or ask for fewer --tasks", err)
	}
	parts := jobLine.FindStringSubmatch(out)
	if parts == nil {
		return job{}, fmt.Errorf("sbatch printed no job id, but %q; look for the job with squeue", out)
	}
	return job{parts[1], parts[2]}, nil
}

// ended lists the states that a job does not leave.
var ended = []string{
	"BOOT_FAIL", "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL", "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",
}

// inTurn lists the reasons for which a task waits that pass by themselves, and soon.
var inTurn = []string{"", "None", "Priority", "Resources", "JobArrayTaskLimit", "Prolog", "Cleaning"}

// A status is what squeue says of an array.
type status struct {
	// queued is set if any task is waiting or running, and cancelled if any was cancelled.
	queued, cancelled bool
	// obstacles are the reasons why tasks wait, other than for their turn.
	obstacles []string
}

func (j job) status(ctx context.Context) (s status, err error) {
	out, err := call(ctx, "squeue", j.onCluster("--noheader", "--states=all", "--format=%T %r", "--jobs="+j.id))
	if err != nil && strings.Contains(err.Error(), "Invalid job id") {
		return s, nil // it ended so long ago that the controller has forgotten it
	}
	for line := range strings.Lines(out) {
		switch state, reason, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case state == "" || state == "CLUSTER:":
		case slices.Contains(ended, state):
			s.cancelled = s.cancelled || state == "CANCELLED"
		default:
			if s.queued = true; state != "RUNNING" && state != "COMPLETING" && !slices.Contains(inTurn, reason) {
				s.obstacles = append(s.obstacles, j.explain(reason))
			}
		}
	}
	return s, err
}

// explain adds the remedy to a reason that lasts until someone acts.
func (j job) explain(reason string) string {
	switch {
	case reason == "JobHeldAdmin":
		return "it is held (JobHeldAdmin); ask the cluster's administrator to release it"
	case strings.Contains(strings.ToLower(reason), "held"):
		return fmt.Sprintf("it is held (%s); `scontrol release %s` lets it go", reason, j.id)
	}
	return "squeue gives the reason " + reason
}

func (j job) cancel(ctx context.Context) error {
	if _, err := call(context.WithoutCancel(ctx), "scancel", j.onCluster(j.id)); err != nil {
		return fmt.Errorf("%w; cancel job %s yourself", err, j.id)
	}
	return nil
}

func (j job) onCluster(args ...string) []string {
	if j.cluster == "" {
		return args
	}
	return append([]string{"--clusters=" + j.cluster}, args...)
}

// call returns a command's output. It drops the variables with which users
// filter squeue and scancel, as they could hide the job.
func call(ctx context.Context, name string, args []string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, commandLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return strings.HasPrefix(variable, "SQUEUE_") || strings.HasPrefix(variable, "SCANCEL_") || strings.HasPrefix(variable, "SBATCH_WAIT=")
	})
	out, err := cmd.Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s failed: %s (%w)", name, strings.TrimSpace(string(failed.Stderr)), err)
	}
	return string(out), err
}
