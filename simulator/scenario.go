package simulator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/traces"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// DefaultCases is the number of cases of a scenario file that states none.
const DefaultCases = 5000

// The other defaults, and the limits, of a scenario.
const (
	defaultQueueLimit = 100_000
	earliestYear      = 1000
	mostCases         = 1_000_000_000
	mostDrifts        = 1000
	// mostHeldCases is the limit on a log that is not streamed.
	mostHeldCases = 10_000_000
)

var defaultStart = time.Date(2024, time.January, 1, 0, 0, 0, 0, time.UTC)

// A Scenario is a model or a log, and all that happens to it. Running one does not
// modify it, so runs may share it.
type Scenario struct {
	Name, Description string
	// Digest identifies the files that the scenario was read from.
	Digest string

	// Salt is mixed into the seed, so that the scenarios of one suite do not
	// share their random numbers.
	Salt string

	// Model is the process before any drift.
	Model *models.Model
	// ModelFor, unless it is nil, gives each seed a model in place of Model.
	ModelFor func(seed uint64) (*models.Model, error)
	// Log, unless it is nil, takes the place of Model: the drifts are planted in its cases.
	Log    *traces.Source
	Drifts []Drift
	// Magnitude is that of the drifts that have none of their own. 0 means 1.
	Magnitude float64
	// Cases is how many cases arrive after the warm-up. If CasesUpTo is set, the seed
	// picks a number up to that, and drifts that are placed by case move in proportion.
	Cases, CasesUpTo int
	// Start is when the first case arrives. The zero time means 2024-01-01.
	Start time.Time
	// WarmUp is how many cases come first, to fill the queues, or [AutoWarmUp].
	WarmUp int
	// QueueLimit is how many tasks may wait for a pool. 0 means 100,000.
	QueueLimit int

	// Noise is the share of events that are disturbed, in the ways of NoiseMix.
	Noise    float64
	NoiseMix NoiseMix
	// Coarsen rounds every time in the log down to a multiple of itself.
	Coarsen time.Duration
	// CompleteOnly leaves start times out.
	CompleteOnly bool
	// Export is [Whole] if it is empty. One that shows cases of the warm-up
	// takes a WarmUp of 0 for [AutoWarmUp].
	Export Export
	// CutOff is short for [CutBoth] with, unless WarmUp is set, 500 cases of warm-up.
	CutOff bool
	// Filter is applied before cases are ordered and counted. A case that it
	// leaves with no events is left out.
	Filter eventlog.Filter

	filterPos yamlfile.Pos
}

// Options vary one run of a scenario. The zero Options run it as it is written.
type Options struct {
	Seed uint64
	// Cases, unless it is 0, replaces the number of cases. Drifts that are
	// placed by case move in proportion.
	Cases int
	// Magnitude, unless it is 0, replaces the magnitude of every drift.
	Magnitude float64
	// Noise, unless it is nil, replaces the share of events that noise disturbs.
	Noise *float64
	// Twin leaves the drifts out, and keeps the random numbers.
	Twin bool
	// Unfiltered leaves the scenario's filter out.
	Unfiltered bool
	// Labelled adds to the truth the kinds of the edits, and each case's version.
	Labelled bool `json:",omitempty"`
}

// A Result is the outcome of a run.
type Result struct {
	// Log is in time order. A simulated case's id is its number in order of arrival.
	Log   *eventlog.Log
	Truth drift.Truth
	// Events is the number of events in the log.
	Events int
	// Load is the work done by the busiest pool, as a share of its capacity.
	Load     float64
	Warnings []string
}

// Run simulates the scenario. It fails on a deadlock, an endless loop or a
// queue past its limit, and names the element and the case.
func (s *Scenario) Run(ctx context.Context, o Options) (Result, error) {
	if cases := s.with(o).Cases; cases > mostHeldCases && s.Log == nil {
		return Result{}, fmt.Errorf("a log of %d cases is too large to keep in memory; use at most %d, or write it to a file with simulate", cases, mostHeldCases)
	}
	return s.Stream(ctx, o, nil)
}

// Stream is [Scenario.Run] for a log that need not fit in memory: the cases go
// to w in batches, and the result has no Log. Memory follows the number of
// cases that arrive while one runs; but a planted log is made whole first.
func (s *Scenario) Stream(ctx context.Context, o Options, w eventlog.Writer) (Result, error) {
	if s.Log != nil {
		return s.plant(ctx, o, w)
	}
	warmed, warnings, err := s.warmedUp(ctx, o)
	if err != nil {
		return Result{}, err
	}
	e, err := warmed.prepare(o, w)
	if err != nil {
		return Result{}, err
	}
	e.plan.warnings = append(e.plan.warnings, warnings...)
	if err := e.run(ctx); err != nil {
		return Result{}, err
	}
	return e.result()
}

