package plugin

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"time"
	"unicode"
)

const (
	maxStdout  = 8 << 20
	maxStderr  = 256 << 20
	shownBytes = 1500 // of each stream, in an error

	// pipeGrace is how long a child that outlives the program may hold its output open.
	pipeGrace = 500 * time.Millisecond
)

// output is what a program printed.
type output struct{ stdout, stderr stream }

// run runs a command with no input, and leaves none of its children running.
func run(ctx context.Context, command []string) (*output, error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	printed := &output{
		stdout: stream{keep: maxStdout, limit: maxStdout, stop: stop},
		stderr: stream{keep: shownBytes, limit: maxStderr, stop: stop},
	}
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = &printed.stdout, &printed.stderr, pipeGrace
	err := runWithChildren(cmd)
	switch {
	case ctx.Err() != nil:
		return printed, fmt.Errorf("stopped: %w", context.Cause(ctx))
	case errors.Is(err, exec.ErrWaitDelay):
		return printed, nil
	}
	return printed, err
}

// String returns the end of both streams, as the last lines of an error.
func (o *output) String() string {
	return o.stdout.tail("standard output") + o.stderr.tail("standard error")
}

// A stream keeps at least the last keep bytes, and stops the program past limit.
type stream struct {
	keep, limit, written int
	stop                 context.CancelCauseFunc
	kept                 []byte
}

func (s *stream) Write(p []byte) (int, error) {
	if s.written += len(p); s.written > s.limit {
		err := fmt.Errorf("it printed more than the limit of %d MB", s.limit>>20)
		s.stop(err)
		return 0, err
	}
	if s.kept = append(s.kept, p...); len(s.kept) > 2*s.keep {
		s.kept = append(s.kept[:0], s.kept[len(s.kept)-s.keep:]...)
	}
	return len(p), nil
}

// tail drops control characters, so that a program cannot steer the terminal.
func (s *stream) tail(name string) string {
	text := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, string(s.kept[max(len(s.kept)-shownBytes, 0):])))
	if text == "" {
		return ""
	}
	if s.written > shownBytes {
		text = "..." + text
	}
	return "\n  " + name + ":\n    " + strings.ReplaceAll(text, "\n", "\n    ")
}
