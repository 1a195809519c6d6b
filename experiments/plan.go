package experiments

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/build"
)

// maxJobs is the size of the largest run.
const maxJobs = 500_000

var errTooManyJobs = fmt.Errorf("the experiment has more than %d jobs; use fewer seeds, logs or settings", maxJobs)

// firstTuningSeed lies beyond every count of reporting seeds.
const firstTuningSeed = 1_000_001

// defaultDetector runs where an experiment names none.
const defaultDetector = "scan"

// A Plan is an experiment expanded into jobs.
type Plan struct {
	// Run is what the run folder will record. Of its entries, only imported ones are done.
	Run Run
	// Warnings name the files that are left out, and the options that have no effect.
	Warnings []string

	logs      []plannedLog
	timeout   time.Duration
	allCurves bool
}

// A plannedLog is made or read once, for all its jobs.
type plannedLog struct {
	id     eval.LogID
	tuning bool
	open   func(ctx context.Context, seed uint64) (labelled, error)
	jobs   []plannedJob
}

type plannedJob struct {
	*setting
	key   Key
	shown bool
}

// NewPlan plans a built-in suite or an experiment file; or else a scenario, or a
// folder of logs with truth files, with the default detector. It checks every
// name and parameter, and runs nothing.
func NewPlan(ctx context.Context, nameOrPath string, options Options) (*Plan, error) {
	f, err := readFile(nameOrPath)
	if err != nil {
		return nil, err
	}
	if err := cmp.Or(options.apply(&f), f.checkStudy(options.Studies), f.check()); err != nil {
		return nil, err
	}
	p := planner{file: &f, options: options, planned: map[eval.LogID]bool{}, firsts: map[string]*source{}}
	for _, step := range []func(context.Context) error{
		p.begin, p.addScenarios, p.addPlanted, p.addStreams, p.addFolders, p.addImports, p.addModels, p.finish,
	} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return &p.plan, nil
}

type planner struct {
	file      *file
	options   Options
	plan      Plan
	catalogue catalogue
	common    []*setting          // the detectors of every log
	planned   map[eval.LogID]bool // true for a tuning log
	firsts    map[string]*source  // of each scenario's first log
	jobs      int
}

func (p *planner) begin(context.Context) (err error) {
	f, run := p.file, &p.plan.Run
	p.plan.timeout, p.plan.allCurves = time.Duration(f.Timeout), f.Curves.Value == allCurves
	*run = Run{
		Format: Format, Name: f.name, Description: f.Description, Study: strings.ToLower(f.Study.Value), Version: build.Version(),
		Rule:       eval.Rule{Tolerance: f.Tolerance.Value, OnAlarms: f.Match.Value == "alarm", Tolerances: map[string]int{}, Track: drift.Perspective(f.Track)},
		Parameters: map[string]map[string]string{}, Models: map[string]string{},
	}
	if run.Build, err = build.ID(); err != nil {
		return err
	}
	if run.Seeds, run.TuningSeeds, err = f.allSeeds(p.options.FirstSeed); err != nil {
		return err
	}
	if p.catalogue, err = newCatalogue(p.options, func(warning string) { p.warnIf(true, warning) }); err != nil {
		return err
	}
	p.common, err = expand(slices.Concat(f.Detectors, p.catalogue.unused(f)), p.catalogue.detector)
	return err
}

func (p *planner) addScenarios(ctx context.Context) error {
	if p.file.stored != nil {
		return p.addStored(ctx)
	}
	for _, e := range p.file.Scenarios {
		sources, err := p.scenarioSources(e)
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = p.add(sources, e.Detectors, nil)
		}
		if err != nil {
			return e.Wrap(err)
		}
	}
	return nil
}

func (p *planner) addStreams(context.Context) error {
	for _, e := range p.file.Streams {
		err := e.Validate()
		if err == nil {
			err = p.add([]source{e.source()}, e.Detectors, e.Learners)
		}
		if err != nil {
			return e.Wrap(err)
		}
	}
	return nil
}

func (p *planner) addFolders(ctx context.Context) error {
	for _, e := range p.file.Logs {
		sources, err := p.folderSources(ctx, e)
		if err != nil {
			return err
		}
		if err := p.add(sources, e.Detectors, nil); err != nil {
			return e.Wrap(err)
		}
	}
	return nil
}

