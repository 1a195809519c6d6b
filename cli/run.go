package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/report"
)

// runFlags holds the flags of `run`.
type runFlags struct {
	options   experiments.Options
	execution experiments.Execution
	cluster   experiments.Cluster
	plugins   *pluginFlag
	publisher *publisher
	reading   *logFlags
	rule      ruleFlags
	export    string
	slurm     bool
	task      bool
	progress  bool
	share     float64
	splitSeed uint64
}

func runCommand() *cobra.Command {
	f := runFlags{options: experiments.Options{Studies: report.Studies()}}
	cmd := &cobra.Command{
		Use:   "run SUITE|SCENARIO|FILE.yaml|FOLDER [--slurm [-- SBATCH-OPTION...]]",
		Short: "Run detectors on many logs, score them and write a report",
		Long: `Run a built-in suite (` + strings.Join(experiments.SuiteNames(), ", ") + `),
an experiment file, one scenario, or a folder of logs with truth files.

Each result is stored as soon as it is known, so the same command resumes a run
that was stopped, and another --tolerance or --track needs no new detection.
The exit status is 3 if a job failed.`,
		Example: `  driftbench run paper
  driftbench run smoke --detector scan --detector emd:stride=10 --seeds 10
  driftbench run smoke --plugin mine='python3 mine.py'
  driftbench run benchmark --track control-flow
  driftbench run planted --data orders.csv --case-column Order
  driftbench run cdrift --data EvaluationLogs --format latex
  driftbench run benchmark --slurm -- --partition=short --time=30`,
		ValidArgsFunction: cobra.FixedCompletions(experiments.SuiteNames(), cobra.ShellCompDirectiveDefault),
		Args:              f.check,
		RunE:              f.run,
	}
	f.define(cmd)
	return cmd
}

func (f *runFlags) define(cmd *cobra.Command) {
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&f.execution.Dir, "out", "", "the run `folder` (default runs/NAME)")
	flags.IntVar(&o.Seeds, "seeds", 0, "how many seeds to report on")
	flags.Uint64Var(&o.FirstSeed, "first-seed", 0, "the first seed to report on (default 1)")
	flags.StringArrayVar(&o.Detectors, "detector", nil, "run this `spec` in place of the experiment's detectors; or an entry, as in '{detector: emd, label: EMD, grid: {k: [2, 3]}}' (repeatable)")
	flags.StringArrayVar(&o.Labels, "label", nil, labelUsage)
	flags.IntVar(&o.TuningSeeds, "tuning-seeds", 0, "how many other seeds to tune grids on")
	flags.StringVar(&o.Data, "data", "", "the `folder` of logs, in place of the experiment's; cdlg, cdrift and manufacturing need it, and planted that or one log")
	flags.Float64Var(&f.share, "tuning-share", 0, "tune grids on this `share` of a folder's logs, and report on the others")
	flags.Uint64Var(&f.splitSeed, "split-seed", 1, "the `seed` that picks the logs of --tuning-share")
	flags.StringArrayVar(&o.Only, "only", nil, "keep the scenarios or logs whose name matches this `pattern` (repeatable)")
	flags.StringVar(&o.Order, "order", "", "the `order` in which the cases of log files are numbered: time (the default) or file")
	flags.DurationVar(&o.Timeout, "timeout", 0, "how long one job may take (default 10m, or the experiment's)")
	flags.StringArrayVar(&o.Import, "import", nil, "add the detections in a `file` like cdrift's algorithm_results.csv (repeatable)")
	flags.StringVar(&f.export, "export", "", "write the detections to a `file` like cdrift's algorithm_results.csv")
	flags.IntVar(&f.execution.Workers, "jobs", 0, "how many jobs run at a time (default one for each core)")
	flags.BoolVar(&f.execution.Memory, "memory", false, "measure the peak memory of built-in detectors too, one job at a time (Linux)")
	flags.BoolVar(&f.progress, "progress", false, "print how many jobs are done every second, in place of a bar that needs a terminal")
	flags.Var(&f.execution.Shard, "shard", "run only part I of N; driftbench report merges the parts")
	flags.BoolVar(&f.slurm, "slurm", false, "run the jobs as a Slurm array; options after -- go to sbatch")
	flags.IntVar(&f.cluster.Tasks, "tasks", 0, "with --slurm, the most tasks in the array (default 50)")
	flags.BoolVar(&f.task, "slurm-task", false, "only run the shard's jobs, as a task of --slurm does")
	flags.Lookup("slurm-task").Hidden = true
	f.plugins, f.rule, f.publisher = addPluginFlag(cmd), addRuleFlags(cmd), newPublisher(cmd)
	f.reading = addReadingFlags(cmd)
	completeFlag(cmd, "order", "time", "file")
	cmd.MarkFlagsMutuallyExclusive("memory", "jobs")
}

