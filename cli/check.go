package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/report/table"
)

func checkCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check BASELINE CURRENT",
		Short: "Fail if detectors have become worse than in a baseline run",
		Long: `Compare two run folders, which may come from different builds. The exit status
is 1 if a detector lost more than seed noise explains, or lies beyond a floor
from --floor or from BASELINE/floors.txt.
It is 2 if a run is incomplete, or CURRENT lacks a scenario or detector of
BASELINE. Runs that differ only in their seeds fail at most 1 time in 20.`,
		Example: `  driftbench check baseline runs/smoke --update
  driftbench check baseline runs/smoke --junit gate.xml --markdown gate.md
  driftbench check baseline runs/smoke --floor f1=0.9,detector=scan`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name two run folders: the baseline, and the current run")
			}
			return nil
		},
	}
	floors := cmd.Flags().StringArray("floor", nil, "the worst figure that passes, as `METRIC=VALUE`[,scenario=NAME][,detector=SPEC] (repeatable)")
	markdown := cmd.Flags().String("markdown", "", "also write the verdict to this Markdown `file`")
	junit := cmd.Flags().String("junit", "", "also write the verdict to this JUnit XML `file`")
	update := cmd.Flags().Bool("update", false, "first make CURRENT the baseline, as one small file in BASELINE")
	flags, out := addRuleFlags(cmd), newPrinter(cmd)

	judge := func(baselineDir, currentDir string) (check report.Check, err error) {
		stored, err := experiments.LoadFloors(baselineDir)
		if err != nil {
			return check, err
		}
		given, err := eval.ParseFloors(*floors...)
		if err != nil {
			return check, err
		}
		current, err := experiments.Load(currentDir)
		if err == nil && *update {
			err = current.SaveBaseline(baselineDir)
		}
		if err != nil {
			return check, err
		}
		baseline, err := experiments.Load(baselineDir)
		if err != nil {
			return check, err
		}
		gate := eval.Gate{Floors: append(stored, given...)}
		if gate.Rule, err = flags.over(baseline.Rule); err != nil {
			return check, err
		}
		check.Reused, check.Jobs = current.Reused(), len(current.Entries)
		check.Verdict, err = gate.Check(baseline, current)
		return check, err
	}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if err := reserveForCheck(cmd, args[0], args[1], *update); err != nil {
			return err
		}
		check, refusal := judge(args[0], args[1])
		check.Refusal = refusal
		// A refusal is written too, so that CI never shows an earlier pass.
		if err := errors.Join(check.Refusal, writeIfNamed(*markdown, check.WriteMarkdown), writeIfNamed(*junit, check.WriteJUnit)); err != nil {
			return err
		}
		if err := out.print(check.Document(), check.Table()); err != nil {
			return err
		}
		if out.format == table.CSV { // which has no place for notes
			for _, note := range check.Table().Notes {
				fmt.Fprintln(cmd.ErrOrStderr(), note)
			}
		}
		if regressions := check.Verdict.Regressions(); len(regressions) > 0 {
			return exitError{fmt.Errorf("regression: %s", regressions[0]), exitRegression}
		}
		return nil
	}
	return cmd
}

// reserveForCheck names the inputs before any is read, as a refusal is written
// however early it comes.
func reserveForCheck(cmd *cobra.Command, baseline, current string, update bool) error {
	inputs.Add(experiments.RunPath(current), experiments.FloorsPath(baseline))
	if !update {
		inputs.Add(experiments.RunPath(baseline))
	} else if err := inputs.Reserve(cmd.Context(), "the baseline", experiments.RunPath(baseline)); err != nil {
		return err
	}
	return reserveFlags(cmd, "markdown", "junit")
}

func writeIfNamed(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	return atomicfile.Write(path, write)
}
