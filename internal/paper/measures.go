package paper

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments"
)

// near is how many cases from a change its peak is looked for.
const near = 200

func curveOf(job *experiments.Entry, size int) detectors.Curve {
	for _, curve := range job.Curves {
		if curve.Window == size {
			return curve
		}
	}
	return detectors.Curve{}
}

// stretch returns the values of a curve between two positions, inclusive.
func (t *trial) stretch(size, from, to int) []float64 {
	curve := curveOf(t.Entry, size)
	first, _ := slices.BinarySearch(curve.Positions, from)
	end, _ := slices.BinarySearch(curve.Positions, to+1)
	return curve.Values[first:max(first, end)]
}

// peak returns the highest value of a curve near a change, counted from 0.
func (t *trial) peak(size, change int) float64 {
	at := t.Truth.Changes[change].Position
	return highest(t.stretch(size, at-near, at+near))
}

// edge returns the higher of the peaks where a period begins and ends.
func (t *trial) edge(period int) float64 {
	return max(t.peak(Window, period-1), t.peak(Window, period))
}

// period returns the cases between two changes. Period 0 precedes the first.
func (t *trial) period(n int) (from, to int) {
	from, to = 0, t.Truth.Cases
	if n > 0 {
		from = t.Truth.Changes[n-1].Position
	}
	if n < len(t.Truth.Changes) {
		to = t.Truth.Changes[n].Position
	}
	return from, to
}

// inside returns the values of a curve where both windows lie in one of the periods.
func (t *trial) inside(size int, periods ...int) (values []float64) {
	for _, n := range periods {
		from, to := t.period(n)
		values = append(values, t.stretch(size, from+size, to-size)...)
	}
	return values
}

// floor returns the usual height of a curve inside the periods.
func (t *trial) floor(size int, periods ...int) float64 {
	return stat.Mean(t.inside(size, periods...), nil)
}

// highest is NaN for no values, so that no claim holds on them.
func highest(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	return slices.Max(values)
}

// mean returns the mean of a measure over the cases of some periods. The
// scenario's filter must keep every case.
func (t *trial) mean(measure func(log *eventlog.Log, c int) float64, periods ...int) float64 {
	var values []float64
	for _, n := range periods {
		from, to := t.period(n)
		for c := from; c < min(to, t.log.Len()); c++ {
			values = append(values, measure(t.log, c))
		}
	}
	return stat.Mean(values, nil)
}

// percentWith measures the percentage of cases that have an activity.
func percentWith(activity string) func(*eventlog.Log, int) float64 {
	return func(log *eventlog.Log, c int) float64 {
		if code, ok := log.Activities.Code(activity); ok && slices.Contains(log.Trace(c), code) {
			return 100
		}
		return 0
	}
}

// minutesWaiting measures how long an event of a case waits for a clerk, on average.
func minutesWaiting(log *eventlog.Log, c int) float64 {
	from, to := log.Span(c)
	seconds := 0.0
	for e := from; e < to; e++ {
		if log.Activities.Name(log.Activity[e]) != answer { // which waits for the claimant
			seconds += log.Waiting(c, e)
		}
	}
	return seconds / 60 / float64(to-from)
}

// HistoryCheck is the activity that takes longer for difficult claims.
const HistoryCheck = "Low Medical History Check"

// ServiceMinutes returns the service times of the paper's Fig. 6: those of
// [HistoryCheck] in the time-induced scenario, by the difficulty of the claim.
func ServiceMinutes(ctx context.Context, seed uint64) (easy, difficult []float64, err error) {
	log, err := simulate(ctx, TimeInduced, seed)
	if err != nil {
		return nil, nil, err
	}
	isDifficult := log.CaseAttributes[0] // the model's only one
	for c, label := range isDifficult.Values {
		for e, end := log.Span(c); e < end; e++ {
			switch {
			case log.Activities.Name(log.Activity[e]) != HistoryCheck:
			case isDifficult.Labels.Name(int32(label)) == "true":
				difficult = append(difficult, log.Service(e)/60)
			default:
				easy = append(easy, log.Service(e)/60)
			}
		}
	}
	return easy, difficult, nil
}
