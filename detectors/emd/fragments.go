package emd

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// A log taken from a running system begins with the tails of the cases that were
// under way, and ends with the heads of others. These fragments differ from whole
// traces, though nothing changed.

// wholeCases returns the range [from, to) of cases between the fragments at a log's
// ends. A fragment begins within a long cycle time of an end, and on that side has
// an activity that hardly any other case has there. Without times there are none.
func wholeCases(log *eventlog.Log) (from, to int) {
	n := log.Len()
	cycles, began, end := make([]float64, n), make([]eventlog.Time, n), eventlog.NoTime
	for c := range n {
		finished := log.Finished(c)
		if began[c] = log.Began(c); finished == eventlog.NoTime {
			continue
		}
		cycles[c], end = finished.Since(began[c]), max(end, finished)
	}
	slices.Sort(cycles)
	long := cycles[n*99/100]

	from = leadingFragments(log, func(i int) (activity int32, nearEnd bool) {
		return activityAt(log.Trace(i), 0), began[i].Since(began[0]) < long
	})
	return from, n - leadingFragments(log, func(i int) (activity int32, nearEnd bool) {
		trace := log.Trace(n - 1 - i)
		return activityAt(trace, len(trace)-1), end.Since(began[n-1-i]) < long
	})
}

// leadingFragments counts the cases from one end of a log up to its last fragment,
// within a quarter of the log. Outermost gives the activity of the i'th case from
// that end, and whether it is near enough in time to be a fragment.
func leadingFragments(log *eventlog.Log, outermost func(i int) (activity int32, nearEnd bool)) int {
	var suspects []int32
	others := map[int32]int{}
	for i := range log.Len() {
		if activity, nearEnd := outermost(i); nearEnd && i == len(suspects) && i < log.Len()/4 {
			suspects = append(suspects, activity)
		} else {
			others[activity]++
		}
	}
	for i, activity := range slices.Backward(suspects) {
		if 100*others[activity] < log.Len() {
			return i + 1
		}
	}
	return 0
}

func activityAt(trace []int32, e int) int32 {
	if len(trace) == 0 {
		return outside
	}
	return trace[e]
}
