package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/report/table"
)

func init() { commands = append(commands, detectCommand) }

const defaultDetector = "scan"

func detectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "detect LOG",
		Short: "Find the changes in a log, and say what changed",
		Long: `Find the changes in an event log (XES, CSV or Parquet) or in a CSV column of numbers.
A position is the number of cases before the change. Positions count all the log's
cases, also where a filter hides some from the detector.`,
		Example: `  driftbench detect log.xes.gz
  driftbench detect log.csv --detector emd:time=sojourn --report drift.html
  driftbench detect log.csv --format json > detections.json`,
		Args: cobra.ExactArgs(1),
	}
	spec := cmd.Flags().StringP("detector", "d", defaultDetector, "the detector's `spec`: name, or name:key=value,key=value")
	series := cmd.Flags().String("series", "", "write the detector's curves to this CSV `file`")
	completeFlag(cmd, "detector", detectors.Names()...)
	input, out := addLogFlags(cmd), newPrinter(cmd)
	input.allowSeries(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		detector, err := detectors.New(*spec)
		if err != nil {
			return err
		}
		if err := keepInput(args[0], *series); err != nil {
			return err
		}
		log, numbering, err := input.read(cmd, args[0])
		if err != nil {
			return err
		}
		found, curves, err := detectors.Run(cmd.Context(), detector, log)
		if err != nil {
			return fmt.Errorf("%s: %s: %w", args[0], detector.Spec.Name, err)
		}
		found = numbering.OriginalDetections(found)
		renumber(curves, numbering)
		if *series != "" {
			if len(curves) == 0 {
				warn(cmd, "%s has no curves on this log, so %s has no rows", detector.Spec.Name, *series)
			}
			if err := atomicfile.Write(*series, func(w io.Writer) error { return curveTable(curves).Write(w, table.CSV) }); err != nil {
				return err
			}
		}
		return out.print(found, detectionTables(found, out.format)...)
	}
	return cmd
}

// keepInput refuses an output file that is the input.
func keepInput(input string, outputs ...string) error {
	read, _ := os.Stat(input) // reading it reports what is wrong
	for _, output := range outputs {
		if written, err := os.Stat(output); err == nil && os.SameFile(read, written) {
			return fmt.Errorf("%s is the input, and would be overwritten; name another file", output)
		}
	}
	return nil
}

func renumber(curves []detectors.Curve, numbering eventlog.Numbering) {
	for i, curve := range curves {
		curves[i].Positions = make([]int, len(curve.Positions))
		for j, position := range curve.Positions {
			curves[i].Positions[j] = numbering.Original(position)
		}
	}
}
