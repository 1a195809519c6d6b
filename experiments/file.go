package experiments

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/simulator/streams"
)

// A file is an experiment as it is written.
type file struct {
	yamlfile.Pos
	Description string                `doc:"A line for the report."`
	Scenarios   []scenarioEntry       `doc:"The scenarios to simulate."`
	Logs        []folderEntry         `doc:"Folders of logs with their truth."`
	Planted     *plantedEntry         `doc:"Drifts that are picked for real logs, and planted in them."`
	Streams     []streamEntry         `doc:"Streams of values or of labelled examples."`
	Seeds       seeds                 `doc:"The seeds that are reported: a count, by default 5, or a list."`
	TuningSeeds seeds                 `yaml:"tuning_seeds" doc:"The seeds on which grids are tuned: a count, or a list."`
	TuningShare yamlfile.At[float64]  `yaml:"tuning_share" most:"1" doc:"The share of a folder's logs on which grids are tuned, and which are not reported."`
	SplitSeed   uint64                `yaml:"split_seed" doc:"Picks those logs. By default 1."`
	Track       track                 `doc:"The one perspective whose changes are scored. By default all."`
	Detectors   []detectorEntry       `doc:"To run on every log. By default scan; all is each one at its defaults."`
	Import      []yamlfile.At[string] `doc:"Files of other tools' detections, in cdrift's layout."`
	Order       yamlfile.At[string]   `words:"time file" doc:"How the cases of log files are numbered. By default time."`
	Tolerance   yamlfile.At[int]      `doc:"How many cases a detection may lie from its change. By default 200."`
	Match       yamlfile.At[string]   `words:"position alarm" doc:"What a change is matched with. By default position."`
	Timeout     timeout               `doc:"How long one job may take. By default 10m."`
	Curves      yamlfile.At[string]   `words:"first all none" doc:"Which logs of a scenario keep their curves. By default the first."`
	Study       yamlfile.At[string]   `words:"paper lecture" doc:"A built-in analysis that the report adds."`

	name   string
	dir    string // where its relative paths begin
	source []byte
	// stored, unless it is nil, lists the logs that dir holds of the scenarios.
	stored *index
}

type scenarioEntry struct {
	yamlfile.Pos
	Scenario   string                `yaml:",short,required" doc:"A built-in name, a pattern over them such as bench-*, or a file."`
	Name       string                `doc:"What the tables call it."`
	Cases      []int                 `least:"1" doc:"Other numbers of cases to sweep. Drifts move in proportion."`
	Magnitude  []float64             `doc:"Magnitudes to sweep."`
	Noise      []float64             `most:"1" doc:"Shares of disturbed events to sweep."`
	Strengths  yamlfile.Map[float64] `doc:"Magnitudes to sweep, by names that mean the same in every scenario."`
	Tolerance  *int                  `doc:"This scenario's own tolerance, in cases."`
	Twin       bool                  `doc:"Add the same random numbers with no drift."`
	Unfiltered bool                  `doc:"Leave the scenario's filter out."`
	Detectors  []detectorEntry       `doc:"For this entry, beside the common ones."`
}

type folderEntry struct {
	yamlfile.Pos
	Folder    string          `yaml:",short" doc:"Its path, from the experiment's folder."`
	Layout    datasets.Layout `doc:"The public benchmark that the logs are of."`
	Noise     []float64       `doc:"Keep only the logs of these noise levels."`
	Detectors []detectorEntry `doc:"For this entry, beside the common ones."`
}

type streamEntry struct {
	yamlfile.Pos
	streams.Plan
	Detectors []detectorEntry `doc:"For this entry, beside the common ones."`
	Learners  []detectorEntry `doc:"Adaptive learners, written as detectors are."`
}

type detectorEntry struct {
	yamlfile.Pos
	Detector string                 `yaml:",short,required" doc:"A spec: name, or name:key=value,key=value."`
	Label    string                 `doc:"What tables and figures call it."`
	Grid     yamlfile.Map[[]string] `doc:"Values by parameter. Every combination is run."`
}

