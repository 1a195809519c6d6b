// Package emd finds drift by the Earth Mover's Distance between two adjacent
// windows of cases, after Brockhoff, Uysal and van der Aalst, "Time-aware
// Concept Drift Detection Using the Earth Mover's Distance".
//
// The detector puts each event's time into a bin, if it is to look at times.
// Equal traces become one variant, and an edit distance says how far apart two
// variants are. Sliding the windows along the log gives a curve for each window
// size. The optimal flow explains each peak that chance does not account for. The
// peak becomes a detection unless the calendar or the queues, as the statistical
// core sees them, account for what it shows.
//
// [Between] gives the distance of two stochastic languages on its own.
//
// # Computing the curves
//
// The log is cut into blocks of a few thousand variants (block.go). A table holds the
// distances between those that are in the windows at the same step, once for all window
// sizes (table.go). Each core takes a run of a curve's positions, and carries one solver
// along it (sweep.go). A step then needs about two shortest paths for each case of the
// stride, where a fresh start needs about one for each case of the window.
//
// # Testing a peak
//
// The two windows are cut into 16 runs of cases, and these are dealt into two hands that
// each get half of either window, so that a change cancels. The floor is the mean distance
// of 12 such dealings. The distance is the sum of the two windows' mean potentials, the
// solver's dual values, so it varies as those do; batch means allow for dependence. The
// threshold is that of a drift-free log of two variants, the worst case. Each curve gets an
// equal part of alpha, and counts as 10 tests for each window's length. Peaks that pass
// are merged by [window.Peaks], and placed where the curves are highest together.
//
// The peak's first cause is then followed through the log. If a cycle of the calendar or
// a queue bears on it, or the cases come in spells, it must still be a change with the
// cycle removed, and between cases that met equally long queues. A lasting one, at 3.5
// times its threshold, stands even if queues brought it about, and so does a peak whose
// second or third cause is a clear change. Queues are no habit where the arrival rate
// changes within a quarter of a window.
//
// # Causes
//
//   - Activities that change together share a cause, as in A and 2 others inserted.
//   - A condition is named only if the cause is much clearer under it.
//   - The line on variants is left out under 2% of the cases, or if they are no rarer
//     than before.
//   - The first cause gives the perspective. The shape is gradual if it is incomplete
//     close to the position. Successive peaks between which it keeps moving become one
//     detection with an end.
//   - Traces whose lengths multiply to over four million are not aligned, and give no
//     causes.
package emd

import (
	"context"
	"errors"
	"fmt"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	detectors.Register(detectors.Method{
		Name:   "emd",
		Idea:   "Measures the least editing that turns the traces of one window into those of the next, with or without their times.",
		Paper:  "Brockhoff, Uysal and van der Aalst, Time-aware Concept Drift Detection Using the Earth Mover's Distance",
		Timing: detectors.Windowed,
		New:    newDetector,
	})
}

var defaultWindows = []int{200, 400, 600, 800}

type detector struct {
	windows []int // as the user named them
	stride  int
	binning binning
	costs   Costs
	prom    bool
	alpha   float64
}

func newDetector(p *detectors.Params) detectors.Detector {
	d := &detector{stride: 5, alpha: 0.01, binning: binning{time: noTime, method: kMeans, k: 3, seed: 1}, costs: Costs{Rename: 1, Indel: 1}}
	p.Ints(&d.windows, "windows", 1, "window sizes in cases; by default those of 200+400+600+800 that fit")
	p.Int(&d.stride, "stride", 1, "cases from one position to the next")
	p.Float(&d.alpha, "alpha", 1e-12, 0.5, "chance of any false alarm on a drift-free log")
	detectors.Choice(p, &d.binning.time, "time", "the time of an event that counts; auto is service if the log has start times, else sojourn", noTime, serviceTime, sojournTime, autoTime)
	detectors.Choice(p, &d.binning.method, "bins", "how each activity's times are binned", kMeans, kMeansPlusPlus, percentile)
	p.Int(&d.binning.k, "k", 1, "number of bins")
	p.Floats(&d.binning.percentiles, "percentiles", 0, 100, "edges for bins=percentile, in place of k; by default even, as 33+66 for k=3")
	p.Int(&d.binning.seed, "seed", 0, "seed of the random choices")
	p.Float(&d.costs.Rename, "rename", leastCost, mostCost, "cost of renaming an event")
	p.Float(&d.costs.Indel, "indel", leastCost, mostCost, "cost of inserting or deleting an event")
	p.Bool(&d.prom, "prom", "also divide by max(rename, indel) + k - 1, as the authors' ProM plug-in does")
	return d
}

// Validate reports settings that cannot be used.
func (d *detector) Validate() error { return errors.Join(d.binning.validate(), d.costs.validate()) }

// Detect implements [detectors.Detector].
func (d *detector) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	space, cases, curves, err := d.measure(ctx, log)
	if err != nil || len(curves) == 0 {
		return detectors.TooShort(log.Len(), window.FewestCases), err
	}
	return newDecider(space, log, cases, d.binning.time.in(log) == sojournTime, d.alpha).decide(ctx, curves)
}

// Curves returns the curves of an emd detector, without the work of testing and
// explaining their peaks. A log too short for any window has none.
func Curves(ctx context.Context, emd *detectors.Instance, log *eventlog.Log) ([]detectors.Curve, error) {
	d, ok := emd.Detector.(*detector)
	if !ok {
		return nil, fmt.Errorf("%s is not an emd detector", emd.Spec)
	}
	_, _, curves, err := d.measure(ctx, log)
	return curves, err
}

// measure returns what spaceOf does, and the curve of each window size that fits.
func (d *detector) measure(ctx context.Context, log *eventlog.Log) (*space, []int32, []detectors.Curve, error) {
	sizes, err := window.Sizes(log.Len(), d.windows, defaultWindows)
	if err != nil || len(sizes) == 0 {
		return nil, nil, nil, err
	}
	space, cases, err := d.spaceOf(ctx, log)
	if err != nil {
		return nil, nil, nil, err
	}
	curves, err := space.sweep(ctx, cases, sizes, d.stride)
	return space, cases, curves, err
}

// spaceOf returns the variants of a log, and the variant of each case.
func (d *detector) spaceOf(ctx context.Context, log *eventlog.Log) (*space, []int32, error) {
	bins, err := d.binning.apply(ctx, log)
	if err != nil {
		return nil, nil, fmt.Errorf("time=%s: %w", d.binning.time, err)
	}
	variants, cases := variantsOf(log, bins)
	divisor := 1.0
	if d.prom {
		divisor = max(d.costs.Rename, d.costs.Indel) + float64(d.binning.count()-1)
	}
	return newSpace(variants, d.costs, divisor), cases, nil
}
