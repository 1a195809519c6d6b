// Package logfile reads and writes event logs as files: XES, CSV and Parquet,
// plain or gzipped. It also reads MXML, workbooks, zip archives and folders of
// Parquet files. It is where logs enter and leave driftbench.
package logfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/suggest"
)

// Options say how to read a file. The zero value reads one with the usual names
// and unambiguous dates, in time order.
type Options struct {
	Order drift.Order
	// Encoding, such as windows-1252, is needed for text that is not UTF-8 and
	// has no byte-order mark or XML declaration to say so.
	Encoding string
	eventlog.Schema
}

// ErrNoActivities is the error for a file that has records, but no activity name
// in any. The log and the summary are returned with it.
var ErrNoActivities = errors.New("there are no activity names")

// Read reads the log in the file or folder at path. Errors name the file, and the
// line if there is one. A file that is cut off or has no cases is an error.
func Read(ctx context.Context, path string, options Options) (*eventlog.Log, eventlog.Summary, error) {
	file, err := inputs.Open(path)
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || !info.IsDir() {
		return ReadFrom(ctx, file, path, options)
	}
	d := &decoder{Options: options, name: path}
	return d.read(ctx, func() (*eventlog.Log, eventlog.Summary, error) {
		table, err := listParts(os.DirFS(path))
		if err != nil {
			return nil, eventlog.Summary{}, err
		}
		return d.readParts(ctx, table, func(name string) (fs.File, error) { return inputs.Open(filepath.Join(path, name)) })
	})
}

// ReadFrom does what [Read] does for an open file or a stream of that name.
func ReadFrom(ctx context.Context, r io.Reader, name string, options Options) (*eventlog.Log, eventlog.Summary, error) {
	d := &decoder{Options: options, name: name, file: counter{Reader: r}}
	if file, ok := r.(fs.File); ok {
		if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
			d.size = info.Size()
		}
	}
	return d.read(ctx, func() (*eventlog.Log, eventlog.Summary, error) { return d.decode(ctx, &d.file) })
}

// read orders and checks the log that decode gives, and names the file in its errors.
func (d *decoder) read(ctx context.Context, decode func() (*eventlog.Log, eventlog.Summary, error)) (*eventlog.Log, eventlog.Summary, error) {
	order := cmp.Or(d.Order, drift.TimeOrder)
	if order != drift.TimeOrder && order != drift.FileOrder {
		return nil, eventlog.Summary{}, suggest.Unknown("order", string(order), []string{string(drift.TimeOrder), string(drift.FileOrder)})
	}
	name := d.name
	log, summary, err := untilDone(ctx, decode)
	if ctx.Err() == nil { // so decode has returned
		name = d.name
	}
	if placed, ok := errors.AsType[*chunks.Error](err); ok {
		return nil, eventlog.Summary{}, fmt.Errorf("%s:%d: %w", name, placed.Line, placed.Err)
	} else if _, named := errors.AsType[*fs.PathError](err); named {
		return nil, eventlog.Summary{}, err
	} else if err != nil {
		return nil, eventlog.Summary{}, fmt.Errorf("%s: %w", name, err)
	}
	if order == drift.TimeOrder {
		log.SortByTime()
	}
	switch {
	case log.Len() == 0:
		return nil, eventlog.Summary{}, fmt.Errorf("%s: there are no cases in the file; check that it is the right one", name)
	case summary.Records > 0 && summary.Activities == 0 && summary.Columns.Value == "":
		err = fmt.Errorf("%s: %w under %q; name their column or key with --activity-column", name, ErrNoActivities, summary.Columns.Activity)
		if len(summary.Keys) > 0 {
			err = fmt.Errorf("%w; the events have the keys %.40q", err, summary.Keys[:min(len(summary.Keys), 30)])
		}
	}
	return log, summary, err
}

// untilDone returns when ctx ends, even if a read is waiting for input.
func untilDone(ctx context.Context, decode func() (*eventlog.Log, eventlog.Summary, error)) (*eventlog.Log, eventlog.Summary, error) {
	type result struct {
		log     *eventlog.Log
		summary eventlog.Summary
		err     error
	}
	done := make(chan result, 1)
	go func() {
		log, summary, err := decode()
		done <- result{log, summary, err}
	}()
	select {
	case read := <-done:
		return read.log, read.summary, read.err
	case <-ctx.Done():
		return nil, eventlog.Summary{}, ctx.Err()
	}
}
