package experiments

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/simulator"
)

// A source makes or reads a log. A seeded one gives a log for each seed.
type source struct {
	id     eval.LogID
	seeded bool
	// tuning marks a log file that is kept for tuning.
	tuning bool
	// repeats, if it is above 1, multiplies the number of reported seeds.
	repeats int
	// scenario is nil unless the log is simulated, with the options.
	scenario *simulator.Scenario
	options  simulator.Options
	// redeals is how often a planted log is dealt anew if its edit meets no case.
	redeals int
	// digest identifies all but the seed that determines the log and its truth.
	digest string
	open   func(ctx context.Context, seed uint64) (labelled, error)
}

// labelled is a log with its truth.
type labelled struct {
	log      *eventlog.Log
	truth    drift.Truth
	warnings []string
}

// scenarioSources crosses the entry's scenarios with all that it sweeps.
func (p *planner) scenarioSources(e scenarioEntry) ([]source, error) {
	names, err := p.scenarioNames(e.Scenario)
	if err != nil {
		return nil, err
	}
	if err := e.check(len(names)); err != nil {
		return nil, err
	}
	var sources []source
	for _, name := range names {
		scenario, err := scenarios.Load(name)
		if err != nil {
			return nil, err
		}
		label := cmp.Or(e.Name, scenario.Name)
		if e.Unfiltered && e.Name == "" {
			label += "-unfiltered"
		}
		if err := p.setTolerance(label, e.Tolerance); err != nil {
			return nil, err
		}
		for _, v := range e.variants(len(scenario.Drifts) > 0) {
			sources = append(sources, simulated(label, scenario, v))
		}
	}
	return sources, nil
}

// setTolerance gives a scenario a tolerance of its own, unless that is nil.
func (p *planner) setTolerance(scenario string, tolerance *int) error {
	if tolerance == nil {
		return nil
	}
	tolerances := p.plan.Run.Rule.Tolerances
	if earlier, has := tolerances[scenario]; has && earlier != *tolerance {
		return fmt.Errorf("%s has the tolerances %d and %d; use one, or give this entry another name", scenario, earlier, *tolerance)
	}
	tolerances[scenario] = *tolerance
	return nil
}

// scenarioNames resolves a pattern over the built-in scenarios, a name or a path.
func (p *planner) scenarioNames(written string) ([]string, error) {
	builtIn := scenarios.Names()
	if names := slices.DeleteFunc(slices.Clone(builtIn), func(name string) bool { return !matches(written, name) }); len(names) > 0 {
		return names, nil
	}
	if path.Ext(written) == "" {
		return nil, suggest.Unknown("scenario", written, builtIn)
	}
	return []string{p.file.path(written)}, nil
}

func matches(pattern, name string) bool {
	matched, _ := path.Match(pattern, name) // a malformed pattern matches only itself
	return matched || pattern == name
}

func simulated(name string, scenario *simulator.Scenario, v variant) source {
	options := v.Options
	id := eval.LogID{
		Scenario: name, Magnitude: cmp.Or(options.Magnitude, scenario.Magnitude), Strength: v.strength,
		Noise: *cmp.Or(options.Noise, &scenario.Noise), Cases: v.sweptCases,
	}
	if options.Twin {
		id.Scenario, id.Magnitude = name+"-twin", 0
	}
	s := source{id: id, seeded: true, scenario: scenario, options: options, redeals: v.redeals, digest: hash(scenario.Digest, options)}
	s.open = s.simulate
	return s
}

func (s source) simulate(ctx context.Context, seed uint64) (labelled, error) {
	scenario := *s.scenario
	s.options.Seed = seed
	result, err := scenario.Run(ctx, s.options)
	for i := 0; i < s.redeals && errors.Is(err, simulator.ErrUnchanged); i++ {
		scenario.Salt += "+"
		result, err = scenario.Run(ctx, s.options)
	}
	return labelled{result.Log, result.Truth, result.Warnings}, err
}

// diagram returns the BPMN text of the model that a scenario starts from.
func diagram(scenario *simulator.Scenario, seed uint64) (string, error) {
	if scenario.ModelFor == nil {
		return string(bpmn.Marshal(scenario.Model)), nil
	}
	model, err := scenario.ModelFor(seed)
	if err != nil {
		return "", err
	}
	return string(bpmn.Marshal(model)), nil
}

func (e streamEntry) source() source {
	open := func(_ context.Context, seed uint64) (labelled, error) {
		log, truth, err := e.Log(seed)
		return labelled{log: log, truth: truth}, err
	}
	return source{id: eval.LogID{Scenario: e.Name}, seeded: true, digest: hash(e.Plan), open: open}
}
