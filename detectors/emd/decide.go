package emd

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// looksPerWindow is how many independent tests a curve amounts to over the
// length of its window. It was set on drift-free logs of two variants, where the
// bound in [threshold] is tight.
const looksPerWindow = 10

// decide tests each peak of each curve, and merges those that pass into
// explained detections. Alpha is the chance of any false alarm in the log, of
// which each curve gets an equal part.
func (s *space) decide(ctx context.Context, cases []int32, names *eventlog.Names, curves []detectors.Curve, alpha float64) ([]drift.Detection, error) {
	var passed []window.Peak
	scores := slices.Clone(curves)
	for i, curve := range curves {
		looks := 1 + looksPerWindow*float64(len(cases)-2*curve.Window)/float64(curve.Window)
		scores[i].Values = make([]float64, len(curve.Values))
		for _, peak := range window.Peaks(0, curve) {
			score, err := s.score(ctx, around(cases, peak), alpha/float64(len(curves))/looks)
			if err != nil {
				return nil, err
			}
			if score > 1 {
				at, _ := slices.BinarySearch(curve.Positions, peak.Position)
				scores[i].Values[at], passed = score, append(passed, peak)
			}
		}
	}
	var found []drift.Detection
	words := newWording(names, s.variants)
	peaks := window.Peaks(1, scores...)
	for i, peak := range peaks {
		peak.Position = locate(peak, curves, room(peaks, i, len(cases)))
		d := drift.Detection{Position: peak.Position, Alarm: firstAlarm(peak, passed), Score: peak.Height}
		if err := s.explain(ctx, &d, around(cases, peak), words); err != nil {
			return nil, err
		}
		found = append(found, d)
	}
	return found, nil
}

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

// around returns the cases of the two windows that meet at a peak.
func around(cases []int32, p window.Peak) []int32 {
	return cases[p.Position-p.Window : p.Position+p.Window]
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
