package baseline

import (
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	detectors.Register(detectors.Method{
		Name:   "prodrift",
		Idea:   "Merges traces that differ only by concurrency into runs, and reports where a chi-square test of two sliding windows' runs keeps failing.",
		Paper:  `Maaradji, Dumas, La Rosa and Ostovar, "Fast and Accurate Business Process Drift Detection", LNCS 9253, 2015`,
		Timing: detectors.Windowed,
		New: func(p *detectors.Params) detectors.Detector {
			d := &prodrift{window: size{byDefault: 200}, stride: 2, p: 0.01}
			d.window.bind(p, "window", "cases in each window")
			p.Int(&d.stride, "stride", 1, "cases between tests")
			p.Float(&d.p, "p", 0, 1, "p-value below which a test fails")
			d.bindForm(p, "window=300,stride=2,p=0.05")
			return d
		},
	})
}

type prodrift struct {
	window size
	stride int
	p      float64
	form
}

func (d *prodrift) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	size, err := d.window.on(log, d.form)
	if size == 0 {
		return detectors.TooShort(log.Len(), window.FewestCases), err
	}
	if d.published {
		return d.asPublished(ctx, log, size)
	}
	runs, err := window.Runs(ctx, log, size)
	if err != nil {
		return detectors.Result{}, err
	}
	pair := window.NewPair(log, runs)
	var table []window.Count
	curve, err := pair.Slide(ctx, evidenceName, size, d.stride, func(int) float64 {
		table = appendRuns(table[:0], pair)
		return independence(table, pearson)
	})
	if err != nil {
		return detectors.Result{}, err
	}
	return resultOf(d.lasting(curve), curve, evidenceOf(d.p)).Needing(size, size+size/3, log.Len()), nil
}

// appendRuns adds a row for each run. Those seen once share a row: alone, each
// would add a degree of freedom and no evidence, and blunt the test on a varied log.
func appendRuns(table []window.Count, pair *window.Pair) []window.Count {
	var once window.Count
	for _, run := range pair.Present() {
		if count := pair.Count(run); count.Left+count.Right > 1 {
			table = append(table, count)
		} else {
			once.Left += count.Left
			once.Right += count.Right
		}
	}
	if once != (window.Count{}) {
		table = append(table, once)
	}
	return table
}

// lasting filters out oscillations: a streak of failed tests is a
// change once it has lasted a third of a window. The change is put at the case
// whose arrival began the streak.
func (d *prodrift) lasting(curve detectors.Curve) []drift.Detection {
	var found []drift.Detection
	threshold := evidenceOf(d.p)
	began, reported := 0, false
	for i, evidence := range curve.Values {
		read := curve.Positions[i] + curve.Window
		if evidence <= threshold {
			began, reported = 0, false
			continue
		}
		if began == 0 {
			began = read
		}
		if !reported && read-began >= curve.Window/3 {
			found, reported = append(found, detection(began-1, read, evidence)), true
		}
	}
	return found
}
