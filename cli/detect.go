package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/plugin"
	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/report/table"
)

func detectCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "detect LOG",
		Short: "Find the changes in a log, and say what changed",
		Long: `Find the changes in an event log (XES, CSV or Parquet) or in a CSV column of numbers.
A position is the number of cases before the change. Positions count all the log's
cases, also where a filter hides some from the detector.`,
		Example: `  driftbench detect log.xes.gz
  driftbench detect log.csv --detector emd:time=sojourn --report drift.html
  driftbench detect log.xes.gz --split versions/
  driftbench detect log.csv --format json > detections.json`,
		Args: cobra.ExactArgs(1),
	}
	f := detectFlags{input: addLogFlags(cmd), plugins: addPluginFlag(cmd), out: newPrinter(cmd)}
	f.input.allowSeries(cmd)
	cmd.Flags().StringVarP(&f.spec, "detector", "d", "scan", "the detector's `spec`: name, or name:key=value,key=value")
	cmd.Flags().StringVar(&f.series, "series", "", "write the detector's curves to this CSV `file`")
	cmd.Flags().StringVar(&f.page, "report", "", "write a page that shows what changed to this HTML `file`")
	cmd.Flags().StringVar(&f.split, "split", "", "write one log for each version of the process to this `folder`")
	completeFlag(cmd, "detector", detectors.Names()...)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return f.detect(cmd, args[0]) }
	return cmd
}

type detectFlags struct {
	spec, series, page, split string
	input                     *logFlags
	plugins                   *pluginFlag
	out                       *printer
}

func (f detectFlags) detect(cmd *cobra.Command, path string) error {
	detector, err := f.detector(cmd)
	if err != nil {
		return err
	}
	inputs.Add(path)
	if err := reserveFlags(cmd, "series", "report"); err != nil {
		return err
	}
	var split *splitter
	if f.split != "" {
		if split, err = newSplitter(f.split, path); err != nil {
			return err
		}
		f.input.options.NoIdentifiers, f.input.tellNotes = false, true // as for any copy
	}
	log, numbering, err := f.input.read(cmd, path)
	if err != nil {
		return err
	} else if split != nil && f.input.summary.Columns.Value != "" {
		return fmt.Errorf("%s is a series of numbers, and --split writes event logs; leave it out", path)
	}
	found, curves, err := detectors.Run(cmd.Context(), detector, log)
	if err != nil {
		err = fmt.Errorf("%s: %s: %w", path, detector.Spec.Name, err)
		if _, isPlugin := plugin.Version(detector); isPlugin {
			return exitError{err, exitJobFailed}
		}
		return err
	}
	if split != nil {
		if err := split.write(cmd, log, found); err != nil {
			return err
		}
	}
	found = numbering.OriginalDetections(found)
	renumber(curves, numbering)
	if f.series != "" {
		if len(curves) == 0 {
			warn(cmd, "%s has no curves on this log, so %s has no rows", detector.Spec.Name, f.series)
		}
		if err := atomicfile.Write(f.series, func(w io.Writer) error { return curveTable(curves).Write(w, table.CSV) }); err != nil {
			return err
		}
	}
	if f.page != "" {
		page := report.Detection{
			Name: filepath.Base(path), Summary: f.input.summary, Log: log, Filter: f.input.filter, Numbering: &numbering,
			Found: found, Curves: curves, Command: commandLine(cmd),
		}
		if err := page.Write(f.page); err != nil {
			return err
		}
	}
	t := detectionTable(found, f.out.format)
	if log.Len() < found.Cases {
		t.Title = fmt.Sprintf("%s on %d of %d cases in %s order", found.Detector, log.Len(), found.Cases, found.Order)
	}
	if f.out.format == table.CSV && len(t.Notes) > 0 { // which has no place for them
		if err := (&table.Table{Notes: t.Notes}).Write(cmd.ErrOrStderr(), table.Plain); err != nil {
			return err
		}
	}
	return f.out.print(found, t)
}

// detector returns the detector that the flags name. A lone plug-in needs no --detector.
func (f detectFlags) detector(cmd *cobra.Command) (*detectors.Instance, error) {
	resolver, err := f.plugins.resolver()
	if err != nil {
		return nil, err
	}
	if names := resolver.Names(); len(names) == 1 && !cmd.Flags().Changed("detector") {
		return resolver.New(names[0])
	}
	return resolver.New(f.spec)
}

func renumber(curves []detectors.Curve, numbering eventlog.Numbering) {
	original := func(filtered []int) (positions []int) {
		for _, position := range filtered {
			positions = append(positions, numbering.Original(position))
		}
		return positions
	}
	for i, curve := range curves {
		curves[i].Positions, curves[i].Explains = original(curve.Positions), original(curve.Explains)
	}
}