func (e *scenarioEntry) UnmarshalNode(n yamlfile.Node) error {
	type keys scenarioEntry
	err := n.Decode((*keys)(e))
	return cmp.Or(err, requireKey("scenario", e.Scenario))
}

func (e *detectorEntry) UnmarshalNode(n yamlfile.Node) error {
	type keys detectorEntry
	err := n.Decode((*keys)(e))
	return cmp.Or(err, requireKey("detector", e.Detector))
}

func requireKey(key, value string) error {
	if value != "" {
		return nil
	}
	return fmt.Errorf("this entry names no %s; add %[1]s: NAME", key)
}

// Schema describes an experiment's file for editors.
func Schema() yamlfile.Schema {
	return yamlfile.FileSchema[file]("A driftbench experiment: logs, crossed with seeds and detectors.")
}

// seeds are written as a count, or as a list.
type seeds struct {
	yamlfile.Pos
	count  int
	listed []uint64
}

func (s *seeds) UnmarshalNode(n yamlfile.Node) error {
	if s.Pos = n.Pos; n.IsScalar() {
		return n.Decode(&s.count)
	}
	err := n.Decode(&s.listed)
	s.count = len(s.listed)
	return err
}

func (*seeds) Schema() yamlfile.Schema { return yamlfile.SchemaOf[[]uint64]() }

// from returns the listed seeds, or else as many as were asked for from first on.
func (s seeds) from(first uint64) ([]uint64, error) {
	if s.count < 0 || s.count > maxJobs {
		return nil, s.Errorf("%d seeds are out of range; use 1 to %d", s.count, maxJobs)
	}
	if s.listed != nil {
		return union(s.listed, nil), nil
	}
	counted := make([]uint64, s.count)
	for i := range counted {
		counted[i] = first + uint64(i)
	}
	return counted, nil
}

// allSeeds counts those to report on from first, unless that is 0.
func (f *file) allSeeds(first uint64) (reported, tuning []uint64, err error) {
	reported, errReported := f.Seeds.from(cmp.Or(first, 1))
	tuning, errTuning := f.TuningSeeds.from(firstTuningSeed)
	return reported, tuning, cmp.Or(errReported, errTuning)
}

type track drift.Perspective

func (t *track) UnmarshalText(text []byte) error {
	perspective, err := scoring.ParseTrack(string(text))
	*t = track(perspective)
	return err
}

func (*track) Schema() yamlfile.Schema { return yamlfile.Words(scoring.TrackNames()...) }

type timeout time.Duration

func (t *timeout) UnmarshalText(text []byte) error {
	d, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", ""))
	if *t = timeout(d); err != nil || d <= 0 {
		return fmt.Errorf("%q is not a time limit; write one such as 90s, 10m or 2h", text)
	}
	return nil
}

// The values of the key curves.
const (
	firstCurves = "first"
	allCurves   = "all"
	noCurves    = "none"
)

func parseFile(name string, data []byte) (file, error) {
	f := file{
		Pos:       yamlfile.Pos{File: name},
		Seeds:     seeds{count: 5},
		SplitSeed: 1,
		Tolerance: yamlfile.At[int]{Value: eval.DefaultTolerance},
		Curves:    yamlfile.At[string]{Value: firstCurves},
		Timeout:   timeout(10 * time.Minute),
		source:    data,
		name:      strings.TrimSuffix(filepath.Base(name), filepath.Ext(name)),
	}
	err := yamlfile.Decode(name, data, &f)
	return f, err
}

