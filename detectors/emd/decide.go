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

// decide turns the curves into explained detections. Alpha is the chance of any
// false alarm in the log, of which each curve gets an equal part.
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
	peaks := window.Peaks(1, scores...)
	for i, peak := range peaks {
		peaks[i].Position = locate(peak, curves, room(peaks, i, len(cases)))
	}
	return s.detections(ctx, cases, newWording(names, s.variants), peaks, passed)
}

// detections explains each peak, and joins those that are steps of one gradual change.
func (s *space) detections(ctx context.Context, cases []int32, words wording, peaks, passed []window.Peak) ([]drift.Detection, error) {
	var found []drift.Detection
	for i := 0; i < len(peaks); i++ {
		first := peaks[i]
		d := drift.Detection{Position: first.Position, Alarm: firstAlarm(first, passed), Score: first.Height}
		changed, err := s.explain(ctx, &d, around(cases, first), words)
		if err != nil {
			return nil, err
		}
		for ; i+1 < len(peaks) && s.goesOn(changed, cases, peaks[i], peaks[i+1]); i++ {
			d.End, d.Score = peaks[i+1].Position, max(d.Score, peaks[i+1].Height)
		}
		if d.End > 0 {
			size := min(first.Window, peaks[i].Window)
			if _, err := s.explain(ctx, &d, slices.Concat(cases[d.Position-size:d.Position], cases[d.End:d.End+size]), words); err != nil {
				return nil, err
			}
			d.Shape = drift.Gradual
		}
		found = append(found, d)
	}
	return found, nil
}

// goesOn reports whether a trait that shifts at one peak shifts the same way at
// the next, and does not rest between them.
func (s *space) goesOn(t trait, cases []int32, this, next window.Peak) bool {
	here, there := s.shiftOf(t, around(cases, this)), s.shiftOf(t, around(cases, next))
	if here.change()*there.change() <= 0 || there.strength < leastStrength {
		return false
	}
	// An even ramp moves by this much from the first half of the gap to the second.
	gap := next.Position - this.Position
	even := (here.change()/float64(this.Window) + there.change()/float64(next.Window)) / 2 * float64(gap) / 2
	return s.shiftOf(t, cases[this.Position:next.Position]).change()/even > 0.25
}

// around returns the cases of the two windows that meet at a peak.
func around(cases []int32, p window.Peak) []int32 {
	return cases[p.Position-p.Window : p.Position+p.Window]
}
