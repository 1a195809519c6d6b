package emd

import (
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
)

// rise is how many times its median a curve must reach at a change.
const rise = 1.5

// decide turns the peaks of the curves into detections.
func decide(curves []detectors.Curve) []drift.Detection {
	scaled := slices.Clone(curves)
	for i, curve := range curves {
		floor := max(slices.Sorted(slices.Values(curve.Values))[len(curve.Values)/2], 0.05)
		scaled[i].Values = make([]float64, len(curve.Values))
		for j, value := range curve.Values {
			scaled[i].Values[j] = value / floor
		}
	}
	var found []drift.Detection
	for _, peak := range window.Peaks(rise, scaled...) {
		found = append(found, drift.Detection{Position: peak.Position, Alarm: peak.Position + peak.Window, Score: peak.Height})
	}
	return found
}
