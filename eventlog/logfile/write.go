package logfile

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/pgzip"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/csvlog"
	"github.com/driftbench/driftbench/eventlog/internal/parquetlog"
	"github.com/driftbench/driftbench/eventlog/internal/xes"
	"github.com/driftbench/driftbench/internal/atomicfile"
)

// A Format is a file format for logs, named as its files end.
type Format string

// The formats.
const (
	XES     Format = "xes"
	CSV     Format = "csv"
	Parquet Format = "parquet"
)

// formatOf returns the format that a file's name gives it, or "".
func formatOf(path string) (format Format, gzipped bool) {
	name, gzipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	switch format = Format(strings.TrimPrefix(filepath.Ext(name), ".")); format {
	case XES, CSV, Parquet:
		return format, gzipped
	}
	return "", gzipped
}

// CheckName returns an error unless path ends as the name of a log file does.
func CheckName(path string) error {
	if format, _ := formatOf(path); format == "" {
		return fmt.Errorf("%s: the name gives no log format; end it in .xes, .csv or .parquet, and perhaps .gz", path)
	}
	return nil
}

// A WriteOption changes how a log is written.
type WriteOption uint8

// CompletionsOnly makes each event one XES record, with its start under the key
// start_timestamp. The other formats have one row for an event in any case.
const CompletionsOnly WriteOption = iota + 1

// Write writes a log to path, in the format that the name gives.
func Write(path string, log *eventlog.Log) error {
	return Create(path, func(w eventlog.Writer) error { return w.Write(log) })
}

// Create writes the batches that produce gives it to path, in the format that
// the name gives. If anything fails, what was at path stays as it was.
func Create(path string, produce func(eventlog.Writer) error, options ...WriteOption) error {
	if err := CheckName(path); err != nil {
		return err
	}
	format, gzipped := formatOf(path)
	return atomicfile.Write(path, func(file io.Writer) error {
		if !gzipped {
			return Encode(file, format, produce, options...)
		}
		// The default level takes twice as long, for a file that is an eighth smaller.
		packed, _ := pgzip.NewWriterLevel(file, pgzip.BestSpeed) // only a wrong level fails
		return cmp.Or(Encode(packed, format, produce, options...), packed.Close())
	})
}

// Encode does what [Create] does for a stream.
func Encode(out io.Writer, format Format, produce func(eventlog.Writer) error, options ...WriteOption) error {
	var w interface {
		eventlog.Writer
		io.Closer
	}
	switch format {
	case XES:
		records := xes.NewWriter(out)
		w, records.CompletionsOnly = records, slices.Contains(options, CompletionsOnly)
	case CSV:
		w = csvlog.NewWriter(out)
	case Parquet:
		w = parquetlog.NewWriter(out)
	default:
		return fmt.Errorf("unknown log format %q; use xes, csv or parquet", format)
	}
	if err := produce(w); err != nil {
		return err
	}
	return w.Close()
}

// WriteBatches gives w a copy of log piece by piece, and stops when ctx ends.
func WriteBatches(ctx context.Context, w eventlog.Writer, log *eventlog.Log) error {
	const cases = 1 << 14
	if log.Len() <= cases {
		return cmp.Or(w.Write(log), ctx.Err())
	}
	for from := 0; from < log.Len(); from += cases {
		if err := cmp.Or(w.Write(log.Slice(from, min(from+cases, log.Len()))), ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

// CutsTimes reports whether writing log to path would lose fractions of a
// millisecond, as XES does.
func CutsTimes(path string, log *eventlog.Log) bool {
	fine := func(t eventlog.Time) bool { return t != eventlog.NoTime && t%1000 != 0 }
	hasFine := func(a eventlog.Attribute) bool {
		return a.Kind == eventlog.Date && slices.ContainsFunc(a.Values, func(t float64) bool { return !math.IsNaN(t) && fine(eventlog.Time(t)) })
	}
	format, _ := formatOf(path)
	return format == XES && (slices.ContainsFunc(log.Start, fine) || slices.ContainsFunc(log.Complete, fine) ||
		slices.ContainsFunc(log.CaseAttributes, hasFine) || slices.ContainsFunc(log.EventAttributes, hasFine))
}
