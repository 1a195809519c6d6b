package experiments

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/inputs"
)

// indexFile makes a folder of logs a data set.
const indexFile = "dataset.driftbench.json"

// An index holds all that it takes to run the logs of a data set as their experiment would.
type index struct {
	Format int    `json:"format"`
	Name   string `json:"name"`
	// Experiment is the text of the experiment file, if there was one.
	Experiment  string         `json:"experiment,omitempty"`
	Ending      string         `json:"ending"`
	Seeds       []uint64       `json:"seeds,omitempty"`
	TuningSeeds []uint64       `json:"tuning_seeds,omitempty"`
	Tolerances  map[string]int `json:"tolerances,omitempty"`
	Series      []series       `json:"series"`
}

// A series is the logs that differ only in their seed.
type series struct {
	eval.LogID
	// Entry counts the experiment's scenarios, which may have detectors of their own.
	Entry   int `json:"entry"`
	Repeats int `json:"repeats,omitempty"`
}

var unfitForFiles = regexp.MustCompile(`^\.|[^\pL\pN.%+-]`)

// path returns where the data set in a folder has a log.
func (x *index) path(dir string, s series, seed uint64) string {
	name := ""
	if s.Strength != "" {
		name += "strength-" + s.Strength + "_"
	} else if s.Magnitude != 0 {
		name += fmt.Sprintf("magnitude-%g_", s.Magnitude)
	}
	if s.Noise != 0 {
		name += fmt.Sprintf("noise-%g_", s.Noise)
	}
	if s.Cases != 0 {
		name += fmt.Sprintf("cases-%d_", s.Cases)
	}
	if slices.Contains(x.TuningSeeds, seed) {
		dir = filepath.Join(dir, "tuning")
	}
	fit := func(name string) string { return unfitForFiles.ReplaceAllString(name, "_") }
	return filepath.Join(dir, fit(s.Scenario), fit(fmt.Sprintf("%sseed-%d.%s", name, seed, x.Ending)))
}

// readDataSet returns the experiment that wrote the data set in a folder.
func readDataSet(dir string) (file, error) {
	path := filepath.Join(dir, indexFile)
	data, err := inputs.ReadFile(path)
	if err != nil {
		return file{}, err
	}
	var x index
	err = json.Unmarshal(data, &x)
	switch odd := func(s series) bool { return s.Entry < 0 || s.Repeats > twinsPerSeed }; {
	case x.Format > Format:
		return file{}, fmt.Errorf("%s: format %d is newer than this driftbench reads; upgrade driftbench", path, x.Format)
	case err != nil || x.Format != Format || len(x.Series) == 0 || !filepath.IsLocal(x.Name) || slices.ContainsFunc(x.Series, odd):
		return file{}, fmt.Errorf("%s is damaged; write the data set again, or remove this file to run its logs as a plain folder", path)
	}
	f, err := parseFile(path, []byte(x.Experiment))
	f.name, f.dir, f.stored = x.Name, dir, &x
	f.Logs, f.Streams, f.Import, f.Planted = nil, nil, nil, nil
	f.Scenarios = append(f.Scenarios, scenarioEntry{}) // for the series that come from no entry
	f.Seeds, f.TuningSeeds = seeds{count: len(x.Seeds), listed: x.Seeds}, seeds{count: len(x.TuningSeeds), listed: x.TuningSeeds}
	return f, err
}

// addStored plans the logs of a data set in place of its scenarios.
func (p *planner) addStored(ctx context.Context) error {
	x, run := p.file.stored, &p.plan.Run
	found, warnings, err := datasets.List(p.file.dir, "")
	if err != nil {
		return err
	}
	p.plan.Warnings = append(p.plan.Warnings, warnings...)
	maps.Copy(run.Rule.Tolerances, x.Tolerances)
	files, unlisted := map[string]datasets.Log{}, map[string]bool{}
	for _, log := range found {
		files[log.Path], unlisted[log.Path] = log, true
	}
	for _, s := range x.Series {
		stored := source{id: s.LogID, seeded: true, repeats: s.Repeats}
		for _, seed := range slices.Concat(seedsOf(stored, x.Seeds), x.TuningSeeds) {
			delete(unlisted, x.path(p.file.dir, s, seed))
		}
		if !p.wanted(s.LogID) {
			continue
		}
		logs := map[uint64]datasets.Log{}
		for _, seed := range slices.Concat(seedsOf(stored, run.Seeds), run.TuningSeeds) {
			path := x.path(p.file.dir, s, seed)
			log, has := files[path]
			if !has {
				return fmt.Errorf("the data set lacks %s or its truth; use the seeds that it was written with, or write it again", path)
			}
			content, err := hashLog(path)
			if err = cmp.Or(err, ctx.Err()); err != nil {
				return err
			}
			logs[seed], stored.digest = log, hash(stored.digest, content, log.Truth)
		}
		stored.open = func(ctx context.Context, seed uint64) (labelled, error) {
			return readLog(ctx, logs[seed], logfile.Options{Order: drift.TimeOrder})
		}
		if err := p.add([]source{stored}, p.file.Scenarios[min(s.Entry, len(p.file.Scenarios)-1)].Detectors, nil); err != nil {
			return err
		}
	}
	if len(unlisted) > 0 {
		p.warnIf(true, fmt.Sprintf("%d logs are left out, as %s does not list them; the first is %s", len(unlisted), indexFile, slices.Min(slices.Collect(maps.Keys(unlisted)))))
	}
	return nil
}
