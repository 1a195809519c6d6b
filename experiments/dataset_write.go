package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/datasets"
)

// A DataSet says how to write the logs of an experiment to a folder.
type DataSet struct {
	// Options give the seeds, the logs to plant drifts in, and the scenarios to keep.
	Options
	Dir string
	// Ending gives the logs' format, such as csv.gz.
	Ending string
	// These, unless they are zero, replace what each scenario is swept over. Twin adds the twins.
	Cases     int
	Magnitude float64
	Noise     *float64
	Twin      bool
	// Progress, unless it is nil, is told how many logs are written.
	Progress func(done, total int)
}

// A WrittenLog is one log of a data set.
type WrittenLog struct {
	Scenario               string
	Cases, Events, Changes int
}

// A pendingLog is still to be written.
type pendingLog struct {
	source
	seed uint64
	path string
}

// Write simulates the logs of a suite, an experiment file or a scenario, each
// with its labelled truth. [NewPlan] reads the folder as that experiment.
func (d DataSet) Write(ctx context.Context, nameOrPath string) (written []WrittenLog, warnings []string, err error) {
	index, logs, warnings, err := d.plan(ctx, nameOrPath)
	if err != nil {
		return nil, nil, err
	}
	// An index must never list the logs of two commands.
	indexPath := filepath.Join(d.Dir, indexFile)
	if err := os.Remove(indexPath); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	written, notes, done := make([]WrittenLog, len(logs)), make([][]string, len(logs)), 0
	var mu sync.Mutex
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, log := range logs {
		group.Go(func() error {
			in, err := log.write(groupCtx)
			if err != nil {
				return err
			}
			written[i], notes[i] = WrittenLog{log.id.Scenario, in.log.Len(), in.log.Events(), len(in.truth.Changes)}, in.warnings
			mu.Lock()
			defer mu.Unlock()
			if done++; d.Progress != nil {
				d.Progress(done, len(logs))
			}
			return nil
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	warned := map[string]bool{} // by scenario, as its other logs would say the same
	for i, log := range written {
		if len(notes[i]) > 0 && !warned[log.Scenario] {
			for _, note := range notes[i] {
				warnings = append(warnings, log.Scenario+": "+note)
			}
			warned[log.Scenario] = true
		}
	}
	return written, warnings, atomicfile.WriteJSON(indexPath, index)
}

func (l pendingLog) write(ctx context.Context) (labelled, error) {
	if err := ctx.Err(); err != nil {
		return labelled{}, err
	}
	l.options.Labelled, l.id.Seed = true, l.seed
	in, err := l.simulate(ctx, l.seed)
	if err != nil {
		return labelled{}, fmt.Errorf("%s: %w", l.id.Label(), err)
	}
	if err := datasets.WriteTruth(l.path, in.truth); err != nil {
		return labelled{}, err
	}
	return in, logfile.Write(l.path, in.log)
}

// plan lists the logs, and writes nothing. It resolves no detector, as a plug-in is not known here.
func (d DataSet) plan(ctx context.Context, nameOrPath string) (x index, logs []pendingLog, warnings []string, err error) {
	f, err := readFile(nameOrPath)
	if err != nil {
		return x, nil, nil, err
	}
	if f.stored != nil || len(f.Scenarios) == 0 && f.Planted == nil {
		return x, nil, nil, fmt.Errorf("%s has no scenarios to simulate; name a scenario, or a suite such as benchmark", nameOrPath)
	}
	if err := cmp.Or(d.apply(&f), f.check(), logfile.CheckName("log."+d.Ending), d.override(&f)); err != nil {
		return x, nil, nil, err
	}
	p := planner{file: &f, options: d.Options}
	p.plan.Run.Rule.Tolerances = map[string]int{}
	p.warnIf(len(f.Logs)+len(f.Streams)+len(f.Import) > 0, "the experiment's logs, streams and imports are not part of the data set")
	x = index{Format: Format, Name: f.name, Experiment: string(f.source), Ending: d.Ending, Tolerances: p.plan.Run.Rule.Tolerances}
	if x.Seeds, x.TuningSeeds, err = f.allSeeds(d.FirstSeed); err != nil {
		return x, nil, nil, err
	}
	taken := map[string]bool{}
	add := func(entry int, sources []source, err error) error {
		for _, s := range slices.DeleteFunc(sources, func(s source) bool { return !p.wanted(s.id) }) {
			stored := series{LogID: s.id, Entry: entry, Repeats: s.repeats}
			x.Series = append(x.Series, stored)
			for _, seed := range slices.Concat(seedsOf(s, x.Seeds), x.TuningSeeds) {
				path := x.path(d.Dir, stored, seed)
				if taken[path] {
					return fmt.Errorf("two logs would be %s; give each entry a name of its own, and keep tuning seeds apart", path)
				}
				if taken[path], logs = true, append(logs, pendingLog{s, seed, path}); len(logs) > maxJobs {
					return errTooManyJobs
				}
			}
		}
		return err
	}
	for i, e := range f.Scenarios {
		sources, err := p.scenarioSources(e)
		if err := add(i, sources, err); err != nil {
			return x, nil, nil, e.Wrap(err)
		}
	}
	sources, err := p.plantedSources(ctx)
	if err = add(len(f.Scenarios), sources, err); err == nil && len(logs) == 0 {
		err = fmt.Errorf("no scenario of %s matches; check --only", f.name)
	}
	return x, logs, p.plan.Warnings, err
}

// override gives every scenario the data set's cases, magnitude, noise and twin.
func (d DataSet) override(f *file) error {
	if f.Planted != nil && (d.Cases != 0 || d.Magnitude != 0 || d.Noise != nil) {
		return errors.New("planted has its own sizes; leave out --cases, --magnitude and --noise, or edit a copy of the suite")
	}
	for i := range f.Scenarios {
		e := &f.Scenarios[i]
		if e.Twin = e.Twin || d.Twin; d.Cases != 0 {
			e.Cases = []int{d.Cases}
		}
		if d.Magnitude != 0 {
			e.Magnitude, e.Strengths = []float64{d.Magnitude}, nil
		}
		if d.Noise != nil {
			e.Noise = []float64{*d.Noise}
		}
	}
	return nil
}
