package emd

import (
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
)

// room returns how far peak i is from its neighbours, and from the log's ends.
func room(peaks []window.Peak, i, cases int) int {
	before, after := 0, cases
	if i > 0 {
		before = peaks[i-1].Position
	}
	if i+1 < len(peaks) {
		after = peaks[i+1].Position
	}
	return min(peaks[i].Position-before, after-peaks[i].Position)
}

// locate returns the position near a peak where the curves are highest together.
// Each curve wanders with the cases at the far ends of its windows, and these
// differ between sizes. Curves whose windows have no room are left out.
func locate(peak window.Peak, curves []detectors.Curve, room int) int {
	reach := min(peak.Window, room) / 4
	curves = slices.DeleteFunc(slices.Clone(curves), func(c detectors.Curve) bool {
		_, meets := slices.BinarySearch(c.Positions, peak.Position)
		return c.Window != peak.Window && (!meets || c.Window > room-reach)
	})
	own := curves[slices.IndexFunc(curves, func(c detectors.Curve) bool { return c.Window == peak.Window })]
	height := func(position int) (sum float64) {
		for _, c := range curves {
			if at, ok := slices.BinarySearch(c.Positions, position); ok {
				sum += float64(c.Window) * c.Values[at]
			}
		}
		return sum
	}
	best := peak.Position
	from, _ := slices.BinarySearch(own.Positions, peak.Position-reach)
	to, _ := slices.BinarySearch(own.Positions, peak.Position+reach+1)
	for _, position := range own.Positions[from:to] {
		if height(position) > height(best) {
			best = position
		}
	}
	return best
}

// firstAlarm returns where the first pair of windows ends that shows the change
// at a peak. A small window often does so before the one that places it best.
func firstAlarm(change window.Peak, passed []window.Peak) int {
	alarm := change.Position + change.Window
	for _, p := range passed {
		if end := p.Position + p.Window; p.Position-p.Window < change.Position && change.Position < end {
			alarm = min(alarm, end)
		}
	}
	return alarm
}
