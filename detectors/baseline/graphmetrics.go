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
		Name:   "graph-metrics",
		Idea:   "Mines a dependency graph from each of two growing windows, and compares how often its edges are taken with a G-test.",
		Paper:  `Seeliger, Nolle and Mühlhäuser, "Detecting Concept Drift in Processes Using Graph Metrics on Process Graphs", S-BPM ONE 2017`,
		Timing: detectors.Online,
		New: func(p *detectors.Params) detectors.Detector {
			d := &graphMetrics{least: 100, most: 400, p: 0.0001, dependency: 0.9}
			p.Int(&d.least, "min-window", 2, "cases in each window at first")
			p.Int(&d.most, "max-window", 2, "size past which the windows move on and start small again")
			p.Float(&d.p, "p", 0, 1, "p-value below which there is a change")
			p.Float(&d.dependency, "dependency", 0, 1, "the Heuristics Miner's least dependency for an edge")
			d.bindForm(p, "min-window=400,max-window=600,p=0.1,dependency=0")
			return d
		},
	})
}

type graphMetrics struct {
	least, most   int
	p, dependency float64
	form
}

func (d *graphMetrics) Validate() error {
	return cmp.Or(checkWindows(d.least, d.most), d.requires("dependency=0", d.dependency == 0))
}

// Timing is not online in the published form, whose windows are cut to fit the log.
func (d *graphMetrics) Timing() detectors.Timing {
	if d.published {
		return detectors.Windowed
	}
	return detectors.Online
}

func (d *graphMetrics) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	if err := checkEvents(log); err != nil {
		return detectors.Result{}, err
	}
	if d.published {
		return d.asPublished(ctx, log)
	}
	graphs := &graphTest{Pair: window.NewPair(log, window.DirectlyFollows(log)), dependency: d.dependency}
	threshold := evidenceOf(d.p)
	var found []drift.Detection
	curve := detectors.Curve{Name: evidenceName}
	read := 0
	for from, size := 0, d.least; from+2*size <= log.Len() && ctx.Err() == nil; {
		read = max(read, from+2*size)
		evidence := graphs.evidence(from+size, size)
		curve.Positions, curve.Values = append(curve.Positions, from+size), append(curve.Values, evidence)
		if evidence > threshold {
			if position, ok := graphs.confirm(ctx, from+size, size, threshold); ok {
				found = append(found, detection(position, read, evidence))
				from, size = position, d.least
				continue
			}
		}
		if size == d.most {
			from, size = from+size, d.least
		} else {
			size = min(size+(size+4)/5, d.most) // a fifth more
		}
	}
	return resultOf(found, curve, threshold).Needing(d.least, d.least, log.Len()), ctx.Err()
}

// graphTest compares the dependency graphs of two windows.
type graphTest struct {
	*window.Pair
	dependency float64
	edges      []window.Count
}

// evidence tests the edges that are in the graph of either window.
func (g *graphTest) evidence(position, size int) float64 {
	g.Meet(position, size)
	g.edges = g.edges[:0]
	for _, step := range g.Present() {
		forth, back := g.Count(step), g.Count(window.Reverse(step))
		if g.depends(forth.Left, back.Left) || g.depends(forth.Right, back.Right) {
			g.edges = append(g.edges, forth)
		}
	}
	return independence(g.edges, likelihoodRatio)
}

// depends is the Heuristics Miner's rule, which leaves out rare steps and those
// between concurrent activities.
func (g *graphTest) depends(forth, back int32) bool {
	return float64(forth-back) >= g.dependency*float64(forth+back+1)
}

// confirm slides windows of half the size through those that differed. The
// change is at the newest case of the first that differ too, if any do.
func (g *graphTest) confirm(ctx context.Context, position, size int, threshold float64) (int, bool) {
	half := size / 2
	for at := position - half; at+half <= position+size && ctx.Err() == nil; at += max(1, half/50) {
		if g.evidence(at, half) > threshold {
			return at + half - 1, true
		}
	}
	return 0, false
}
