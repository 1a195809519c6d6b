// Package cli is driftbench's command line: flags and wiring, with the work
// left to the other packages. A program that registers a detector of its own
// and then calls [Main] has the whole command line, with that detector in it.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	_ "github.com/driftbench/driftbench/detectors/all" // the built-in detectors
	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/internal/build"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/slurm"
)

// The exit statuses other than 0.
const (
	exitRegression  = 1
	exitBadInput    = 2
	exitJobFailed   = 3
	exitInterrupted = 130
)

// An exitError ends the program with a status other than exitBadInput.
type exitError struct {
	error
	status int
}

// Main runs the command line of this process, and exits.
func Main() {
	inputs.Dedicate()
	os.Exit(Run(untilSignalled(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// untilSignalled returns a context that ends on an interrupt, or when the terminal is lost.
func untilSignalled() context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	hangups := make(chan os.Signal, 1)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(hangups, syscall.SIGHUP)
	}
	go func() {
		<-hangups
		cancel(slurm.ErrDetached)
	}()
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the process at once
	return ctx
}

// Run runs one command and returns its exit status: 0 when it is done, 1 for a
// regression, 2 for bad usage or input, 3 if a job failed, 130 if ctx ended.
func Run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	ctx, end := inputs.Track(ctx, stdin)
	defer end()
	root := rootCommand()
	root.SetArgs(append([]string{}, args...))
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(context.WithValue(ctx, argsKey{}, args))
	if err == nil {
		return 0
	}
	if ctx.Err() != nil {
		fmt.Fprintln(stderr, "driftbench: interrupted")
		return exitInterrupted
	}
	fmt.Fprintln(stderr, "driftbench:", bidi.Isolate(err.Error()))
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return exitBadInput
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:     "driftbench",
		Short:   "Simulate process drifts, run drift detectors, and score them",
		Version: build.Version(),
		Example: `  driftbench run paper                    # reproduce the EMD paper
  driftbench simulate bose -o bose.csv    # make a log with known drifts
  driftbench detect bose.csv              # find its changes, and say what changed`,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.AddCommand(
		runCommand(), simulateCommand(), detectCommand(), watchCommand(), scoreCommand(), checkCommand(),
		reportCommand(), inspectCommand(), convertCommand(), listCommand(), showCommand(),
	)
	for _, cmd := range root.Commands() {
		check := cmd.Args
		cmd.Args = func(cmd *cobra.Command, args []string) error { return withUsage(cmd, check(cmd, args)) }
	}
	root.SetFlagErrorFunc(withUsage)
	return root
}

// withUsage adds the remedy to an error in a command's arguments or flags.
func withUsage(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%w\nusage: %s (see %s --help)", err, cmd.UseLine(), cmd.CommandPath())
}

type argsKey struct{}

// commandLine returns the command that is running, as it could be typed again.
func commandLine(cmd *cobra.Command) string {
	args, _ := cmd.Context().Value(argsKey{}).([]string)
	return "driftbench " + slurm.Quote(args...)
}

// reserveFlags reserves the files that these flags name as outputs of the command.
func reserveFlags(cmd *cobra.Command, names ...string) error {
	for _, name := range names {
		if path := cmd.Flag(name).Value.String(); path != standardStream {
			if err := inputs.Reserve(cmd.Context(), "--"+name, path); err != nil {
				return err
			}
		}
	}
	return nil
}

// warn writes a line to standard error.
func warn(cmd *cobra.Command, format string, args ...any) {
	fmt.Fprintln(cmd.ErrOrStderr(), "warning:", bidi.Isolate(fmt.Sprintf(format, args...)))
}
