package baseline

import (
	"cmp"
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	detectors.Register(detectors.Method{
		Name:   "martjushev",
		Idea:   "Grows two windows until their J-measures differ, then halves them again and again to place the change.",
		Paper:  `Martjushev, Bose and van der Aalst, "Change Point Detection and Dealing with Gradual and Multi-Order Dynamics in Process Mining"`,
		Timing: detectors.Windowed,
		New: func(p *detectors.Params) detectors.Detector {
			d := &martjushev{pairSettings: pairSettings{measure: jMeasure}, least: size{byDefault: 100}, most: 400, step: 20}
			d.least.bind(p, "min-window", "cases in each window at first")
			p.Int(&d.most, "max-window", 2, "size at which the older window is dropped and the newer one split")
			p.Int(&d.step, "step", 1, "cases by which each window grows")
			d.bind(p)
			p.Float(&d.p, "p", 0, 1, "p-value below which there is a change; 0 means 0.001, or 0.4 with pool=mean")
			d.bindForm(p, "min-window=400,max-window=500,step=20,pool=mean,p=0.4")
			return d
		},
	})
}

type martjushev struct {
	pairSettings
	least      size
	most, step int
	p          float64
}

func (d *martjushev) Validate() error {
	return cmp.Or(checkWindows(d.least.named, d.most), d.pairSettings.Validate())
}

func (d *martjushev) threshold() float64 {
	if d.pool == poolMean {
		return evidenceOf(cmp.Or(d.p, 0.4))
	}
	return evidenceOf(cmp.Or(d.p, 0.001))
}

func (d *martjushev) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	least, err := d.least.on(log, d.form)
	if least == 0 {
		return detectors.TooShort(log.Len(), window.FewestCases), err
	}
	least = min(least, d.most)
	tests, err := d.on(ctx, log)
	if err != nil {
		return detectors.Result{}, err
	}
	if d.published {
		return d.asPublished(ctx, tests, least, log.Len())
	}
	var found []drift.Detection
	curve := detectors.Curve{Name: evidenceName}
	for from, size := 0, least; from+2*size <= log.Len(); {
		if err := ctx.Err(); err != nil {
			return detectors.Result{}, err
		}
		position, read := from+size, from+2*size
		tests.Meet(position, size)
		evidence := tests.evidence(size)
		curve.Positions, curve.Values = append(curve.Positions, position), append(curve.Values, evidence)
		switch {
		case evidence > d.threshold():
			found = append(found, detection(d.bisect(tests, position, size), read, evidence))
			from, size = read, least
		case size >= d.most:
			from, size = position, size/2
		default:
			// The last step is a shorter one, which reaches the end of the log.
			size += max(1, min(d.step, (log.Len()-read)/2))
		}
	}
	return resultOf(found, curve, d.threshold()).Needing(least, least, log.Len()), nil
}

// bisect places a change that windows meeting at position have shown. It cuts
// them into four, and goes on with the two neighbours that differ most for as
// long as any do.
func (d *martjushev) bisect(tests *pairTests, position, size int) int {
	for size /= 2; size > 0; size /= 2 {
		best, strongest := -1, d.threshold()
		for _, at := range []int{position, position - size, position + size} {
			tests.Meet(at, size)
			if evidence := tests.evidence(size); evidence > strongest {
				best, strongest = at, evidence
			}
		}
		if best < 0 {
			break
		}
		position = best
	}
	return position
}
