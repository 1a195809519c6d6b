package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/traces"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/simulator"
)

const (
	// leastPlanted is the size of the smallest log that a change can be placed and scored in.
	leastPlanted = 200
	// mostRedeals lets a weak edit of a small log miss every case by chance, and not end the run.
	mostRedeals = 200
	// twinsPerSeed gives the rate of false alarms about as many logs as a strength has.
	twinsPerSeed = 4
	// casesPerTolerance keeps the tolerance of a small log from covering most of it.
	casesPerTolerance = 20
)

// A plantedEntry has drifts picked for real logs, and planted in them.
type plantedEntry struct {
	yamlfile.Pos
	// Log is a file or a folder.
	Log       string                `doc:"A log or a folder of logs, from the experiment's folder; or use --data."`
	Strengths yamlfile.Map[float64] `doc:"The sizes of the drifts, by name."`
	MostCases int                   `yaml:"most_cases" least:"200" doc:"Of a larger log, each planted log takes so many cases. By default all."`
}

func (p *planner) addPlanted(ctx context.Context) error {
	sources, err := p.plantedSources(ctx)
	if err != nil || len(sources) == 0 {
		return err
	}
	return p.add(sources, nil, nil)
}

// plantedSources reads the logs. In a folder, it passes over those that cannot take drifts.
func (p *planner) plantedSources(ctx context.Context) (sources []source, err error) {
	e := p.file.Planted
	switch {
	case e == nil:
		return nil, nil
	case e.Log == "":
		return nil, fmt.Errorf("%s needs a log; name it, or a folder of logs, with --data", p.file.name)
	case len(e.Strengths) == 0 || e.MostCases != 0 && e.MostCases < leastPlanted:
		return nil, e.Errorf("planted needs strengths, such as {50%%: 0.5, 5%%: 0.05}, and any most_cases to be %d or more", leastPlanted)
	}
	if err := (scenarioEntry{Pos: e.Pos, Strengths: e.Strengths}).check(1); err != nil {
		return nil, err
	}
	paths, err := logsAt(p.file.path(e.Log))
	if err != nil {
		return nil, err
	}
	var refusals []error
	for _, path := range paths {
		own, err := p.plantIn(ctx, path)
		if sources = append(sources, own...); err != nil {
			refusals = append(refusals, err)
		}
	}
	if len(sources) == 0 || ctx.Err() != nil {
		return nil, cmp.Or(ctx.Err(), errors.Join(refusals...))
	}
	for _, err := range refusals {
		p.warnIf(true, "left out: "+err.Error())
	}
	return sources, nil
}

// logsAt returns the log at a path, or those in the folder there.
func logsAt(path string) (logs []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, fmt.Errorf("%w; name a log, or a folder of logs", err)
	}
	if _, isLog := logfile.Stem(path); isLog || !info.IsDir() {
		return []string{path}, nil
	}
	files, err := os.ReadDir(path)
	for _, file := range files {
		if _, isLog := logfile.Stem(filepath.Join(path, file.Name())); isLog {
			logs = append(logs, filepath.Join(path, file.Name()))
		}
	}
	if err == nil && len(logs) == 0 {
		err = fmt.Errorf("%s holds no log; name a log, or the folder that they are in", path)
	}
	return logs, err
}

// plantIn returns a scenario for each kind of drift that suits a log, at each strength, and one with none.
func (p *planner) plantIn(ctx context.Context, path string) (sources []source, err error) {
	stem, _ := logfile.Stem(path)
	name, e := filepath.Base(stem), p.file.Planted
	if _, taken := p.plan.Run.Rule.Tolerances[name+"-twin"]; taken {
		return nil, fmt.Errorf("%s has the name of another log; rename it", path)
	}
	read := p.options.Read
	read.Order = drift.TimeOrder
	log, err := simulator.ReadLog(ctx, path, read)
	if err != nil {
		return nil, err
	}
	if len(log.Slots) < leastPlanted {
		return nil, fmt.Errorf("%s has %d cases with a time; use a log of %d or more", path, len(log.Slots), leastPlanted)
	}
	cases := min(len(log.Slots), cmp.Or(e.MostCases, len(log.Slots)))
	p.warnIf(cases < len(log.Slots), fmt.Sprintf("%s: each planted log has %d of the %d cases; for more, raise most_cases in a copy of the suite", name, cases, len(log.Slots)))
	for _, note := range log.Notes {
		p.warnIf(true, name+": "+note)
	}
	log.Notes = nil // or every scenario would repeat them

	digest := log.Digest()
	scenario := func(kind, edit string) *simulator.Scenario {
		s := &simulator.Scenario{Name: name + "-" + kind, Salt: kind, Digest: hash(digest, cases, kind, edit), Log: log, Cases: cases}
		p.plan.Run.Rule.Tolerances[s.Name] = min(p.file.Tolerance.Value, cases/casesPerTolerance)
		return s
	}
	var unsuited []string
	for _, proposal := range log.Propose() {
		if proposal.Edit == "" {
			unsuited = append(unsuited, proposal.Name)
			continue
		}
		own, err := sized(scenario(proposal.Name, proposal.Edit), proposal, e.Strengths)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		sources = append(sources, own...)
	}
	p.warnIf(len(unsuited) > 0, fmt.Sprintf("%s has no place for these kinds of drift: %s", name, strings.Join(unsuited, ", ")))
	twin := simulated(name+"-twin", scenario("twin", ""), variant{})
	twin.repeats = twinsPerSeed
	return append(sources, twin), nil
}

// sized puts the proposed drift in the middle half of a scenario's log, at each size.
func sized(s *simulator.Scenario, proposal traces.Proposal, sizes yamlfile.Map[float64]) (sources []source, err error) {
	edit, err := edits.Parse(proposal.Edit)
	s.Drifts = []simulator.Drift{{Edits: []edits.Edit{edit}, At: simulator.Place{Case: s.Cases / 4}, Latest: simulator.Place{Case: s.Cases * 3 / 4}}}
	for _, size := range sizes {
		v := variant{Options: simulator.Options{Magnitude: size.Value / proposal.Size}, strength: size.Key, redeals: mostRedeals}
		sources = append(sources, simulated(s.Name, s, v))
	}
	return sources, err
}

// seedsOf returns the seeds of a source: those given, and for one that repeats, those that follow.
func seedsOf(s source, seeds []uint64) []uint64 {
	all := slices.Clone(seeds)
	for i := range max(s.repeats-1, 0) * len(seeds) {
		all = append(all, slices.Max(seeds)+1+uint64(i))
	}
	return all
}
