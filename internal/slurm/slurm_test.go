//go:build unix

package slurm

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// standIns puts scripts on the PATH in place of Slurm's commands, and returns a
// function that lists their calls.
func standIns(t *testing.T, sbatch, squeue string) (calls func(command string) []string) {
	dir := t.TempDir()
	for name, body := range map[string]string{"sbatch": sbatch, "squeue": squeue, "scancel": ""} {
		script := "#!/bin/sh\necho \"$*\" >>\"$0.calls\"\n" + body + "\n"
		if err := os.WriteFile(filepath.Join(dir, name), []byte(script), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("PATH", dir)
	return func(command string) []string {
		data, _ := os.ReadFile(filepath.Join(dir, command+".calls"))
		return slices.Collect(strings.Lines(string(data)))
	}
}

func array(t *testing.T, missing ...int) Array {
	return Array{Command: []string{"true"}, Shards: 7, Dir: t.TempDir(), Missing: func() []int { return missing }, Submitted: func(string, []int) {}, Waiting: func(string, string) {}}
}

func TestResubmitsMissingShardsABoundedNumberOfTimes(t *testing.T) {
	calls := standIns(t, "echo 'Welcome to the cluster'; echo 42", "echo 'error: Invalid job id specified' >&2; exit 1")
	a := array(t, 1, 2, 3, 5)
	a.Options = []string{"--partition", "short"}
	if err := os.WriteFile(filepath.Join(a.Dir, "42_1.out"), []byte("out of memory\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := a.Run(t.Context()); !errors.Is(err, ErrUnfinished) || !strings.Contains(err.Error(), "out of memory") {
		t.Errorf("got %v", err)
	}
	if got := calls("sbatch"); len(got) != attempts || !strings.Contains(got[0], "--partition short --parsable --array=1-3,5 ") {
		t.Errorf("sbatch was called with %q", got)
	}
}

func TestWaitsWhileATaskIsQueuedOrSlurmIsSilent(t *testing.T) {
	t.Setenv("SQUEUE_PARTITION", "another")
	for _, squeue := range []string{`echo FAILED; [ -n "$SQUEUE_PARTITION" ] || echo SUSPENDED`, "echo 'Socket timed out' >&2; exit 1"} {
		calls := standIns(t, "echo 42", squeue)
		a := array(t)
		a.Missing = func() []int { return []int{1}[min(len(calls("squeue"))/2, 1):] }
		synctest.Test(t, func(t *testing.T) {
			if err := a.Run(t.Context()); err != nil || len(calls("sbatch")) != 1 {
				t.Errorf("%s: %v after %q", squeue, err, calls("sbatch"))
			}
		})
	}
}

func TestACancelledArrayStaysCancelled(t *testing.T) {
	calls := standIns(t, "echo 42", "echo COMPLETED None; echo CANCELLED JobHeldUser")
	if err := array(t, 2).Run(t.Context()); !errors.Is(err, ErrUnfinished) || len(calls("sbatch")) != 1 {
		t.Errorf("got %v after %q", err, calls("sbatch"))
	}
}

func TestAHeldJobIsToldOfOnceAndAskedAboutSeldom(t *testing.T) {
	calls := standIns(t, "echo 42", "echo PENDING Priority; echo PENDING JobHeldUser")
	a := array(t, 1)
	var told []string
	a.Waiting = func(_, reason string) { told = append(told, reason) }
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute) // of the test's own clock
		defer cancel()
		_ = a.Run(ctx)
	})
	// At 0, 5, 15, 35 and 75 seconds, and then each minute.
	if len(calls("squeue")) != 8 || len(told) != 1 || !strings.Contains(told[0], "scontrol release 42") {
		t.Errorf("%d calls told %q", len(calls("squeue")), told)
	}
}

func TestALostTerminalLeavesTheArray(t *testing.T) {
	calls := standIns(t, "echo 42", "echo RUNNING")
	ctx, end := context.WithCancelCause(t.Context())
	a := array(t, 1)
	a.Submitted = func(string, []int) { end(ErrDetached) }
	if err := a.Run(ctx); !errors.Is(err, context.Canceled) || calls("scancel") != nil {
		t.Errorf("got %v, and scancel %q", err, calls("scancel"))
	}
}

func TestCancelsOnInterrupt(t *testing.T) {
	calls := standIns(t, "echo '42;big'", "echo RUNNING")
	ctx, interrupt := context.WithCancel(t.Context())
	a := array(t, 1)
	a.Submitted = func(string, []int) { interrupt() }
	if err := a.Run(ctx); !errors.Is(err, context.Canceled) || !slices.Equal(calls("scancel"), []string{"--clusters=big 42\n"}) {
		t.Errorf("got %v, and scancel %q", err, calls("scancel"))
	}
}

func TestRefusals(t *testing.T) {
	standIns(t, "echo 'invalid partition' >&2; exit 1", "")
	if err := array(t, 1).Run(t.Context()); err == nil || !strings.Contains(err.Error(), "invalid partition") {
		t.Errorf("got %v", err)
	}
	for option, refused := range map[string]bool{"--array=1-9": true, "-a1": true, "--wait": true, "--wait-all-nodes=1": false, "-A": false} {
		if err := Check([]string{option}); (err != nil) != refused {
			t.Errorf("%s: got %v", option, err)
		}
	}
	t.Setenv("PATH", "")
	if err := Check(nil); err == nil {
		t.Error("there is no sbatch, and no error")
	}
}

func TestQuoteSurvivesAShell(t *testing.T) {
	words := []string{"", "plain", "two words", "it's", `"$HOME"`, "`echo x`", "a;b", "*", "~", "line\nbreak", "last\n", `back\slash`, "--a=b", "#", "é"}
	out, err := exec.Command("sh", "-c", `printf '%s\0' `+Quote(words...)).Output()
	if got := strings.Split(strings.TrimSuffix(string(out), "\x00"), "\x00"); err != nil || !slices.Equal(got, words) {
		t.Errorf("got %q, %v", got, err)
	}
}
