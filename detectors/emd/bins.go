package emd

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
)

// eventTime says which time of an event is binned.
type eventTime string

const (
	noTime      eventTime = "none"
	serviceTime eventTime = "service"
	sojournTime eventTime = "sojourn"
	autoTime    eventTime = "auto" // service if the log has start times, else sojourn
)

// in returns the time that t stands for in a log.
func (t eventTime) in(log *eventlog.Log) eventTime {
	switch {
	case t != autoTime:
		return t
	case log.HasStarts():
		return serviceTime
	}
	return sojournTime
}

// binMethod says how the edges between bins are chosen.
type binMethod string

const (
	kMeans         binMethod = "kmeans"
	kMeansPlusPlus binMethod = "kmeans++"
	percentile     binMethod = "percentile"
)

const maxBins = 100

// A binning puts the times of each activity, over the whole log, into bins that
// are numbered from the shortest times.
type binning struct {
	time        eventTime
	method      binMethod
	k           int
	percentiles []float64
	seed        int
}

func (b binning) validate() error {
	switch {
	case max(b.k, len(b.percentiles)+1) > maxBins:
		return fmt.Errorf("there are too many bins; use at most %d", maxBins)
	case len(b.percentiles) > 0 && b.method != percentile:
		return fmt.Errorf("percentiles mean nothing to bins=%s; add bins=percentile", b.method)
	}
	return nil
}

// count returns the most bins that an activity can have.
func (b binning) count() int {
	switch {
	case b.time == noTime:
		return 1
	case len(b.percentiles) > 0:
		return len(b.percentiles) + 1
	}
	return b.k
}

// apply returns the bin of each event, or nil if times do not count. An event
// whose time is unknown goes to bin 0, and has no say in the edges.
func (b binning) apply(ctx context.Context, log *eventlog.Log) ([]uint8, error) {
	b.time = b.time.in(log)
	switch {
	case b.time == noTime || log.Events() == 0:
		return nil, nil
	case !log.HasTimes():
		return nil, errors.New("the log has no times; use time=none")
	case b.time == serviceTime && !log.HasStarts():
		return nil, errors.New("the log has no start times; use time=sojourn, which needs only completions")
	}
	times := make([][]float64, log.Activities.Len())
	b.eachTime(log, func(e int, seconds float64) {
		times[log.Activity[e]] = append(times[log.Activity[e]], seconds)
	})
	edges := make([][]float64, len(times))
	err := inParallel(ctx, runtime.GOMAXPROCS(0), len(times), func(_, activity int) error {
		edges[activity] = b.edges(times[activity])
		return nil
	})
	bins := make([]uint8, log.Events())
	b.eachTime(log, func(e int, seconds float64) {
		bin, _ := slices.BinarySearch(edges[log.Activity[e]], seconds)
		bins[e] = uint8(bin)
	})
	return bins, err
}

// eachTime visits the events whose time is known.
func (b binning) eachTime(log *eventlog.Log, visit func(event int, seconds float64)) {
	for c := range log.Len() {
		for e, end := log.Span(c); e < end; e++ {
			seconds := log.Service(e)
			if b.time == sojournTime {
				seconds = log.Sojourn(c, e)
			}
			if !math.IsNaN(seconds) {
				visit(e, seconds)
			}
		}
	}
}

// edges sorts the times, and returns the longest one of each bin but the last.
// No bin is empty.
func (b binning) edges(times []float64) []float64 {
	if len(times) == 0 {
		return nil
	}
	slices.Sort(times)
	var edges []float64
	switch b.method {
	case kMeans:
		edges = newSample(times).bestEdges(b.k)
	case kMeansPlusPlus:
		edges = newSample(times).lloydEdges(b.k, rand.New(rand.NewPCG(uint64(b.seed), 0)))
	case percentile:
		edges = b.percentileEdges(times)
	}
	slices.Sort(edges)
	return slices.DeleteFunc(slices.Compact(edges), func(edge float64) bool { return edge == times[len(times)-1] })
}

// percentileEdges divides the times as linearly interpolated percentiles do.
func (b binning) percentileEdges(sorted []float64) []float64 {
	edges := make([]float64, b.count()-1)
	for i := range edges {
		rank := float64(100 * (i + 1) / b.k)
		if len(b.percentiles) > 0 {
			rank = b.percentiles[i]
		}
		edges[i] = sorted[int(rank*float64(len(sorted)-1)/100)]
	}
	return edges
}
