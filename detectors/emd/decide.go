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
const looksPerWindow = 8

// decide tests each peak of each curve, and merges those that pass into
// explained detections. Alpha is the chance of any false alarm in the log.
func (s *space) decide(ctx context.Context, cases []int32, names *eventlog.Names, curves []detectors.Curve, alpha float64) ([]drift.Detection, error) {
	looks := 0.0
	for _, curve := range curves {
		looks += 1 + looksPerWindow*float64(len(cases)-2*curve.Window)/float64(curve.Window)
	}
	var passed []window.Peak
	scores := slices.Clone(curves)
	for i, curve := range curves {
		scores[i].Values = make([]float64, len(curve.Values))
		for _, peak := range window.Peaks(0, curve) {
			score, err := s.score(ctx, around(cases, peak), alpha/looks)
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
	for _, peak := range window.Peaks(1, scores...) {
		d := drift.Detection{Position: peak.Position, Alarm: firstAlarm(peak, passed), Score: peak.Height}
		if err := s.explain(ctx, &d, around(cases, peak), words); err != nil {
			return nil, err
		}
		found = append(found, d)
	}
	return found, nil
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
