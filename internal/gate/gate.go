// Package gate decides whether detectors have become worse. It compares the scores
// of a run with those of its baseline, allows for seed noise, and applies floors.
package gate

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
)

// gateLevel is the chance that the gate fails a run that differs only in its
// seeds. It is under the promised 1 in 20 to leave room for scenarios that share
// random numbers, and over 1 in 32 so that a loss on five of five logs counts.
const gateLevel = 0.035

// gateMetrics are the metrics that the gate guards.
var gateMetrics = []*scoring.Metric{scoring.F1, scoring.Precision, scoring.Recall, scoring.FalseAlarmRate, scoring.LocationError, scoring.Delay, scoring.Explained}

// Results are the jobs of a run, such as an *experiments.Run.
type Results interface {
	// Jobs are the jobs that are done, and Missing those that were planned and are not.
	Jobs() []scoring.Job
	Missing() []scoring.Job
}

// A Gate decides whether detectors have become worse.
type Gate struct {
	Rule   scoring.Rule
	Floors []Floor
}

// Check compares a run with its baseline. It returns an error instead of a
// verdict if either run is incomplete, if current lacks a scenario or detector
// of the baseline, or if a floor applies to nothing.
//
// The runs may come from different builds, and a detector may have another
// `version` in its spec. A grid is compared at the setting that each run chose.
// What only current has is held to the floors alone. A baseline that has no
// [drift.Detection.Begun] is compared by Alarm on both sides.
func (g Gate) Check(baseline, current Results) (*Verdict, error) {
	if err := errors.Join(complete("baseline", baseline), complete("current run", current)); err != nil {
		return nil, err
	}
	if err := g.Rule.CheckTrack(baseline.Jobs()); err != nil {
		return nil, err
	}
	before, after := g.sides(baseline.Jobs()), g.sides(likeWithLike(baseline.Jobs(), current.Jobs()))
	before = renamed(before, after)
	if err := covers(after, before); err != nil {
		return nil, err
	}
	test := newPermutationTest(before, after)
	chances := test.chances()
	v := &Verdict{Paired: test.paired}
	for _, name := range contestants(after) {
		v.Comparisons = append(v.Comparisons, g.compare(name, before[name], after[name], chances)...)
	}
	for _, floor := range g.Floors {
		if err := floor.apply(v.Comparisons); err != nil {
			return nil, err
		}
	}
	return v, nil
}

// compare judges one detector: all scenarios together first, then each one.
func (g Gate) compare(name contestant, before, after side, chances map[cell]scoring.Figure) (all []Comparison) {
	kinds := before.kinds()
	was, is := before.pool(kinds), after.pool(kinds)
	steady := steadyLosses(before, after)
	for _, scenario := range slices.Sorted(maps.Keys(is)) {
		for _, m := range append(slices.Clip(gateMetrics), scoring.FailedJobs) {
			c := Comparison{Detector: name.spec, Order: name.order, Scenario: scenario, Metric: m, Baseline: m.Of(was[scenario]), Current: m.Of(is[scenario]), P: scoring.Figure(math.NaN())}
			if p, tested := chances[cell{name, scenario, m}]; tested && c.loss() > g.margin(m, scenario) {
				c.P = p
			}
			switch {
			case c.P <= gateLevel:
				c.Failure = fmt.Sprintf("beyond seed noise (p = %.2g)", c.P)
			case steady[scenario].metric == m:
				c.Failure = steady[scenario].why
			case m == scoring.FailedJobs && scenario != "" && c.Baseline == 0 && c.Current > 0:
				c.Failure = "where no job failed before"
			}
			if c.Baseline.Defined() || c.Current.Defined() {
				all = append(all, c)
			}
		}
	}
	blame(all)
	return all
}

// margin is the largest loss that is too small to matter, however steady it is.
func (g Gate) margin(m *scoring.Metric, scenario string) float64 {
	if m == scoring.LocationError || m == scoring.Delay {
		return float64(g.Rule.For(scenario).Tolerance) / 40
	}
	return 0
}

// blame adds to each overall failure the scenarios that lost most.
func blame(comparisons []Comparison) {
	for i, overall := range comparisons {
		if overall.Scenario != "" || overall.Failure == "" {
			continue
		}
		losers := slices.DeleteFunc(slices.Clone(comparisons), func(c Comparison) bool {
			return c.Scenario == "" || c.Metric != overall.Metric || math.IsNaN(c.loss()) || c.loss() <= 0
		})
		slices.SortStableFunc(losers, func(a, b Comparison) int { return cmp.Compare(b.loss(), a.loss()) })
		var names []string
		for _, c := range losers {
			names = append(names, fmt.Sprintf("%s (%s)", c.Scenario, c.change()))
		}
		if names != nil {
			comparisons[i].Failure += "; worst on " + suggest.Few(names)
		}
	}
}
