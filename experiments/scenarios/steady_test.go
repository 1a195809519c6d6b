package scenarios_test

import (
	"math"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// A period is a length on the calendar.
type period struct{ months, hours int }

// periodOf returns the longest cycle of a drift-free scenario, or an hour if it has none.
func periodOf(name string) period {
	const day = 24
	for p, habits := range map[period][]string{
		{months: 12}:      {"seasons"},
		{months: 1}:       {"month-end"},
		{hours: 14 * day}: {"rota"},
		{hours: 7 * day}:  {"hours", "holidays", "rhythm", "calendar-work", "batch-schedule-low", "leave", "mixed", "300"},
		{hours: day}:      {"import", "shifts", "batch-schedule-high"},
	} {
		for _, habit := range habits {
			if strings.HasPrefix(name, "hard-none-"+habit) {
				return p
			}
		}
	}
	return period{hours: 1}
}

// totals are those of the cases that began in some stretch of time.
type totals struct{ days, cases, events, cycle, waiting float64 }

// byPeriod returns the totals of each whole period after the log's first case.
func byPeriod(l *eventlog.Log, p period) (whole []totals) {
	opening := l.Began(0).UTC()
	end := func(n int) time.Time {
		return opening.AddDate(0, n*p.months, 0).Add(time.Duration(n*p.hours) * time.Hour)
	}
	var sum totals
	for c := 1; c < l.Len(); c++ {
		for l.Began(c).UTC().After(end(len(whole) + 1)) {
			sum.days = end(len(whole)+1).Sub(end(len(whole))).Hours() / 24
			whole, sum = append(whole, sum), totals{}
		}
		from, to := l.Span(c)
		sum.cases, sum.events, sum.cycle = sum.cases+1, sum.events+float64(to-from), sum.cycle+l.Finished(c).Since(l.Began(c))
		for e := from; e < to; e++ {
			sum.waiting += l.Waiting(c, e)
		}
	}
	return whole
}

func means(periods []totals) map[string]float64 {
	var sum totals
	for _, p := range periods {
		sum = totals{sum.days + p.days, sum.cases + p.cases, sum.events + p.events, sum.cycle + p.cycle, sum.waiting + p.waiting}
	}
	return map[string]float64{
		"cases a day": sum.cases / sum.days, "events": sum.events / sum.cases,
		"cycle time": sum.cycle / sum.cases, "waiting time": sum.waiting / sum.cases,
	}
}

// runSteady requires a log with no change, no overloaded pool, and three cycles.
func runSteady(t *testing.T, s *simulator.Scenario, seed uint64) []totals {
	t.Helper()
	result := run(t, s, seed)
	periods := byPeriod(result.Log, periodOf(s.Name))
	if len(result.Truth.Changes) > 0 || result.Load > 0.97 || len(periods) < 3 {
		t.Fatalf("%s, seed %d: %d changes, a load of %.2f, and %d cycles", s.Name, seed, len(result.Truth.Changes), result.Load, len(periods))
	}
	return periods
}

func TestHardDriftFreeLogsShowThreeCycles(t *testing.T) {
	for _, l := range hardLevels(t) {
		if l.strength == 0 {
			runSteady(t, l.scenario, firstCheckSeed)
		}
	}
}

// The first and the last fifth of a log, in whole cycles, must be alike over many seeds.
func TestHardDriftFreeScenariosAreStationaryOrPeriodic(t *testing.T) {
	testenv.Long(t)
	const seeds = 100
	for _, l := range hardLevels(t) {
		if l.strength != 0 {
			continue
		}
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			// An export distorts the ends of a log, and a holiday its week. The process must not.
			s := *l.scenario
			if s.Export, s.Coarsen, s.CompleteOnly = simulator.Whole, 0, false; strings.Contains(l.name, "holidays") {
				s.Start = time.Date(2024, time.June, 3, 0, 0, 0, 0, time.UTC)
			}
			logs, cycles := make([][]totals, seeds), math.MaxInt
			for i := range logs {
				logs[i] = runSteady(t, &s, firstCheckSeed+uint64(i))
				cycles = min(cycles, len(logs[i]))
			}
			fifth, shifts := max(cycles/5, 1), map[string][]float64{}
			for _, periods := range logs {
				last := means(periods[cycles-fifth : cycles])
				for name, first := range means(periods[:fifth]) {
					shifts[name] = append(shifts[name], last[name]-first)
				}
			}
			for name, shift := range shifts {
				if got := standardErrors(shift); got > 4/math.Sqrt(seeds) {
					t.Errorf("%s: the ends differ by %.2f of one log's standard error", name, got)
				}
			}
		})
	}
}
