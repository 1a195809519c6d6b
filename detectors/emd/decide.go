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
// bound in [noise.bar] is tight.
const looksPerWindow = 10

// A decider turns the curves of one log into detections.
type decider struct {
	*space
	log   *eventlog.Log
	cases []int32 // the variant of each
	time  eventTime
}

// decide turns the curves into explained detections. Alpha is the chance of any
// false alarm in the log, of which each curve gets an equal part.
func (d decider) decide(ctx context.Context, curves []detectors.Curve, alpha float64) ([]drift.Detection, error) {
	var passed []window.Peak
	scores := slices.Clone(curves)
	from, to := wholeCases(d.log)
	for i, curve := range curves {
		looks := 1 + looksPerWindow*float64(len(d.cases)-2*curve.Window)/float64(curve.Window)
		scores[i].Values = make([]float64, len(curve.Values))
		for _, peak := range window.Peaks(0, curve) {
			narrowed := peak // to leave out the fragments
			narrowed.Window = max(0, min(peak.Window, peak.Position-from, to-peak.Position))
			score, err := d.score(ctx, narrowed, alpha/float64(len(curves))/looks)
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
		peaks[i].Position = locate(peak, curves, room(peaks, i, len(d.cases)))
	}
	return d.detections(ctx, peaks, passed)
}

// score tests a peak at level p, and is above 1 if it passes.
func (d decider) score(ctx context.Context, peak window.Peak, p float64) (float64, error) {
	e, err := d.weigh(ctx, d.around(peak), p)
	if e == nil {
		return 0, err
	}
	bar := e.noise.widened(e.left, e.right).bar(p)
	switch {
	case d.time != sojournTime && e.excess > bar:
		e.excess -= queueEffect(d.log, peak, e)
	case d.time == sojournTime && arrivalsChange(d.log, peak, p):
		bar = e.noise.bar(p) // the queues have a cause, and are not chance
	}
	return e.excess / bar, nil
}

// detections explains each peak, and joins those that are steps of one gradual change.
func (d decider) detections(ctx context.Context, peaks, passed []window.Peak) ([]drift.Detection, error) {
	var all []drift.Detection
	words := newWording(&d.log.Activities, d.variants)
	for i := 0; i < len(peaks); i++ {
		first := peaks[i]
		found := drift.Detection{Position: first.Position, Alarm: firstAlarm(first, passed), Score: first.Height}
		changed, err := d.explain(ctx, &found, d.around(first), words)
		if err != nil {
			return nil, err
		}
		for ; i+1 < len(peaks) && d.goesOn(changed, peaks[i], peaks[i+1]); i++ {
			found.End, found.Score = peaks[i+1].Position, max(found.Score, peaks[i+1].Height)
		}
		if found.End > 0 {
			size := min(first.Window, peaks[i].Window)
			ends := slices.Concat(d.cases[found.Position-size:found.Position], d.cases[found.End:found.End+size])
			if _, err := d.explain(ctx, &found, ends, words); err != nil {
				return nil, err
			}
			found.Shape = drift.Gradual
		}
		all = append(all, found)
	}
	return all, nil
}

// goesOn reports whether a trait that shifts at one peak shifts the same way at
// the next, and does not rest between them.
func (d decider) goesOn(t trait, this, next window.Peak) bool {
	here, there := d.shiftOf(t, d.around(this)), d.shiftOf(t, d.around(next))
	if here.change()*there.change() <= 0 || there.strength < leastStrength {
		return false
	}
	// An even ramp moves by this much from the first half of the gap to the second.
	gap := next.Position - this.Position
	even := (here.change()/float64(this.Window) + there.change()/float64(next.Window)) / 2 * float64(gap) / 2
	return d.shiftOf(t, d.cases[this.Position:next.Position]).change()/even > 0.25
}

// around returns the cases of the two windows that meet at a peak.
func (d decider) around(p window.Peak) []int32 {
	return d.cases[p.Position-p.Window : p.Position+p.Window]
}
