package emd

import (
	"context"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// looksPerWindow is how many independent tests a curve amounts to over the
// length of its window. It was set on drift-free logs of two variants, where the
// bound in [threshold] is tight.
const looksPerWindow = 10

// peaksAtOnce is how many peaks have their windows copied for testing at a time.
const peaksAtOnce = 256

// A decider turns the curves of one log into detections.
type decider struct {
	*space
	wording
	cases    []int32 // the variant of each
	sojourns bool    // whether sojourn times count
	// alpha is the chance of any false alarm in the log.
	alpha float64

	period *adjust.Period
	// whole is the range of the cases that an export has not cut, and usable lists
	// those of them that the period does not skip.
	whole  segment.Span
	usable []int
	// stretch is that of the latest peak.
	stretch stretch
	// setAside has the habit of each peak that was no change.
	setAside []habit
}

func newDecider(s *space, log *eventlog.Log, cases []int32, sojourns bool, alpha float64) *decider {
	d := &decider{space: s, wording: newWording(&log.Activities, s.variants), cases: cases, sojourns: sojourns, alpha: alpha, period: adjust.NewPeriod(log)}
	d.whole = d.period.Whole()
	for c := d.whole.Start; c < d.whole.End; c++ {
		if _, skipped := slices.BinarySearch(d.period.Skipped, c); !skipped {
			d.usable = append(d.usable, c)
		}
	}
	return d
}

// A trial is the peaks that pass their tests.
type trial struct {
	// scores are the curves with the score at each such peak, and 0 elsewhere.
	scores []detectors.Curve
	passed []window.Peak
	// dependent tells of each whether the cases in its windows are.
	dependent map[window.Peak]bool
	failed    []drift.NearMiss
}

// try tests every peak. Each curve gets an equal part of alpha.
func (d *decider) try(ctx context.Context, curves []detectors.Curve) (trial, error) {
	t := trial{scores: slices.Clone(curves), dependent: map[window.Peak]bool{}}
	var peaks []window.Peak
	for i, curve := range curves {
		t.scores[i].Values = make([]float64, len(curve.Values))
		peaks = append(peaks, window.Peaks(0, curve)...)
	}
	slices.SortStableFunc(peaks, func(a, b window.Peak) int { return a.Position - b.Position })
	for peaks := range slices.Chunk(peaks, peaksAtOnce) {
		pairs, levels := make([][]int32, len(peaks)), make([]float64, len(peaks))
		for i, peak := range peaks {
			looks := 1 + looksPerWindow*float64(len(d.cases)-2*peak.Window)/float64(peak.Window)
			pairs[i], levels[i] = d.around(peak), d.alpha/float64(len(curves))/looks
		}
		verdicts, err := d.scores(ctx, pairs, levels)
		if err != nil {
			return trial{}, err
		}
		for i, peak := range peaks {
			score, inflation := verdicts[i].score, verdicts[i].inflation
			// Sojourn times are the queues, whose swings are no noise if they have a cause.
			if score > 1 && (!d.sojourns || !d.arrivalsChange(peak)) {
				score /= math.Sqrt(inflation)
			}
			if peak.Height = score; score > 1 {
				curve := t.scores[slices.IndexFunc(curves, func(c detectors.Curve) bool { return c.Window == peak.Window })]
				at, _ := slices.BinarySearch(curve.Positions, peak.Position)
				curve.Values[at], t.passed, t.dependent[peak] = score, append(t.passed, peak), inflation > 1
			} else {
				t.failed = append(t.failed, drift.NearMiss{Position: peak.Position, Share: score})
			}
		}
	}
	return t, nil
}

// decide turns the curves into explained detections.
func (d *decider) decide(ctx context.Context, curves []detectors.Curve) (detectors.Result, error) {
	t, err := d.try(ctx, curves)
	if err != nil {
		return detectors.Result{}, err
	}
	var standing []finding
	peaks := window.Peaks(1, t.scores...)
	for i, peak := range peaks {
		dependent := t.dependent[peak]
		// The curves know nothing of the cases that are left out, and may lead among them.
		peak.Position = min(max(locate(peak, curves, room(peaks, i, len(d.cases))), d.usable[0]+1), d.usable[len(d.usable)-1])
		peaks[i] = peak
		x, err := d.explain(ctx, d.around(peak), d.wording)
		if err != nil {
			return detectors.Result{}, err
		}
		if d.stands(x, peak, dependent) {
			f := finding{peak: peak, Detection: drift.Detection{Position: peak.Position, Alarm: firstAlarm(peak, t.passed), Score: peak.Height}}
			f.changed = x.tell(&f.Detection)
			standing = append(standing, f)
		} else {
			t.failed = append(t.failed, drift.NearMiss{Position: peak.Position, Share: peak.Height})
		}
	}
	found, err := d.joined(ctx, standing)
	result := detectors.Result{Detections: found, Analysed: &[2]int{d.whole.Start, d.whole.End}, Notes: d.notes(), Curves: curves, NearMisses: t.failed}
	// A peak needs a window of the log on either side, which may be narrowed to the whole cases.
	margin := func(leftOut int) int {
		return max(curves[0].Window-leftOut, min(curves[0].Window, window.FewestCases/2))
	}
	return result.Needing(margin(d.whole.Start), margin(len(d.cases)-d.whole.End), len(d.cases)), err
}

// A finding is a peak that stands, with the trait of its first cause.
type finding struct {
	drift.Detection
	peak    window.Peak
	changed trait
}

// joined makes one detection of the findings that are steps of one gradual change.
func (d *decider) joined(ctx context.Context, findings []finding) (all []drift.Detection, err error) {
	for i := 0; i < len(findings); i++ {
		f := findings[i]
		for ; i+1 < len(findings) && d.goesOn(f.changed, findings[i].peak, findings[i+1].peak); i++ {
			f.End, f.Score = findings[i+1].Position, max(f.Score, findings[i+1].Score)
		}
		if f.End > 0 {
			x, err := d.explain(ctx, d.flanks(f.Position, f.End, min(f.peak.Window, findings[i].peak.Window)), d.wording)
			if err != nil {
				return nil, err
			}
			x.tell(&f.Detection)
			f.Shape = drift.Gradual
		}
		all = append(all, f.Detection)
	}
	return all, nil
}

// goesOn reports whether a trait that shifts at one peak shifts the same way at
// the next, and does not rest between them.
func (d *decider) goesOn(t trait, this, next window.Peak) bool {
	here, there := d.shiftOf(t, d.around(this)), d.shiftOf(t, d.around(next))
	if here.change()*there.change() <= 0 || there.strength < leastStrength {
		return false
	}
	// An even ramp moves by this much from the first half of the gap to the second.
	gap := next.Position - this.Position
	even := (here.change()/float64(this.Window) + there.change()/float64(next.Window)) / 2 * float64(gap) / 2
	return d.shiftOf(t, d.cases[this.Position:next.Position]).change()/even > 0.25
}

// around returns the variants in the two windows that meet at a peak. They hold only
// usable cases, and are narrowed where there are too few.
func (d *decider) around(p window.Peak) []int32 { return d.flanks(p.Position, p.Position, p.Window) }

// flanks returns the variants of up to size usable cases before from, and as many from to on.
func (d *decider) flanks(from, to, size int) []int32 {
	from, to = d.usableBefore(from), d.usableBefore(to)
	size = min(size, from, len(d.usable)-to)
	variants := make([]int32, 0, 2*size)
	for _, c := range slices.Concat(d.usable[from-size:from], d.usable[to:to+size]) {
		variants = append(variants, d.cases[c])
	}
	return variants
}

// usableBefore counts the usable cases before a position.
func (d *decider) usableBefore(position int) int {
	before, _ := slices.BinarySearch(d.usable, position)
	return before
}
