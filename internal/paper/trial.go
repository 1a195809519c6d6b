package paper

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/simulator"
)

// Window is the size whose curves the claims measure and the figures show, as
// the paper's Fig. 4 does.
const Window = 600

// The smallest and the largest size of the paper.
const smallWindow, largeWindow = 200, 800

// A View is one of the paper's scenarios, seen by emd with one setting.
type View struct {
	scenario string
	changes  int
	time     string // the detector's parameter
	cost     string // of each edit
}

// The views that the paper draws.
var (
	Bose        = View{scenario: "bose", changes: 4, time: "none", cost: "1"}
	LongTerm    = View{scenario: "long-term", changes: 1, time: "none", cost: "1"}
	ArrivalRate = View{scenario: "arrival-rate", changes: 6, time: "sojourn", cost: "1"}
	TimeInduced = View{scenario: "time-induced", changes: 1, time: "service", cost: "1"}
)

// The views that it only speaks of.
var (
	steady             = View{scenario: "steady", changes: 0, time: "none", cost: "1"}
	arrivalRateUntimed = View{scenario: "arrival-rate", changes: 6, time: "none", cost: "1"}
	arrivalRateDearer  = View{scenario: "arrival-rate", changes: 6, time: "sojourn", cost: "2"}
	timeInducedUntimed = View{scenario: "time-induced", changes: 1, time: "none", cost: "1"}
)

// Job returns the view's job on a seed, or nil if the run has none with the
// paper's curves.
func (v View) Job(run *experiments.Run, seed uint64) *experiments.Entry {
	for i := range run.Entries {
		job := &run.Entries[i]
		if job.Scenario != v.scenario || job.Seed != seed || len(job.Truth.Changes) != v.changes {
			continue
		}
		spec, err := detectors.ParseSpec(job.Detector)
		set := run.Parameters[job.Detector]
		if err == nil && spec.Name == "emd" && set["time"] == v.time && set["rename"] == v.cost && set["indel"] == v.cost &&
			!slices.ContainsFunc([]int{smallWindow, Window, largeWindow}, func(size int) bool { return curveOf(job, size).Values == nil }) {
			return job
		}
	}
	return nil
}

// A trial is a view on one seed.
type trial struct {
	*experiments.Entry
	score scoring.Score
	// log is the whole log, before the scenario's filter.
	log *eventlog.Log
}

// trialsOf returns the trials of the claims' views that a run has on a seed.
func trialsOf(ctx context.Context, run *experiments.Run, claims []claim, seed uint64) (map[View]*trial, error) {
	trials, logs := map[View]*trial{}, map[string]*eventlog.Log{}
	for _, c := range claims {
		for _, view := range c.on {
			job := view.Job(run, seed)
			if job == nil {
				continue
			}
			if logs[view.scenario] == nil {
				var err error
				if logs[view.scenario], err = simulate(ctx, view, seed); err != nil {
					return nil, err
				}
			}
			trials[view] = &trial{job, run.Rule.ScoreJob(job.Job), logs[view.scenario]}
		}
	}
	return trials, nil
}

// simulate makes a log again, as a run keeps none. It is unfiltered, and shows
// the attributes that the detector could not see.
func simulate(ctx context.Context, view View, seed uint64) (*eventlog.Log, error) {
	scenario, err := scenarios.Load(view.scenario)
	if err != nil {
		return nil, err
	}
	for i := range scenario.Model.Attributes {
		scenario.Model.Attributes[i].Visible = true
	}
	result, err := scenario.Run(ctx, simulator.Options{Seed: seed, Unfiltered: true})
	if err != nil {
		return nil, err
	}
	return result.Log, nil
}
