package simulator

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/driftbench/driftbench/eventlog"
)

// AutoWarmUp is the WarmUp for which a trial run says how many cases it takes
// to reach the steady state. They arrive before Start, so the log opens about then.
const AutoWarmUp = -1

const (
	// leastWarmUp gives even a process of short cases some to cut.
	leastWarmUp = 500
	// trialCases is the length of the trial run.
	trialCases = 2000
	// outlasted is the share of the trial's cases that the warm-up outlasts.
	outlasted = 0.999
	// mostWarmUp is the limit on an automatic warm-up, in lengths of the log or trial.
	mostWarmUp = 10
)

// discard is the writer of a run whose log nobody reads.
type discard struct{}

func (discard) Write(*eventlog.Log) error { return nil }

// warmedUp returns the scenario with a number in place of [AutoWarmUp], and any
// warning. The trial has no drifts, so a log and its twin get the same.
func (s *Scenario) warmedUp(ctx context.Context, o Options) (*Scenario, []string, error) {
	sized := s.with(o)
	if sized.WarmUp != AutoWarmUp {
		return s, nil, nil
	}
	trial := Scenario{Model: s.Model, ModelFor: s.ModelFor, Salt: s.Salt, Start: s.Start, QueueLimit: s.QueueLimit, Cases: trialCases}
	e, err := trial.prepare(Options{Seed: o.Seed}, discard{})
	if err != nil {
		return nil, nil, err
	}
	r := e.recorder
	r.lifetimes = make([]int64, 0, trialCases)
	if err := e.run(ctx); err != nil {
		return nil, nil, fmt.Errorf("in the trial run that sizes the warm-up: %w", err)
	}
	gap, needed := max(float64(r.latest-r.opens)/(trialCases-1), 1), 0.0
	if slices.Sort(r.lifetimes); len(r.lifetimes) > 0 {
		needed = math.Ceil(float64(r.lifetimes[int(outlasted*float64(len(r.lifetimes)))]) / gap)
	}
	var warnings []string
	most := float64(min(mostWarmUp*max(sized.Cases, trialCases), mostCases))
	if needed > most {
		warnings = append(warnings, fmt.Sprintf("some cases outlast the warm-up of %.0f cases, so the log lacks the oldest that would be running; write warm_up: %.0f", most, needed))
	}
	warmed := *s
	warmed.WarmUp = int(max(min(needed, most), leastWarmUp))
	warmed.Start = time.UnixMilli(sized.Start.UnixMilli() - int64(gap*float64(warmed.WarmUp))).Truncate(time.Minute)
	if warmed.Start.Year() < earliestYear {
		return nil, nil, fmt.Errorf("a warm-up of %d cases would begin before the year %d; give warm_up a number", warmed.WarmUp, earliestYear)
	}
	return &warmed, warnings, nil
}