// add plans the logs of the sources, with the common detectors and their own.
func (p *planner) add(sources []source, ownDetectors, ownLearners []detectorEntry) error {
	if p.file.Detectors == nil && len(ownDetectors)+len(ownLearners) == 0 {
		ownDetectors = []detectorEntry{{Detector: defaultDetector}}
	}
	own, err := expand(ownDetectors, p.catalogue.detector)
	if err != nil {
		return err
	}
	learners, err := expand(ownLearners, p.learner)
	if err != nil {
		return err
	}
	settings, err := combine(p.common, own, learners)
	if err != nil {
		return err
	}
	for _, s := range slices.Concat(p.common, own, learners) {
		if err := p.plan.Run.note(s); err != nil {
			return err
		}
	}
	tuned := slices.DeleteFunc(slices.Clone(settings), func(s *setting) bool { return s.grid == "" })
	for _, s := range sources {
		if !p.wanted(s.id) {
			continue
		}
		switch {
		case s.tuning:
			err = p.addLogs(s, []uint64{0}, true, tuned)
		case !s.seeded:
			err = p.addLogs(s, []uint64{0}, false, settings)
		default:
			if err = p.addLogs(s, seedsOf(s, p.plan.Run.Seeds), false, settings); err == nil && len(tuned) > 0 {
				err = p.addLogs(s, p.plan.Run.TuningSeeds, true, tuned)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) addLogs(s source, seeds []uint64, tuning bool, settings []*setting) error {
	if p.jobs += len(seeds) * max(len(settings), 1); p.jobs > maxJobs {
		return errTooManyJobs
	}
	for _, seed := range seeds {
		log := plannedLog{id: s.id, tuning: tuning, open: s.open}
		log.id.Seed = seed
		if _, twice := p.planned[log.id]; twice && tuning && s.seeded {
			return fmt.Errorf("seed %d is for both tuning and reporting; use other seeds for one of them", seed)
		} else if twice {
			return fmt.Errorf("%s is listed twice; remove one, or give it another name", log.id.Label())
		}
		first := p.firsts[s.id.Scenario] == nil && !tuning
		if p.planned[log.id] = tuning; first {
			p.firsts[s.id.Scenario] = &s
		}
		logKey, curves := hash(p.plan.Run.Build, s.digest, seed), p.file.Curves.Value
		for _, setting := range settings {
			shown := curves == allCurves && !tuning || curves == firstCurves && first && setting.rivals <= mostShownSettings
			log.jobs = append(log.jobs, plannedJob{setting, Key{logKey, setting.key}, shown})
		}
		p.plan.logs = append(p.plan.logs, log)
	}
	return nil
}

func (p *planner) wanted(id eval.LogID) bool {
	return len(p.options.Only) == 0 || slices.ContainsFunc(p.options.Only, func(pattern string) bool {
		return matches(pattern, id.Scenario) || id.Log != "" && matches(pattern, id.Log)
	})
}

// addModels keeps the model of each scenario's first log, for drawing.
func (p *planner) addModels(context.Context) (err error) {
	run := &p.plan.Run
	for name, s := range p.firsts {
		if s.scenario != nil && s.scenario.Log == nil && p.file.Curves.Value != noCurves && err == nil {
			run.Models[name], err = diagram(s.scenario, run.Seeds[0])
		}
	}
	return err
}

// finish writes the planned jobs into the run, now that their number is known to be sane.
func (p *planner) finish(context.Context) error {
	run := &p.plan.Run
	if len(run.Entries)+p.jobs > maxJobs {
		return errTooManyJobs
	}
	run.Entries = slices.Grow(run.Entries, p.jobs)
	for _, log := range p.plan.logs {
		for _, job := range log.jobs {
			labels := eval.Job{LogID: log.id, Tuning: log.tuning, Detector: job.spec, Grid: job.grid, Timing: string(job.Timing)}
			run.Entries = append(run.Entries, Entry{Job: labels, Key: job.key, Shown: job.shown})
		}
	}
	reported := slices.ContainsFunc(run.Entries, func(e Entry) bool { return !e.Tuning })
	if !reported && len(p.options.Only) > 0 {
		return fmt.Errorf("no scenario or reported log of %s matches %s; check --only", run.Name, strings.Join(p.options.Only, " or "))
	} else if !reported {
		return p.file.Errorf("the experiment has no jobs; check its detectors, and the noise levels that it keeps")
	}
	if len(p.file.Scenarios)+len(p.file.Streams) == 0 && p.file.Planted == nil {
		run.Seeds = nil
		p.warnIf(p.options.Seeds != 0 || p.options.FirstSeed != 0, "seeds have no effect, as no log is simulated")
	}
	p.warnIf(len(p.file.Logs) == 0 && p.file.Order.Value == string(drift.FileOrder), "file order has no effect, as no log is read from a file")
	p.warnIf(len(p.file.Logs) == 0 && p.file.Planted == nil && p.options.Read != logfile.Options{}, "the flags that read a log have no effect here; in a scenario, write them under log")
	if !slices.ContainsFunc(p.plan.logs, func(log plannedLog) bool { return log.tuning && log.id.Log == "" }) {
		run.TuningSeeds = nil
		p.warnIf(p.options.TuningSeeds != 0, "tuning seeds have no effect, as no grid runs on a simulated log")
	}
	if share := p.file.TuningShare.Value; share > 0 && len(p.file.Logs) > 0 {
		run.TuningShare, run.SplitSeed = share, p.file.SplitSeed
	} else {
		p.warnIf(share > 0, "the tuning share has no effect, as no log is read from a file; simulated logs have tuning_seeds")
	}
	maps.DeleteFunc(run.Rule.Tolerances, func(scenario string, _ int) bool { return p.firsts[scenario] == nil })
	run.sort()
	return run.Relabel(p.options.Labels...)
}

func (p *planner) warnIf(applies bool, warning string) {
	if applies && !slices.Contains(p.plan.Warnings, warning) {
		p.plan.Warnings = append(p.plan.Warnings, warning)
	}
}
