// Package process builds, runs and measures programs.
package process

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"time"
)

// Usage is what a finished process cost, and what it printed.
type Usage struct {
	Wall, CPU time.Duration
	// PeakBytes is its largest resident memory, or 0 where the system does not
	// say. Linux counts from the size of the parent, which must so stay small.
	PeakBytes int64
	Output    []byte
}

// Run runs a command with some more NAME=VALUE in its environment. If it fails,
// the error holds what it wrote to standard error.
func Run(ctx context.Context, env []string, command ...string) (Usage, error) {
	var output, messages bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), env...), &output, &messages
	began := time.Now()
	if err := cmd.Run(); err != nil {
		return Usage{}, fmt.Errorf("%s: %w\n%s", strings.Join(command, " "), err, &messages)
	}
	state := cmd.ProcessState
	return Usage{time.Since(began), state.UserTime() + state.SystemTime(), peakBytes(state), output.Bytes()}, nil
}

// Build compiles the checkout's driftbench into dir, and returns its path.
func Build(ctx context.Context, dir string) (string, error) {
	path := filepath.Join(dir, "driftbench")
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	_, err := Run(ctx, nil, "go", "build", "-o", path, "github.com/driftbench/driftbench/cmd/driftbench")
	return path, err
}
