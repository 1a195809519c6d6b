package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report/table"
)

// dataSetFlags are the flags of `simulate` that only a folder of logs has.
type dataSetFlags struct {
	experiments.DataSet
	reading *logFlags
}

func addDataSetFlags(cmd *cobra.Command) *dataSetFlags {
	f, flags := &dataSetFlags{}, cmd.Flags()
	flags.IntVar(&f.Seeds, "seeds", 0, "for a data set, how many seeds to simulate, from --seed on")
	flags.StringVar(&f.Ending, "log-format", "csv.gz", "for a data set, the `ending` of its logs")
	flags.StringArrayVar(&f.Only, "only", nil, "for a data set, keep the scenarios whose name matches this `pattern` (repeatable)")
	flags.StringVar(&f.Data, "data", "", "for a data set of the suite planted, its `log` or folder of logs")
	f.reading = addReadingFlags(cmd)
	return f
}

// isWanted reports whether simulate is to write a data set to out, and refuses the flags that do not fit.
func (f *dataSetFlags) isWanted(cmd *cobra.Command, name, out string) (bool, error) {
	info, err := os.Stat(out)
	wanted := err == nil && info.IsDir() || out != "" && os.IsPathSeparator(out[len(out)-1])
	changed := func(name string) bool { return cmd.Flag(name).Changed }
	switch {
	case f.reading.isSet() && f.Data == "":
		return false, errors.New("the flags that read a log go with --data; in a scenario, write them under log")
	case wanted && slices.ContainsFunc([]string{"truth", "parameters"}, changed):
		return false, errors.New("--truth and --parameters are for one log; leave them out, or name a file after -o")
	case wanted && changed("seeds") && f.Seeds < 1, wanted && changed("seed") && cmd.Flag("seed").Value.String() == "0":
		return false, errors.New("a data set counts its seeds from 1; give --seeds and --seed a value above 0")
	case !wanted && (slices.ContainsFunc([]string{"seeds", "log-format", "only", "data"}, changed) || isSuiteOnly(name)):
		return false, errors.New("a data set is a folder; end its name in a slash, as in -o data/")
	}
	return wanted, nil
}

// isSuiteOnly reports whether a name is that of a suite, and of no file.
func isSuiteOnly(name string) bool {
	_, err := os.Stat(name)
	return err != nil && slices.Contains(experiments.SuiteNames(), name)
}

func (f *dataSetFlags) write(cmd *cobra.Command, name string, one *simulateFlags, out *printer) (err error) {
	if f.Read, err = f.reading.readOptions(); err != nil {
		return err
	}
	if cmd.Flag("seed").Changed {
		f.FirstSeed = one.options.Seed
	}
	bar := progress{out: cmd.ErrOrStderr()}
	f.Dir, f.Ending, f.Progress = one.log, strings.TrimPrefix(f.Ending, "."), bar.advance
	f.Cases, f.Magnitude, f.Noise, f.Twin = one.options.Cases, one.options.Magnitude, one.options.Noise, one.options.Twin
	logs, warnings, err := f.Write(cmd.Context(), name)
	if bar.clear(); err != nil {
		return err
	}
	for _, warning := range warnings {
		warn(cmd, "%s", warning)
	}
	type total struct {
		Scenario string `json:"scenario"`
		Logs     int    `json:"logs"`
		Cases    int    `json:"cases"`
		Events   int    `json:"events"`
		Changes  int    `json:"changes"`
	}
	var totals []total
	slices.SortStableFunc(logs, func(a, b experiments.WrittenLog) int { return cmp.Compare(a.Scenario, b.Scenario) })
	for _, log := range logs {
		if len(totals) == 0 || totals[len(totals)-1].Scenario != log.Scenario {
			totals = append(totals, total{Scenario: log.Scenario})
		}
		t := &totals[len(totals)-1]
		t.Logs, t.Cases, t.Events, t.Changes = t.Logs+1, t.Cases+log.Cases, t.Events+log.Events, t.Changes+log.Changes
	}
	shown := &table.Table{
		Title: fmt.Sprintf("%s: %d logs", f.Dir, len(logs)), Columns: table.Columns("Scenario", "Logs", "Cases", "Events", "Changes"),
		Notes: []string{"Each log's truth is beside it. driftbench run reads the folder."},
	}
	for _, t := range totals {
		shown.Add(table.Text(t.Scenario), table.Int(t.Logs), table.Int(t.Cases), table.Int(t.Events), table.Int(t.Changes))
	}
	return out.print(totals, shown)
}
