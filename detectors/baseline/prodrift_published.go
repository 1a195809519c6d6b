package baseline

import (
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// asPublished gives every run a row of its own. It counts a third of a window in
// tests, whatever the stride, and puts the change where the windows of the last one meet.
func (d *prodrift) asPublished(ctx context.Context, log *eventlog.Log, size int) (detectors.Result, error) {
	runs, err := window.AlphaRuns(ctx, log)
	if err != nil {
		return detectors.Result{}, err
	}
	pair := window.NewPair(log, runs)
	var table []window.Count
	curve, err := pair.Slide(ctx, evidenceName, size, d.stride, func(int) float64 {
		table = table[:0]
		for _, run := range pair.Present() {
			table = append(table, pair.Count(run))
		}
		return chiSquare(table)
	})
	if err != nil {
		return detectors.Result{}, err
	}
	curve = shortOfTheEnd(curve, log)
	var found []drift.Detection
	threshold, failed := evidenceOf(d.p), 0
	for i, evidence := range curve.Values {
		if evidence <= threshold {
			failed = 0
		} else if failed++; failed == max(1, size/3) {
			found = append(found, detection(curve.Positions[i]+studyOffset, curve.Positions[i]+size, evidence))
		}
	}
	return resultOf(found, curve, threshold).Needing(size, size+1+(max(1, size/3)-1)*d.stride, log.Len()), nil
}
