package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models/modelfile"
	"github.com/driftbench/driftbench/report/table"
	"github.com/driftbench/driftbench/simulator"
)

type simulateFlags struct {
	log, truth string
	parameters []string
	options    simulator.Options
	noise      float64
	filtered   bool
}

func simulateCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "simulate SCENARIO|SUITE|FILE.yaml|FILE.bpmn -o LOG|FOLDER/",
		Short: "Simulate a scenario, and write its log and truth",
		Long: `Simulate runs a built-in scenario, or one in a YAML file, and prints the changes
in it. LOG ends in .xes, .csv or .parquet, and perhaps .gz; - writes CSV to
standard output. The truth goes beside the log, as NAME.truth.json.

A BPMN file on its own runs with no drift, on its QBP parameters, on those that
--parameters names, or on defaults.

With -o FOLDER/, it writes a data set: every log of a suite, an experiment or a
scenario, for each seed. driftbench run reads the folder as that experiment.`,
		Example: `  driftbench simulate bose -o bose.xes.gz
  driftbench simulate long-term -o twin.csv --seed 7 --twin
  driftbench simulate my-drift.yaml -o weak.csv --magnitude 0.5 --cases 10000
  driftbench simulate order.bpmn --parameters order.json -o order.csv
  driftbench simulate benchmark --seeds 20 -o data/`,
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(scenarios.Names(), cobra.ShellCompDirectiveDefault),
	}
	var f simulateFlags
	flags, printer := cmd.Flags(), newPrinter(cmd)
	flags.StringVarP(&f.log, "out", "o", "", "the log `file` to write, or with a final slash the folder of a data set")
	flags.StringVar(&f.truth, "truth", "", "the truth `file` to write (default NAME.truth.json beside the log)")
	flags.StringArrayVar(&f.parameters, "parameters", nil, "a YAML or Prosimos JSON `file` of parameters for a BPMN file")
	flags.Uint64Var(&f.options.Seed, "seed", 1, "the seed of all random numbers")
	flags.IntVar(&f.options.Cases, "cases", 0, "how many cases to simulate; drifts placed by case move in proportion")
	flags.Float64Var(&f.options.Magnitude, "magnitude", 0, "the strength of every drift, where 1 is as written")
	flags.Float64Var(&f.noise, "noise", 0, "the `share` of events that are missing, extra or swapped")
	flags.BoolVar(&f.options.Twin, "twin", false, "leave the drifts out, and keep the random numbers")
	flags.BoolVar(&f.filtered, "filter", false, "apply the scenario's filter, as run does")
	flags.BoolVar(&f.options.Labelled, "labels", false, "add the kinds of the edits and each case's version to the truth, as a data set has them")
	dataSet := addDataSetFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		isDataSet, err := dataSet.isWanted(cmd, args[0], f.log)
		if err = cmp.Or(f.complete(cmd), err); err != nil {
			return err
		}
		if isDataSet {
			return dataSet.write(cmd, args[0], &f, printer)
		}
		result, err := f.simulate(cmd, args[0])
		if err != nil {
			return err
		}
		for _, warning := range result.Warnings {
			warn(cmd, "%s", warning)
		}
		if f.log == standardStream {
			return nil
		}
		return printer.print(result.Truth, f.changesTable(result))
	}
	return cmd
}

// complete checks the flags, and fills in what follows from them.
func (f *simulateFlags) complete(cmd *cobra.Command) error {
	if f.log == "" {
		return errors.New("name the log to write, such as -o log.csv")
	}
	if f.truth == standardStream {
		return errors.New("--truth takes a file; to print the truth, add --format json")
	}
	for _, name := range []string{"cases", "magnitude"} {
		if flag := cmd.Flag(name); flag.Changed && flag.Value.String() == "0" {
			return fmt.Errorf("--%s is 0; use a number above 0, or --twin for a log with no drift", name)
		}
	}
	if cmd.Flag("noise").Changed {
		f.options.Noise = &f.noise
	}
	f.options.Unfiltered = !f.filtered
	return nil
}

// scenario loads the named scenario, or makes one with no drift of a BPMN file.
func (f *simulateFlags) scenario(name string) (*simulator.Scenario, error) {
	if ext := strings.ToLower(filepath.Ext(name)); ext == ".bpmn" || ext == ".bpmn2" || ext == ".xml" {
		m, err := modelfile.Load(name, f.parameters...)
		return &simulator.Scenario{Model: m, Cases: simulator.DefaultCases}, err
	}
	if len(f.parameters) > 0 {
		return nil, errors.New("--parameters goes with a BPMN file; in a scenario, write parameters under model")
	}
	return scenarios.Load(name)
}

func (f *simulateFlags) simulate(cmd *cobra.Command, name string) (result simulator.Result, err error) {
	if f.log != standardStream {
		if err := logfile.CheckName(f.log); err != nil {
			return result, err
		}
		f.truth = cmp.Or(f.truth, datasets.TruthPath(f.log))
	}
	scenario, err := f.scenario(name)
	if err != nil {
		return result, err
	}
	if err := reserveFlags(cmd, "out", "truth"); err != nil {
		return result, err
	}
	// The truth is written before the log takes its name, so that a failure
	// does not leave a new log beside an old truth.
	write := func(w eventlog.Writer) (err error) {
		if result, err = scenario.Stream(cmd.Context(), f.options, w); err != nil {
			return yamlfile.Pos{File: name}.Wrap(err)
		}
		return f.writeTruth(cmd, result.Truth)
	}
	if f.log == standardStream {
		err = logfile.Encode(cmd.OutOrStdout(), logfile.CSV, write)
	} else {
		err = logfile.Create(f.log, write)
	}
	return result, err
}

func (f *simulateFlags) writeTruth(cmd *cobra.Command, truth drift.Truth) error {
	switch beside := datasets.TruthPath(f.log); {
	case f.truth == "":
		return nil
	case filepath.Clean(f.truth) == filepath.Clean(beside):
		return datasets.WriteTruth(f.log, truth)
	case datasets.HasOtherTruth(f.log, truth):
		warn(cmd, "%s is not the truth of the new %s, though run would take it for that; remove it", beside, f.log)
	}
	return atomicfile.WriteJSON(f.truth, truth)
}

func (f *simulateFlags) changesTable(result simulator.Result) *table.Table {
	t := &table.Table{
		Title:   fmt.Sprintf("%s: %d cases, %d events", f.log, result.Truth.Cases, result.Events),
		Notes:   []string{"The truth is in " + f.truth + "."},
		Columns: table.Columns("Position", "End", "Time", "Shape", "Description"),
	}
	if len(result.Truth.Changes) == 0 {
		t.Title += ", no drift"
	}
	if result.Load > 0 {
		t.Notes = append(t.Notes, fmt.Sprintf("The busiest pool has a mean load of %.0f%%.", 100*result.Load))
	}
	for _, c := range result.Truth.Changes {
		t.Add(table.Int(c.Position), table.Int(c.End), table.Text(c.Time.Format(time.RFC3339)), table.Text(string(c.Shape)), table.Text(c.Description))
	}
	return t
}
