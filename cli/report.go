package cli

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/report/table"
)

const labelUsage = "call a detector by a label in tables and figures, as `LABEL=DETECTOR` (repeatable)"

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report DIR...",
		Short: "Merge the results of runs, and write their tables, figures and page",
		Long: `Report scores the stored detections of one or more run folders, such as the
shards of one experiment, and runs no detector. The folders must come from one
build of driftbench.`,
		Example: `  driftbench report runs/benchmark --tolerance 50
  driftbench report runs/benchmark --label Ours=scan --rows emd,lcdd,Ours --columns f1,recall --format latex
  driftbench report runs/benchmark --track control-flow
  driftbench report shard1 shard2 shard3 --out merged`,
		Args: cobra.ArbitraryArgs,
	}
	out := cmd.Flags().String("out", "", "the `folder` to write to (default: the first DIR)")
	labels := cmd.Flags().StringArray("label", nil, labelUsage)
	flags, p := addRuleFlags(cmd), newPublisher(cmd)
	cmd.RunE = func(_ *cobra.Command, dirs []string) error {
		run, err := experiments.Load(dirs...)
		if err != nil {
			return err
		}
		if run.Rule, err = flags.over(run.Rule); err != nil {
			return err
		}
		if err := run.Relabel(*labels...); err != nil {
			return err
		}
		if err := p.check(run); err != nil {
			return err
		}
		dir := cmp.Or(*out, dirs[0])
		if info, err := os.Stat(dir); *out == "" && err == nil && !info.IsDir() {
			dir = filepath.Dir(dir) // the run file itself was named
		}
		if err := experiments.Claim(dir); err != nil {
			return err
		}
		if *out != "" {
			if err := run.Save(dir); err != nil {
				return err
			}
		}
		return p.publish(run, dir)
	}
	return cmd
}

// A publisher writes and prints the part of a report that the flags select.
type publisher struct {
	*printer
	report.Selection
}

func newPublisher(cmd *cobra.Command) *publisher {
	p, flags := &publisher{printer: newPrinter(cmd)}, cmd.Flags()
	flags.StringSliceVar(&p.Tables, "table", nil, "print only these `tables`: "+strings.Join(report.TableNames(), ", "))
	flags.StringArrayVar(&p.Rows, "rows", nil, "show only these `detectors`, in this order, by label or spec (with commas, or repeated)")
	flags.StringSliceVar(&p.Columns, "columns", nil, "print only the columns with these `keys`, such as f1,recall,delay,seconds")
	flags.StringSliceVar(&p.Intervals, "intervals", nil, "print intervals for these `metrics`, or all or none (default f1, in the ranking)")
	completeFlag(cmd, "table", report.TableNames()...)
	return p
}

func (p *publisher) check(run *experiments.Run) error {
	if len(p.Tables) > 1 && (p.format == table.CSV || p.format == table.JSON) {
		return fmt.Errorf("%s has room for one table; name one with --table", p.format)
	}
	return p.Check(run)
}

// publish writes the report of a run in dir, and prints its scores. Its error
// has the status exitJobFailed if all went well except for some jobs.
func (p *publisher) publish(run *experiments.Run, dir string) error {
	cmd := p.cmd
	if missing := len(run.Missing()); missing > 0 {
		warn(cmd, "%d of %d jobs are missing, so these scores are partial", missing, len(run.Entries))
	} else if err := run.Rule.CheckTrack(run.Jobs()); err != nil {
		return err
	}
	extras, err := report.Analyse(cmd.Context(), run)
	if err != nil {
		return err
	}
	r, err := report.New(run, extras...).Select(p.Selection)
	if err != nil {
		return err
	}
	if err := r.Write(cmd.Context(), dir); err != nil {
		return err
	}
	tables := r.Scores(p.format)
	if err := p.print(tables[0], tables...); err != nil {
		return err
	}
	for _, warning := range r.Warnings() {
		warn(cmd, "%s", warning)
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "report:", filepath.Join(dir, report.PageFile))
	if err := r.Failures(); err != nil {
		return exitError{err, exitJobFailed}
	}
	return nil
}
