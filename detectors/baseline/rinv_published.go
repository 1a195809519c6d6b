package baseline

import (
	"context"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// asPublished reports every cluster that is a stretch or more into the log. The
// study means to keep changes a stretch apart, but measures from their indexes in
// a list in place of their positions.
func (d *rinv) asPublished(ctx context.Context, log *eventlog.Log, size int) (detectors.Result, error) {
	ends := detectors.Curve{Name: endsName, Window: size, Positions: make([]int, log.Len()), Values: stretchEnds(ctx, log, size)}
	for i := range ends.Positions {
		ends.Positions[i] = i
	}
	var found []drift.Detection
	for _, c := range clusters(ends.Values, d.radius) {
		if c.centre >= float64(size) {
			found = append(found, detection(int(math.Round(c.centre))+studyOffset, 0, c.weight))
		}
	}
	return resultOf(found, ends, 1).Needing(size, 1, log.Len()), ctx.Err()
}

// stretchEnds has a 1 for each case at which a stretch of at least that size
// begins or has just ended. Like the study, it passes over the first case, and
// has only directly-follows relations: the study looks up the others, and never sets them.
func stretchEnds(ctx context.Context, log *eventlog.Log, size int) []float64 {
	const start = 1
	ends := make([]float64, log.Len()+1)
	since := map[int32]int{} // by relation, the case at which it last came or went
	closeStretch := func(relation int32, c int) {
		if from := max(since[relation], start); c-from >= size {
			ends[from], ends[c] = 1, 1
		}
		since[relation] = c
	}
	pair := window.NewPair(log, window.DirectlyFollows(log).Once())
	for c := start + 1; c < log.Len() && ctx.Err() == nil; c++ {
		before, after := pair.Items(c-1), pair.Items(c)
		for _, cases := range [...][2][]int32{{before, after}, {after, before}} {
			for _, relation := range cases[0] {
				if _, inBoth := slices.BinarySearch(cases[1], relation); !inBoth {
					closeStretch(relation, c)
				}
			}
		}
	}
	for relation := range since {
		closeStretch(relation, log.Len())
	}
	// Where the log itself begins and ends, nothing has changed.
	clear(ends[:min(start+1, len(ends))])
	return ends[:log.Len()]
}
