// Package simulator runs a process model under a plan of drifts, and returns
// the event log together with its truth.
package simulator

import (
	"context"
	"errors"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A Scenario is a model and all that happens to it. Running one does not
// modify it, so runs may share it.
type Scenario struct {
	Name, Description string
	// Cases is how many cases the log has before filtering.
	Cases int
	// Labels are free words to group results by, such as load: heavy.
	Labels map[string]string
	// Filter is applied before detection.
	Filter eventlog.Filter
	// Digest identifies the files that the scenario was read from.
	Digest string
}

// Options vary one run of a scenario. The zero Options run it as it is written.
type Options struct {
	Seed uint64
	// Cases, unless it is 0, replaces the number of cases. Drifts move in proportion.
	Cases int
	// Magnitude, unless it is 0, replaces the magnitude of every drift.
	Magnitude float64
	// Noise, unless it is nil, replaces the share of events that noise disturbs.
	Noise *float64
	// Twin leaves the drifts out, and keeps the random numbers.
	Twin bool
	// Unfiltered leaves the scenario's filter out.
	Unfiltered bool
}

// A Result is the outcome of a run.
type Result struct {
	// Log is in time order.
	Log   *eventlog.Log
	Truth drift.Truth
	// Noise is the share of events that noise disturbed.
	Noise float64
	// Load is the share of its working time for which the busiest pool was busy.
	Load     float64
	Warnings []string
}

// Run simulates the scenario.
func (s *Scenario) Run(context.Context, Options) (Result, error) {
	return Result{}, errors.ErrUnsupported
}
