package baseline

import (
	"context"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	const paper = `Bose, van der Aalst, Žliobaitė and Pechenizkiy, "Dealing With Concept Drifts in Process Mining", IEEE TNNLS 25(1), 2014`
	detectors.Register(detectors.Method{
		Name:   "j-measure",
		Idea:   "Tests, for each pair of activities, whether two sliding windows differ in how much the first tells about the second following it.",
		Paper:  paper,
		Timing: detectors.Offline,
		New:    func(p *detectors.Params) detectors.Detector { return newBose(p, jMeasure) },
	})
	detectors.Register(detectors.Method{
		Name:   "window-count",
		Idea:   "Tests, for each pair of activities, whether two sliding windows differ in how often the second follows the first within a few events.",
		Paper:  paper,
		Timing: detectors.Offline,
		New:    func(p *detectors.Params) detectors.Detector { return newBose(p, followCount) },
	})
}

// bose slides two windows of a fixed size, and reads changes off the whole curve.
type bose struct {
	pairSettings
	window        size
	stride, width int
	p, depth      float64
}

func newBose(p *detectors.Params, measure pairMeasure) *bose {
	d := &bose{pairSettings: pairSettings{measure: measure}, window: size{byDefault: 200}, stride: 10, p: 0.001, depth: 0.1, width: 80}
	d.window.bind(p, "window", "cases in each window")
	p.Int(&d.stride, "stride", 1, "cases between tests")
	d.bind(p)
	p.Float(&d.p, "p", 0, 1, "with pool=min, the p-value below which there is a change")
	p.Float(&d.depth, "depth", 0, 1, "with pool=mean, the least depth of a dip in the p-value")
	p.Int(&d.width, "width", 0, "with pool=mean, the least width of a dip, in cases at half its depth")
	d.bindForm(p, "window=200,stride=2,pool=mean")
	return d
}

func (d *bose) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	size, err := d.window.on(log, d.form)
	if size == 0 {
		return detectors.TooShort(log.Len(), window.FewestCases), err
	}
	tests, err := d.on(ctx, log)
	if err != nil {
		return detectors.Result{}, err
	}
	curve, err := tests.Slide(ctx, evidenceName, size, d.stride, func(int) float64 { return tests.evidence(size) })
	if err != nil {
		return detectors.Result{}, err
	}
	if d.published {
		curve = shortOfTheEnd(curve, log)
		return resultOf(d.everyDip(curve), curve, d.threshold()).Needing(size, size+1, log.Len()), nil
	}
	return resultOf(d.changes(curve), curve, d.threshold()).Needing(size, size, log.Len()), nil
}

// threshold is the least evidence of a change. A dip has its least where its rims are at p = 1.
func (d *bose) threshold() float64 {
	if d.pool == poolMin {
		return evidenceOf(d.p)
	}
	return evidenceOf(1 - d.depth)
}

// changes returns the peaks of the evidence. A mean of p-values has no fixed
// level, since pairs that never vary lift it. So its dips count by their depth
// and width, as in the cdrift study.
func (d *bose) changes(curve detectors.Curve) []drift.Detection {
	if d.pool == poolMin {
		return atPeaks(d.threshold(), curve)
	}
	pValues := pValuesOf(curve)
	return slices.DeleteFunc(atPeaks(0, curve), func(found drift.Detection) bool {
		depth, from, to := dipAt(pValues, (found.Position-curve.Window)/d.stride)
		return depth < d.depth || (to-from)*d.stride < d.width
	})
}

// everyDip is the study's rule, which is that of SciPy's find_peaks: each local
// minimum counts that is deep and wide enough, however near the next. A flat
// bottom counts as its middle, and widths are interpolated between tests.
func (d *bose) everyDip(curve detectors.Curve) (found []drift.Detection) {
	p, highest := pValuesOf(curve), 0.0
	for _, value := range p {
		highest = max(highest, value)
	}
	for first, end := 1, 0; first < len(p); first = end {
		bottom := p[first]
		for end = first + 1; end < len(p) && p[end] == bottom; {
			end++
		}
		if p[first-1] <= bottom || end == len(p) || p[end] < bottom || highest-bottom < d.depth {
			continue
		}
		middle := (first + end - 1) / 2
		depth, from, to := dipAt(p, middle)
		beyond := func(inside, outside int) float64 { return (bottom + depth/2 - p[inside]) / (p[outside] - p[inside]) }
		width := float64(to-1-from) + beyond(from, from-1) + beyond(to-1, to)
		if depth >= d.depth && width*float64(d.stride) >= float64(d.width) {
			found = append(found, detection(curve.Positions[middle]+studyOffset, 0, curve.Values[middle]))
		}
	}
	return found
}

func pValuesOf(curve detectors.Curve) []float64 {
	pValues := make([]float64, len(curve.Values))
	for i, evidence := range curve.Values {
		pValues[i] = pValueOf(evidence)
	}
	return pValues
}

// dipAt measures the dip whose bottom is at index i: its depth below the lower
// of its two rims, and the points [from, to) that are below half that depth.
func dipAt(values []float64, i int) (depth float64, from, to int) {
	bottom := values[i]
	// around returns the unbroken stretch about i whose values pass.
	around := func(pass func(float64) bool) (from, to int) {
		for from = i; from > 0 && pass(values[from-1]); {
			from--
		}
		for to = i + 1; to < len(values) && pass(values[to]); {
			to++
		}
		return from, to
	}
	from, to = around(func(value float64) bool { return value >= bottom })
	depth = min(slices.Max(values[from:i+1]), slices.Max(values[i:to])) - bottom
	from, to = around(func(value float64) bool { return value < bottom+depth/2 })
	return depth, from, to
}
