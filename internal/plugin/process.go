package plugin

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"
	"unicode"
)

const (
	maxAnswer   = 64 << 20
	maxMessages = 256 << 20 // in one job
	shownBytes  = 1500      // of each stream, in an error

	// pipeGrace is how long a child that outlives the program may hold its output open.
	pipeGrace = 500 * time.Millisecond
)

// A child is a plug-in's process. None of its own children outlives it.
type child struct {
	cmd            *exec.Cmd
	stdout, stderr stream
	// ctx ends when stop is called, which kills the process.
	ctx  context.Context
	stop context.CancelCauseFunc
	// ended is closed when the process has ended, and err then says how.
	ended chan struct{}
	err   error
}

// newChild prepares a command, whose standard output is kept as an answer.
func newChild(ctx context.Context, command []string) *child {
	c := &child{ended: make(chan struct{})}
	c.ctx, c.stop = context.WithCancelCause(ctx)
	c.stdout = stream{keep: maxAnswer, limit: maxAnswer, stop: c.stop}
	c.stderr = stream{keep: shownBytes, limit: maxMessages, stop: c.stop}
	c.cmd = exec.CommandContext(c.ctx, command[0], command[1:]...)
	c.cmd.Stdout, c.cmd.Stderr, c.cmd.WaitDelay = &c.stdout, &c.stderr, pipeGrace
	return c
}

func (c *child) start() error {
	endChildren := ownChildren(c.cmd)
	if err := c.cmd.Start(); err != nil {
		c.stop(nil)
		return err
	}
	go func() {
		defer close(c.ended)
		defer c.stop(nil)
		err := c.cmd.Wait()
		endChildren()
		if c.ctx.Err() != nil {
			c.err = fmt.Errorf("stopped: %w", context.Cause(c.ctx))
		} else if !errors.Is(err, exec.ErrWaitDelay) {
			c.err = err
		}
	}()
	return nil
}

// failure returns err with the end of what the process printed.
func (c *child) failure(err error) error {
	return fmt.Errorf("the plug-in failed: %w%s%s", err, c.stdout.tail("standard output"), c.stderr.tail("standard error"))
}

// A stream keeps at least the last keep bytes, and stops the program past limit.
type stream struct {
	keep, limit int
	stop        context.CancelCauseFunc

	mu      sync.Mutex
	written int
	kept    []byte
}

func (s *stream) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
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

func (s *stream) reset() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.written, s.kept = 0, nil
}

func (s *stream) tail(name string) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return excerpt(name, string(s.kept[max(len(s.kept)-shownBytes-1, 0):]), shownBytes)
}

// excerpt returns the last bytes of a program's text, as a named part of an
// error. It drops control characters, so that a program cannot steer the terminal.
func excerpt(name, whole string, bytes int) string {
	text := strings.TrimSpace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, whole[max(len(whole)-bytes, 0):]))
	if text == "" {
		return ""
	}
	if len(whole) > bytes {
		text = "..." + text
	}
	return "\n  " + name + ":\n    " + strings.ReplaceAll(text, "\n", "\n    ")
}
