package plugin

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/process"
)

const (
	// protocol is the version of the workers' protocol.
	protocol = 1
	// exitGrace is how long a worker may take to exit once its input has ended.
	exitGrace = 2 * time.Second
	// shownErrorBytes of a worker's error are kept, which is room for a deep traceback.
	shownErrorBytes = 8000
)

// A worker is a running program that takes one job at a time.
type worker struct {
	*child
	input   io.WriteCloser
	replies chan []byte
	line    stream // as much of it as has come
	format  logfile.Format
	jobs    int
}

// A request is the line that gives a worker a job.
type request struct {
	Job      int               `json:"job"`
	Log      string            `json:"log"`
	Cases    int               `json:"cases"`
	Settings map[string]string `json:"settings"`
}

// A reply is a worker's greeting, or what it sends beside an answer.
type reply struct {
	Worker    float64        `json:"worker"`
	LogFormat logfile.Format `json:"log_format"`

	Job     float64  `json:"job"`
	Seconds *float64 `json:"seconds"`
	Error   *string  `json:"error"`
}

// startWorker returns once the program has said that it is ready. The worker outlives ctx.
func startWorker(ctx context.Context, command []string) (w *worker, err error) {
	w = &worker{child: newChild(context.WithoutCancel(ctx), command), replies: make(chan []byte, 1)}
	w.line = stream{keep: maxAnswer, limit: maxAnswer, stop: w.stop}
	w.stdout.keep, w.stdout.limit, w.cmd.Stdout = shownBytes, maxMessages, w
	if w.input, err = w.cmd.StdinPipe(); err == nil {
		err = w.start()
	}
	if err != nil {
		return nil, w.failure(err)
	}
	_, greeting, err := w.exchange(ctx, nil)
	w.format = cmp.Or(greeting.LogFormat, logfile.CSV)
	switch {
	case err != nil || greeting.Worker == 0:
		err = fmt.Errorf(`it did not begin with the line {"worker": %d}, flushed: %w`, protocol, cmp.Or(err, errors.New("if it is no worker, define it with --plugin")))
	case greeting.Worker != protocol:
		err = fmt.Errorf("it speaks protocol %g, and this driftbench %d; upgrade the older of the two", greeting.Worker, protocol)
	case !slices.Contains(logFormats, w.format):
		err = fmt.Errorf("it asks for the log_format %.40q; use one of %v", w.format, logFormats)
	default:
		return w, nil
	}
	return nil, w.abandon(err)
}

// detect runs a job, and notes its cost. A worker that breaks the protocol is
// ended, so that no later job can get this one's answer.
func (w *worker) detect(ctx context.Context, job *Job, settings []detectors.Setting, path string, log *eventlog.Log) (detectors.Result, error) {
	w.jobs++
	asked := request{Job: w.jobs, Log: path, Cases: log.Len(), Settings: map[string]string{}}
	for _, s := range settings {
		asked.Settings[s.Key] = s.Value
	}
	w.stdout.reset()
	w.stderr.reset()
	peak, began := process.MeasurePeak(w.cmd.Process.Pid), time.Now()
	line, r, err := w.exchange(ctx, &asked)
	job.Elapsed, job.PeakBytes = time.Since(began), peak()
	if err == nil && r.Job != float64(w.jobs) {
		err = fmt.Errorf(`its answer must have "job": %d; answer each job once, with its number%s`, w.jobs, excerpt("answer", string(line), shownBytes))
	}
	if err != nil {
		return detectors.Result{}, w.abandon(err)
	}
	if r.Error != nil {
		return detectors.Result{}, w.failure(errors.New("it reports an error" + excerpt("error", *r.Error, shownErrorBytes)))
	}
	if r.Seconds != nil && *r.Seconds >= 0 && *r.Seconds < job.Elapsed.Seconds() {
		job.Elapsed = time.Duration(*r.Seconds * float64(time.Second))
	}
	result, err := parseAnswer(line, log)
	if err != nil {
		return result, w.failure(fmt.Errorf("%w%s", err, excerpt("answer", string(line), shownBytes)))
	}
	return result, nil
}

// exchange sends a request, unless it is nil, and waits for the next reply.
func (w *worker) exchange(ctx context.Context, asked *request) (line []byte, r reply, err error) {
	kill := func() { w.stop(context.Cause(ctx)) }
	spare := context.AfterFunc(ctx, kill)
	defer func() {
		if !spare() {
			kill() // before another job can take the worker
		}
	}()
	if asked != nil {
		_ = json.NewEncoder(w.input).Encode(asked) // if the worker has ended, its status says more
	}
	select {
	case line = <-w.replies:
	case <-w.ended:
		if len(w.replies) == 0 {
			return nil, r, cmp.Or(w.err, errors.New("it ended with no answer"))
		}
		line = <-w.replies
	}
	if err := json.Unmarshal(line, &r); err != nil {
		return nil, r, fmt.Errorf("its reply is not a JSON object on one line, with no NaN or Infinity: %w%s", err, excerpt("reply", string(line), shownBytes))
	}
	return line, r, nil
}

// Write takes the program's standard output. A line is a reply from its first
// brace on, if it has one of the protocol's keys. All else is a message.
func (w *worker) Write(printed []byte) (int, error) {
	for part := range bytes.Lines(printed) {
		if _, err := w.line.Write(part); err != nil {
			return 0, err
		}
		if !bytes.HasSuffix(part, []byte("\n")) {
			break
		}
		message := w.line.kept
		w.line.reset()
		if at := bytes.IndexByte(message, '{'); at >= 0 && isReply(message[at:]) {
			select {
			case w.replies <- message[at:]:
			default:
				w.stop(errors.New("it answered a job twice"))
			}
			message = message[:at]
		}
		if _, err := w.stdout.Write(message); err != nil {
			return 0, err
		}
	}
	return len(printed), nil
}

func isReply(text []byte) bool {
	return slices.ContainsFunc([]string{`"job"`, `"worker"`, `"detections"`}, func(key string) bool { return bytes.Contains(text, []byte(key)) })
}

func (w *worker) alive() bool { return w.ctx.Err() == nil }

// abandon kills the worker, and returns err with its last words.
func (w *worker) abandon(err error) error {
	w.stop(err)
	<-w.ended
	_, _ = w.stdout.Write(w.line.kept) // past the limit, err says so already
	return w.failure(err)
}

// close ends the worker's input, and kills it if it stays.
func (w *worker) close() {
	w.input.Close()
	defer time.AfterFunc(exitGrace, func() { w.stop(nil) }).Stop()
	<-w.ended
}
