package plugin

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/arrowlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// The formats that only plug-ins get.
const (
	// xesLifecycle is XES with records of starts as well as completions. A detector
	// that is not written for it, as those of pm4py are not, sees each event twice.
	xesLifecycle logfile.Format = "xes-lifecycle"
	arrow        logfile.Format = "arrow"
)

var logFormats = []logfile.Format{logfile.CSV, logfile.XES, xesLifecycle, logfile.Parquet, arrow}

// Files holds one log as plug-ins get it. Each format is written once, when it
// is first asked for. It may be used from several goroutines.
type Files struct {
	log *eventlog.Log

	mu    sync.Mutex
	paths map[logfile.Format]string
}

// NewFiles returns the files of a log, of which none is written yet.
func NewFiles(log *eventlog.Log) *Files {
	return &Files{log: log, paths: map[logfile.Format]string{}}
}

// Remove deletes the files.
func (f *Files) Remove() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for _, path := range f.paths {
		os.RemoveAll(filepath.Dir(path))
	}
	clear(f.paths)
}

// path returns the log's file in a format. Jobs share it, so it is read-only.
func (f *Files) path(ctx context.Context, format logfile.Format) (string, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if path, written := f.paths[format]; written {
		return path, nil
	}
	produce := func(w eventlog.Writer) error { return logfile.WriteBatches(ctx, w, anonymous(f.log)) }
	extension, _, _ := strings.Cut(string(format), "-")
	path, err := temporary("log."+extension, 0o400, func(file *os.File) error {
		switch format {
		case arrow:
			w := arrowlog.NewWriter(file)
			return cmp.Or(produce(w), w.Close())
		case xesLifecycle:
			return logfile.Encode(file, logfile.XES, produce)
		}
		return logfile.Encode(file, format, produce, logfile.CompletionsOnly)
	})
	if err == nil {
		f.paths[format] = path
	}
	return path, err
}

// temporary writes a file in a new temporary folder, and returns its path.
func temporary(name string, mode os.FileMode, write func(*os.File) error) (string, error) {
	dir, err := os.MkdirTemp("", "driftbench-")
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, name)
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, mode)
	if err == nil {
		err = cmp.Or(write(file), file.Close())
	}
	if err != nil {
		os.RemoveAll(dir)
		return "", err
	}
	return path, nil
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
