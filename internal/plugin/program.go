package plugin

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/process"
)

// A program is a detector that runs as a process of its own.
type program struct {
	name     string
	command  []string
	isWorker bool
	settings []detectors.Setting
	named    []string       // the files and folders in the command and the settings
	format   logfile.Format // empty unless the spec chooses one
	timing   detectors.Timing
	version  string
}

// Timing returns what the spec claims for the program.
func (p *program) Timing() detectors.Timing { return p.timing }

// Detect runs one job. An error shows the end of what the program printed.
func (p *program) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	var host Host
	defer host.Close()
	files := NewFiles(log)
	defer files.Remove()
	job, err := host.prepare(ctx, p, files)
	if err != nil {
		return detectors.Result{}, err
	}
	return job.Detect(ctx, log)
}

func (p *program) arguments() (words []string) {
	for _, s := range p.settings {
		words = append(words, s.Key+"="+s.Value)
	}
	return words
}

// once prepares a job for which the program is started. It gets a copy of the
// log, so that it may do as it likes in that folder.
func (p *program) once(ctx context.Context, files *Files) (*Job, error) {
	shared, err := files.path(ctx, cmp.Or(p.format, logfile.CSV))
	if err != nil {
		return nil, err
	}
	path, err := temporary(filepath.Base(shared), 0o600, func(file *os.File) error { return copyFile(file, shared) })
	if err != nil {
		return nil, err
	}
	job := &Job{}
	job.Detector = detectors.Func(func(ctx context.Context, log *eventlog.Log) (result detectors.Result, err error) {
		defer os.RemoveAll(filepath.Dir(path))
		c, began := newChild(ctx, slices.Concat(p.command, []string{path}, p.arguments())), time.Now()
		if err := c.start(); err != nil {
			return result, c.failure(err)
		}
		peak := process.WatchPeak(c.cmd.Process.Pid)
		<-c.ended
		job.Elapsed, job.PeakBytes = time.Since(began), peak(c.cmd.ProcessState)
		if err = c.err; err == nil {
			result, err = parseAnswer(c.stdout.kept, log)
		}
		if err != nil {
			return result, c.failure(err)
		}
		return result, nil
	})
	return job, nil
}
