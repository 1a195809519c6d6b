package gate

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

// A Comparison is one metric of one detector in the baseline and now.
type Comparison struct {
	Detector string
	// Order is how the cases were numbered. One detector in two orders is compared twice.
	Order drift.Order
	// Scenario is empty for all the scenarios together.
	Scenario          string
	Metric            *scoring.Metric
	Baseline, Current scoring.Figure
	// P is the chance that seed noise alone gives so clear a loss in any of the
	// comparisons. It is undefined where there is no loss to test.
	P scoring.Figure
	// Failure says why this is a regression, and is empty if it is not.
	Failure string
}

// Name gives the detector, with its order if that is not the usual one.
func (c Comparison) Name() string { return contestant{c.Detector, c.Order}.String() }

// String names the scenario, detector and metric, with the figures and any failure.
func (c Comparison) String() string {
	scope := "over all scenarios"
	if c.Scenario != "" {
		scope = "on " + c.Scenario
	}
	text := fmt.Sprintf("%s %s: %s %s", c.Name(), scope, c.Metric.Name, c.change())
	if c.Failure != "" {
		text += ", " + c.Failure
	}
	return text
}

func (c Comparison) change() string {
	return c.Metric.Format(c.Baseline) + " → " + c.Metric.Format(c.Current)
}

// loss is positive if the current figure is the worse one.
func (c Comparison) loss() float64 { return c.Metric.Badness(c.Current) - c.Metric.Badness(c.Baseline) }

// A Verdict is the outcome of a [Gate].
type Verdict struct {
	// Paired is set if the runs have the same seeds throughout.
	Paired      bool
	Comparisons []Comparison
}

// Regressions returns the comparisons that fail the gate. It passes if there are none.
func (v *Verdict) Regressions() []Comparison {
	return slices.DeleteFunc(slices.Clone(v.Comparisons), func(c Comparison) bool { return c.Failure == "" })
}
