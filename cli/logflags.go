package cli

import (
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/internal/zone"
)

// standardStream, as a file name, stands for standard input or output.
const standardStream = "-"

// logFlags say how to read and filter a log file.
type logFlags struct {
	options     logfile.Options
	order, zone string
	filter      eventlog.Filter
	// tellNotes makes read list the reader's decisions, and what it left out.
	tellNotes bool
	// summary is that of the log that read has read.
	summary eventlog.Summary
}

func addLogFlags(cmd *cobra.Command) *logFlags {
	f, flags := addReadingFlags(cmd), cmd.Flags()
	flags.StringVar(&f.order, "order", string(drift.TimeOrder), "the `order` in which cases are numbered: time or file")
	flags.StringArrayVar(&f.filter.CasesWith, "cases-with", nil, "keep only cases that have this `activity` (repeatable)")
	flags.StringArrayVar(&f.filter.CasesWithout, "cases-without", nil, "keep only cases that lack this `activity` (repeatable)")
	flags.StringArrayVar(&f.filter.Keep, "keep", nil, "keep only events of this `activity` (repeatable)")
	flags.StringArrayVar(&f.filter.Drop, "drop", nil, "leave out events of this `activity` (repeatable)")
	completeFlag(cmd, "order", string(drift.TimeOrder), string(drift.FileOrder))
	return f
}

// addReadingFlags adds those that say how to understand a file, and not the order or the filter.
func addReadingFlags(cmd *cobra.Command) *logFlags {
	f := &logFlags{}
	flags, columns := cmd.Flags(), &f.options.Columns
	flags.StringVar(&columns.Case, "case-column", "", "`name` or number of the column of case ids")
	flags.StringVar(&columns.Activity, "activity-column", "", "`name` or number of the column of activities")
	flags.StringVar(&columns.Resource, "resource-column", "", "`name` or number of the column of resources, or none")
	flags.StringVar(&columns.Start, "start-column", "", "`name` or number of the column of start times, or none")
	flags.StringVar(&columns.End, "end-column", "", "`name` or number of the column of completion times, or none")
	flags.StringVar(&columns.Lifecycle, "lifecycle-column", "", "`name` or number of the column that says start or complete, or none")
	flags.StringVar(&columns.Instance, "instance-column", "", "`name` or number of the column that ties a start to its completion, or none")
	flags.StringVar(&f.options.Classifier, "classifier", "", "make activities of these `keys` joined by +, or by a classifier that the XES file declares")
	flags.StringVar(&f.options.TimeLayout, "time-layout", "", "day-first, month-first, year-first, unix, unix-ms, or a `layout` such as '%d/%m/%Y %H:%M'")
	flags.StringVar(&f.zone, "zone", "", "`zone` of times that have no offset, if not UTC, such as Europe/Berlin or +02:00")
	flags.StringVar(&f.options.Sheet, "sheet", "", "`name` or number of the workbook's sheet, if several could hold the log")
	flags.StringVar(&f.options.Encoding, "encoding", "", "`name` of the text encoding if it is not UTF-8, such as windows-1252")
	flags.BoolVar(&f.options.NoAttributes, "no-attributes", false, "leave out the attributes of cases and events")
	cmd.MarkFlagsMutuallyExclusive("activity-column", "classifier")
	return f
}

// allowSeries suits the flags to a command that detects: it takes a column of
// numbers in place of a log, and has no use for the identifiers of events.
func (f *logFlags) allowSeries(cmd *cobra.Command) {
	f.options.Series, f.options.NoIdentifiers = true, true
	cmd.Flags().StringVar(&f.options.Columns.Value, "value-column", "", "read the column of this `name` or number as a series of numbers, not as a log")
}

// read returns the filtered log at path, and warns of what was set aside.
func (f *logFlags) read(cmd *cobra.Command, path string) (*eventlog.Log, eventlog.Numbering, error) {
	log, summary, err := f.readWhole(cmd, path)
	if err != nil {
		return nil, eventlog.Numbering{}, err
	}
	f.summary = summary
	for _, line := range summary.Warnings() {
		warn(cmd, "%s: %s", path, line)
	}
	if f.tellNotes {
		for _, line := range summary.Notes {
			fmt.Fprintln(cmd.ErrOrStderr(), "note:", bidi.Isolate(path+": "+line))
		}
	}
	return f.filter.Apply(log)
}

func (f *logFlags) isSet() bool { return f.options != logfile.Options{} || f.zone != "" }

func (f *logFlags) readOptions() (options logfile.Options, err error) {
	options = f.options
	options.Order = drift.Order(strings.ToLower(f.order))
	if f.zone != "" {
		if options.Zone, err = zone.Parse(f.zone); err != nil {
			return options, fmt.Errorf("--zone: %w", err)
		}
	}
	return options, nil
}

// readWhole returns the log at path before any filter.
func (f *logFlags) readWhole(cmd *cobra.Command, path string) (log *eventlog.Log, summary eventlog.Summary, err error) {
	options, err := f.readOptions()
	if err != nil {
		return nil, summary, err
	}
	spareMemory(path)
	if path == standardStream {
		log, summary, err = logfile.ReadFrom(cmd.Context(), cmd.InOrStdin(), "standard input", options)
	} else {
		log, summary, err = logfile.Read(cmd.Context(), path, options)
	}
	if err == nil && summary.Records == 0 {
		warn(cmd, "%s: the cases have no events, so there are no activity names", path)
	}
	return log, summary, err
}

// spareMemory makes the collector run sooner where the log may be large. By
// default it lets as much garbage gather as the log itself takes. A log's
// columns hold no pointers, so collecting is cheap.
func spareMemory(path string) {
	const large = 64 << 20
	if file, err := os.Stat(path); err != nil || !file.Mode().IsRegular() || file.Size() >= large {
		debug.SetGCPercent(12)
	}
}