// readFile returns a suite, an experiment file, that of a data set, or the experiment of running the
// default detector on a scenario or a folder of logs.
func readFile(nameOrPath string) (file, error) {
	suite, unknown := LookupSuite(nameOrPath)
	if unknown == nil {
		return parseFile(suite.Name, suite.Source)
	}
	if slices.Contains(scenarios.Names(), nameOrPath) {
		return aroundScenario(nameOrPath)
	}
	info, err := os.Stat(nameOrPath)
	if err != nil && !strings.ContainsAny(nameOrPath, `./\`) {
		return file{}, unknown
	} else if err != nil {
		return file{}, fmt.Errorf("%w; name an experiment file, a folder of logs or a suite (%s)", err, strings.Join(SuiteNames(), ", "))
	}
	if info.IsDir() {
		if f, err := readDataSet(nameOrPath); !errors.Is(err, fs.ErrNotExist) {
			return f, err
		}
		path, _ := filepath.Abs(nameOrPath) // only for its last part, the run's name
		f, err := parseFile(path, nil)
		f.Logs = []folderEntry{{Folder: nameOrPath}}
		return f, err
	}
	data, err := yamlfile.ReadFile(nameOrPath)
	if err != nil {
		return file{}, err
	}
	f, err := parseFile(nameOrPath, data)
	if err != nil {
		if _, notOne := scenarios.Load(nameOrPath); notOne == nil {
			return aroundScenario(nameOrPath)
		} else if isScenarioKey(err) {
			err = notOne
		}
	}
	f.dir = filepath.Dir(nameOrPath)
	return f, err
}

// isScenarioKey reports whether err refuses a key that makes the file a scenario, though a faulty one.
func isScenarioKey(err error) bool {
	unknown, ok := errors.AsType[*suggest.UnknownError](err)
	return ok && slices.Contains(unknown.Valid, "scenarios") && slices.Contains([]string{"model", "log", "drifts"}, unknown.Name)
}

func aroundScenario(nameOrPath string) (file, error) {
	f, err := parseFile(nameOrPath, nil)
	f.Scenarios = []scenarioEntry{{Scenario: nameOrPath}}
	return f, err
}

// path resolves a path that the file gives.
func (f *file) path(written string) string {
	if filepath.IsAbs(written) {
		return written
	}
	return filepath.Join(f.dir, written)
}

// detectorLists returns every place that names detectors or learners.
func (f *file) detectorLists() []*[]detectorEntry {
	lists := []*[]detectorEntry{&f.Detectors}
	for i := range f.Scenarios {
		lists = append(lists, &f.Scenarios[i].Detectors)
	}
	for i := range f.Logs {
		lists = append(lists, &f.Logs[i].Detectors)
	}
	for i := range f.Streams {
		lists = append(lists, &f.Streams[i].Detectors, &f.Streams[i].Learners)
	}
	return lists
}

const negativeTolerance = "the tolerance is negative; give a number of cases"

// check refuses the values that decode but mean nothing.
func (f *file) check() error {
	for _, choice := range []struct {
		key     string
		word    *yamlfile.At[string]
		choices []string
	}{
		{"order", &f.Order, []string{string(drift.TimeOrder), string(drift.FileOrder)}},
		{"match", &f.Match, []string{"position", "alarm"}},
		{"curves", &f.Curves, []string{firstCurves, allCurves, noCurves}},
	} {
		if choice.word.Value = strings.ToLower(choice.word.Value); choice.word.Value != "" && !slices.Contains(choice.choices, choice.word.Value) {
			return choice.word.Wrap(suggest.Unknown(choice.key, choice.word.Value, choice.choices))
		}
	}
	switch {
	case f.Tolerance.Value < 0:
		return f.Tolerance.Errorf(negativeTolerance)
	case !(f.TuningShare.Value >= 0 && f.TuningShare.Value < 1):
		return f.TuningShare.Errorf("the tuning share is %g; give a number from 0 to under 1, such as 0.3", f.TuningShare.Value)
	case f.Seeds.count < 1:
		return f.Seeds.Errorf("there are no seeds; use 1 or more")
	case f.Timeout <= 0:
		return fmt.Errorf("the time limit is %v; give one such as 10m", time.Duration(f.Timeout))
	case len(f.Scenarios)+len(f.Logs)+len(f.Streams)+len(f.Import) == 0 && f.Planted == nil:
		return f.Errorf("the experiment has no logs; add scenarios: [bose], or logs: FOLDER")
	}
	return nil
}
