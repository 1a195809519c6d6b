package plugin

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// xesLifecycle is XES with records of starts as well as completions. A detector
// that is not written for it, as those of pm4py are not, sees each event twice.
const xesLifecycle logfile.Format = "xes-lifecycle"

// A program is a detector that runs as a process of its own.
type program struct {
	command, arguments []string
	named              []string // the files and folders in those
	format             logfile.Format
	timing             detectors.Timing
	version            string
}

// Timing returns what the spec claims for the program.
func (p *program) Timing() detectors.Timing { return p.timing }

// Detect runs the program once. An error shows the end of what it printed.
func (p *program) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	dir, err := os.MkdirTemp("", "driftbench-")
	if err != nil {
		return detectors.Result{}, err
	}
	defer os.RemoveAll(dir)
	format, options := p.format, []logfile.WriteOption{logfile.CompletionsOnly}
	if format == xesLifecycle {
		format, options = logfile.XES, nil
	}
	path := filepath.Join(dir, "log."+string(format))
	err = logfile.Create(path, func(w eventlog.Writer) error { return logfile.WriteBatches(ctx, w, anonymous(log)) }, options...)
	if err != nil {
		return detectors.Result{}, err
	}
	printed, err := run(ctx, slices.Concat(p.command, []string{path}, p.arguments))
	var found []drift.Detection
	if err == nil {
		found, err = parseAnswer(printed.stdout.kept, log.Len())
	}
	if err != nil {
		return detectors.Result{}, fmt.Errorf("the plug-in failed: %w%s", err, printed)
	}
	return detectors.Result{Detections: found}, nil
}

// anonymous returns the log with its cases numbered from 0, and padded so that
// they sort as text too, as pm4py sorts them. Original ids can give the truth
// away, as where they start again at every change, so attributes that repeat
// them go too.
func anonymous(log *eventlog.Log) *eventlog.Log {
	renamed := *log
	renamed.IDs = make([]string, log.Len())
	width := len(strconv.Itoa(log.Len() - 1))
	for c := range renamed.IDs {
		renamed.IDs[c] = fmt.Sprintf("%0*d", width, c)
	}
	renamed.CaseAttributes = slices.DeleteFunc(slices.Clone(log.CaseAttributes), func(a eventlog.Attribute) bool {
		return repeatsIDs(a, log.IDs, func(c int) (int, int) { return c, c + 1 })
	})
	renamed.EventAttributes = slices.DeleteFunc(slices.Clone(log.EventAttributes), func(a eventlog.Attribute) bool {
		return repeatsIDs(a, log.IDs, log.Span)
	})
	return &renamed
}

// repeatsIDs reports whether a has values, and each is the id of its case.
func repeatsIDs(a eventlog.Attribute, ids []string, rowsOf func(c int) (from, to int)) (repeats bool) {
	for c, id := range ids {
		from, to := rowsOf(c)
		for _, value := range a.Values[from:to] {
			switch {
			case math.IsNaN(value):
				continue
			case a.Kind == eventlog.Text:
				repeats = a.Labels.Name(int32(value)) == id
			default:
				repeats = strconv.FormatFloat(value, 'f', -1, 64) == id
			}
			if !repeats {
				return false
			}
		}
	}
	return repeats
}

// parseAnswer reads a detections document, which may leave out the header keys
// that driftbench knows already.
func parseAnswer(output []byte, cases int) ([]drift.Detection, error) {
	var keys map[string]json.RawMessage
	if err := json.Unmarshal(bytes.TrimPrefix(output, []byte("\uFEFF")), &keys); err != nil || keys == nil {
		return nil, errors.New(`its output is not a JSON object; print only {"detections": [{"position": 1200}]}, with no NaN or Infinity, and messages to standard error`)
	}
	for key, value := range map[string]string{"format": strconv.Itoa(drift.Format), "cases": strconv.Itoa(cases), "order": `"file"`} {
		if keys[key] == nil {
			keys[key] = json.RawMessage(value)
		}
	}
	document, err := json.Marshal(keys)
	if err != nil {
		return nil, err
	}
	found, err := drift.ParseDetections("output", document)
	if err == nil && found.Cases != cases {
		err = fmt.Errorf("it counts %d cases, but was given %d; count one for each case id", found.Cases, cases)
	}
	return found.Detections, err
}
