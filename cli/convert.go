package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/inputs"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert IN OUT",
		Short: "Write an event log as XES, CSV or Parquet",
		Long: `Convert reads a log and writes it in the format that OUT ends in: .xes, .csv or
.parquet, and perhaps .gz. IN may be - for standard input, and OUT may be - for
CSV on standard output. The cases keep the file's order unless you add --order time.
What the copy lacks is listed on standard error.`,
		Example: `  driftbench convert claims.xes.gz claims.parquet
  driftbench convert claims.csv low.csv --cases-with "Low Insurance Check" --order time`,
		Args: cobra.ExactArgs(2),
	}
	flags := addLogFlags(cmd)
	flags.order, flags.tellNotes = string(drift.FileOrder), true
	cmd.Flag("order").DefValue = flags.order
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, out := args[0], args[1]
		if err := checkCopy(cmd.Context(), in, out); err != nil {
			return err
		}
		log, _, err := flags.read(cmd, in)
		if err != nil {
			return err
		}
		if logfile.CutsTimes(out, log) {
			warn(cmd, "%s: XES times are cut to milliseconds; CSV and Parquet keep microseconds", out)
		}
		write := func(w eventlog.Writer) error { return logfile.WriteBatches(cmd.Context(), w, log) }
		if out == standardStream {
			return logfile.Encode(cmd.OutOrStdout(), logfile.CSV, write)
		}
		return logfile.Create(out, write)
	}
	return cmd
}

// checkCopy refuses, before anything is read, an output with no format or one
// that is the input: a copy lacks what driftbench does not read, such as zones.
func checkCopy(ctx context.Context, in, out string) error {
	if out == standardStream {
		return nil
	}
	inputs.Add(in)
	return cmp.Or(inputs.Reserve(ctx, "the copy", out), logfile.CheckName(out))
}