// Validate reports what can be known to be wrong without simulating.
func (s *Scenario) Validate() error {
	if s.Log != nil {
		_, err := s.newPlanting(Options{})
		return err
	}
	_, err := s.prepare(Options{}, nil)
	return err
}

func (s *Scenario) prepare(o Options, w eventlog.Writer) (*engine, error) {
	run := s.with(o)
	if err := cmp.Or(s.validateSettings(), run.validateSettings()); err != nil {
		return nil, err
	}
	if s.ModelFor != nil {
		var err error
		if run.Model, err = s.ModelFor(o.Seed); err != nil {
			return nil, err
		}
	}
	p, err := newPlan(run, s.Cases, s.seedKey(o))
	if err != nil {
		return nil, err
	}
	if o.Twin {
		p.drifts, p.warnings, p.staff.keepsPeople = nil, nil, true
	}
	r, err := newRecorder(run, p, w, o.Labelled)
	if err != nil {
		return nil, err
	}
	return newEngine(run, p, r), nil
}

func (s *Scenario) seedKey(o Options) key { return key(0).with(key(salted(o.Seed, s.Salt))) }

func salted(seed uint64, salt string) uint64 {
	if salt == "" {
		return seed
	}
	return uint64(keyOf(salt).with(key(seed)))
}

// with returns the scenario with the options, the defaults and the random ranges filled in.
func (s *Scenario) with(o Options) *Scenario {
	run := *s
	run.Cases, run.CasesUpTo = cmp.Or(o.Cases, drawn(s.Cases, s.CasesUpTo, s.seedKey(o).with(casesKey))), 0
	run.QueueLimit = cmp.Or(s.QueueLimit, defaultQueueLimit)
	if s.Start.IsZero() {
		run.Start = defaultStart
	}
	run.Export = cmp.Or(s.Export, Whole)
	if s.CutOff {
		run.Export, run.WarmUp = cmp.Or(s.Export, CutBoth), cmp.Or(s.WarmUp, leastWarmUp)
	} else if s.Export.showsWarmUp() {
		run.WarmUp = cmp.Or(s.WarmUp, AutoWarmUp)
	}
	run.Magnitude, run.Noise = cmp.Or(o.Magnitude, s.Magnitude), *cmp.Or(o.Noise, &s.Noise)
	run.NoiseMix = s.NoiseMix.chances(run.Noise)
	if o.Unfiltered {
		run.Filter = eventlog.Filter{}
	}
	run.Drifts = slices.Clone(s.Drifts)
	for i := range run.Drifts {
		d := &run.Drifts[i]
		d.drawRanges(s.seedKey(o).with(driftKey).with(key(i)))
		d.Magnitude, d.Shape = cmp.Or(o.Magnitude, d.Magnitude, s.Magnitude), cmp.Or(d.Shape, drift.Sudden)
	}
	return &run
}

func (s *Scenario) validateSettings() error {
	if s.Model == nil && s.Log == nil {
		return errors.New("the scenario has no model; name one, such as model: insurance, or a log, such as log: orders.csv")
	}
	if cases := max(s.Cases, s.CasesUpTo); s.Log != nil && cases > mostHeldCases {
		return fmt.Errorf("a planted log of %d cases is too large to keep in memory; use at most %d", cases, mostHeldCases)
	}
	if !isRange(s.Cases, s.CasesUpTo) {
		return errBackwardRange
	}
	for i := range s.Drifts {
		if err := s.Drifts[i].validateRanges(); err != nil {
			return s.Drifts[i].pos.Wrap(err)
		}
	}
	if s.CutOff && cmp.Or(s.Export, CutBoth) != CutBoth {
		return errors.New("cut_off is an export too; keep only export")
	}
	return cmp.Or(checkDriftCount(len(s.Drifts)), checkCount("cases", s.Cases, 1), checkCount("cases", s.CasesUpTo, 0),
		checkCount("warm_up", s.WarmUp, AutoWarmUp),
		oneOf("export", cmp.Or(s.Export, Whole), exports),
		checkCount("queue_limit", s.QueueLimit, 0), checkMagnitude(s.Magnitude), checkNoise(s.Noise, s.NoiseMix))
}

func checkDriftCount(n int) error {
	if n > mostDrifts {
		return fmt.Errorf("there are %d drifts; use at most %d", n, mostDrifts)
	}
	return nil
}

func checkNoise(level float64, mix NoiseMix) error {
	if !(min(level, mix.Missing, mix.Extra, mix.Swapped) >= 0 && level <= 1+1e-9) {
		return errors.New("noise is out of range; use a share of the events from 0 to 1, such as 0.05")
	}
	return nil
}

func checkCount(name string, n, least int) error {
	if n < least || n > mostCases {
		return fmt.Errorf("%s is %d; use %d to %d", name, n, least, mostCases)
	}
	return nil
}