func (f *runFlags) check(cmd *cobra.Command, args []string) error {
	for _, name := range []string{"seeds", "first-seed", "tuning-seeds", "jobs", "tasks", "timeout"} {
		if flag := cmd.Flag(name); flag.Changed && (flag.Value.String() == flag.DefValue || flag.Value.String()[0] == '-') {
			return fmt.Errorf("--%s is %s; use a value above 0", name, flag.Value)
		}
	}
	switch {
	case len(args) == 0 || len(args) > 1 && cmd.ArgsLenAtDash() != 1:
		return fmt.Errorf("name one experiment file, folder of logs or suite (%s)", strings.Join(experiments.SuiteNames(), ", "))
	case !f.slurm && (len(args) > 1 || f.cluster.Tasks > 0):
		return errors.New("--tasks and the options after -- are for Slurm; add --slurm")
	case f.execution.Memory && runtime.GOOS != "linux":
		return errors.New("--memory needs Linux; leave it out")
	case f.slurm && cmd.Flag("shard").Changed:
		return errors.New("--slurm makes its own shards; leave out --shard, and give their number with --tasks")
	}
	return nil
}

func (f *runFlags) run(cmd *cobra.Command, args []string) (err error) {
	if f.options.Read, err = f.reading.readOptions(); err != nil {
		return err
	}
	f.options.Plugins, f.options.WorkerPlugins = f.plugins.definitions, f.plugins.workers
	if cmd.Flag("tuning-share").Changed {
		f.options.TuningShare = &f.share
	}
	if cmd.Flag("split-seed").Changed {
		f.options.SplitSeed = &f.splitSeed
	}
	plan, err := experiments.NewPlan(cmd.Context(), args[0], f.options)
	if err != nil {
		return err
	}
	if plan.Run.Rule, err = f.rule.over(plan.Run.Rule); err != nil {
		return err
	}
	if err := f.publisher.check(&plan.Run); err != nil {
		return err
	}
	for _, warning := range plan.Warnings {
		warn(cmd, "%s", warning)
	}
	plan.Run.Command = commandLine(cmd)
	f.execution.Dir = cmp.Or(f.execution.Dir, filepath.Join("runs", plan.Run.Name))
	bar := progress{out: cmd.ErrOrStderr(), inLines: f.progress}
	f.execution.Progress, f.execution.Note = bar.advance, bar.note
	if f.task {
		return plan.Work(cmd.Context(), f.execution)
	}
	release, err := f.occupy(cmd, plan)
	if err != nil {
		return err
	}
	defer release()
	run, unfinished := f.execute(cmd, plan, args)
	bar.clear()
	if run == nil {
		return unfinished
	}
	if f.export != "" {
		if err := report.Export(f.export, run); err != nil {
			return err
		}
	}
	if unfinished != nil {
		unfinished = exitError{unfinished, exitJobFailed}
	}
	return errors.Join(f.publisher.publish(run, f.execution.Dir), unfinished)
}

// occupy claims the command's outputs, and keeps other runs out of the folder
// until the report is written too.
func (f *runFlags) occupy(cmd *cobra.Command, plan *experiments.Plan) (release func(), err error) {
	ctx, dir := cmd.Context(), f.execution.Dir
	err = cmp.Or(inputs.Reserve(ctx, "the run", filepath.Join(dir, experiments.RunFile)), report.Reserve(ctx, dir), reserveFlags(cmd, "export"))
	if err != nil {
		return nil, err
	}
	return plan.Occupy(dir)
}

// execute returns no run if there is nothing to show.
func (f *runFlags) execute(cmd *cobra.Command, plan *experiments.Plan, args []string) (*experiments.Run, error) {
	if f.slurm {
		f.cluster.Arguments, f.cluster.Options = taskArguments(cmd, args[0]), args[1:]
		return plan.ExecuteOn(cmd.Context(), f.cluster, f.execution)
	}
	return plan.Execute(cmd.Context(), f.execution)
}

// taskArguments returns the command of a Slurm task, which plans the same run.
func taskArguments(cmd *cobra.Command, experiment string) []string {
	words := []string{cmd.Name(), experiment, "--slurm-task"}
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if flag.Name == "slurm" || flag.Name == "tasks" {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(pflag.SliceValue); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			words = append(words, "--"+flag.Name+"="+value)
		}
	})
	return words
}
