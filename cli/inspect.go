package cli

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/report/table"
)

func inspectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "inspect LOG",
		Short: "Show what was read from an event log, and what was set aside",
		Long: `Inspect reads a log (- is standard input) as the other commands would: XES, MXML,
CSV, Parquet or .xlsx, plain, gzipped or zipped.

A filter changes the counts of cases, events and variants;
records and activities are counted over the whole file.`,
		Example: `  driftbench inspect claims.xes.gz
  driftbench inspect calls.csv --case-column "Service ID" --activity-column Operation`,
		Args: cobra.ExactArgs(1),
	}
	flags, out := addLogFlags(cmd), newPrinter(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		log, summary, err := flags.readWhole(cmd, args[0])
		if errors.Is(err, logfile.ErrNoActivities) {
			warn(cmd, "%v", err)
		} else if err != nil {
			return err
		}
		if log, _, err = flags.filter.Apply(log); err != nil {
			return err
		}
		found := inspect(log, summary)
		return out.print(found, found.counts(), found.columns())
	}
	return cmd
}

// An inspection is what inspect prints.
type inspection struct {
	drift.Header
	Events   int `json:"events"`
	Variants int `json:"variants"`
	eventlog.Summary
	Resources       int               `json:"resources"`
	From            time.Time         `json:"from,omitzero"`
	To              time.Time         `json:"to,omitzero"`
	CaseAttributes  []attributeColumn `json:"case_attributes"`
	EventAttributes []attributeColumn `json:"event_attributes"`
}

type attributeColumn struct {
	Name string `json:"name"`
	Kind string `json:"kind"`
}

func inspect(log *eventlog.Log, summary eventlog.Summary) inspection {
	_, variants := log.Variants()
	from, to := eventlog.NoTime, eventlog.NoTime
	for c := range log.Len() {
		if began := log.Began(c); began != eventlog.NoTime && (from == eventlog.NoTime || began < from) {
			from = began
		}
		to = max(to, log.Finished(c))
	}
	return inspection{
		Header: drift.Header{Format: drift.Format, Cases: log.Len(), Order: log.Order},
		Events: log.Events(), Variants: len(variants), Summary: summary, Resources: log.Resources.Len(),
		From: from.UTC(), To: to.UTC(),
		CaseAttributes: attributeColumns(log.CaseAttributes), EventAttributes: attributeColumns(log.EventAttributes),
	}
}

func attributeColumns(attributes []eventlog.Attribute) []attributeColumn {
	kinds := [...]string{
		eventlog.Text: "text", eventlog.Number: "number", eventlog.Integer: "integer", eventlog.Boolean: "boolean", eventlog.Date: "date",
	}
	columns := []attributeColumn{}
	for _, a := range attributes {
		columns = append(columns, attributeColumn{a.Name, kinds[a.Kind]})
	}
	return columns
}

func (in inspection) counts() *table.Table {
	t := &table.Table{Columns: table.Columns("Cases", "Records", "Events", "Activities", "Variants", "Resources")}
	t.Add(table.Int(in.Cases), table.Int(in.Records), table.Int(in.Events),
		table.Int(in.Activities), table.Int(in.Variants), table.Int(in.Resources))
	period := "there are no times, so the cases stay in file order"
	if !in.From.IsZero() {
		period = fmt.Sprintf("from %s to %s UTC", in.From.Format(time.DateTime), cmp.Or(in.To, in.From).Format(time.DateTime))
	}
	t.Notes = append(t.Notes, period)
	if in.Paired > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("start records paired with a completion: %d", in.Paired))
	}
	if in.Untimed > 0 && !in.From.IsZero() {
		t.Notes = append(t.Notes, fmt.Sprintf("events with no time, which keep their places: %d", in.Untimed))
	}
	t.Notes = append(append(t.Notes, in.Warnings()...), in.Notes...)
	return t
}

func (in inspection) columns() *table.Table {
	t := &table.Table{Columns: table.Columns("Column", "Read as")}
	c := in.Columns
	for _, role := range [][2]string{
		{c.Case, "case id"}, {c.Activity, "activity"}, {c.Resource, "resource"}, {c.Start, "start time"},
		{c.End, "completion time"}, {c.Lifecycle, "lifecycle"}, {c.Instance, "activity instance"},
	} {
		if role[0] != "" {
			t.Add(table.Text(role[0]), table.Text(role[1]))
		}
	}
	for _, a := range in.CaseAttributes {
		t.Add(table.Text(a.Name), table.Text("case attribute, "+a.Kind))
	}
	for _, a := range in.EventAttributes {
		t.Add(table.Text(a.Name), table.Text("event attribute, "+a.Kind))
	}
	return t
}
