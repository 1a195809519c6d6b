package baseline

import (
	"context"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/eventlog"
)

func init() {
	detectors.Register(detectors.Method{
		Name:   "rinv",
		Idea:   "Finds long stretches in which an order relation between two activities always or never holds, and clusters their ends.",
		Paper:  `Zheng, Wen and Wang, "Detecting Process Concept Drifts from Event Logs", OTM 2017`,
		Timing: detectors.Offline,
		New: func(p *detectors.Params) detectors.Detector {
			d := &rinv{stretch: size{byDefault: 200}, radius: 40, support: defaultSupport}
			d.stretch.bind(p, "mrid", "cases in the shortest stretch (minimum relation invariance distance)")
			p.Int(&d.radius, "epsilon", 0, "greatest distance between neighbouring ends in one cluster")
			p.Int(&d.support, "support", 1, "cases, of the mrid beyond a stretch, that must break its rule")
			d.bindForm(p, "mrid=400,epsilon=160,support=1")
			return d
		},
	})
}

type rinv struct {
	stretch         size
	radius, support int
	form
}

func (d *rinv) Validate() error { return d.requires("support=1", d.support == 1) }

// endsName labels rinv's curve.
const endsName = "stretches that begin or end"

func (d *rinv) Detect(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	size, err := d.stretch.on(log, d.form)
	if size == 0 {
		return detectors.TooShort(log.Len(), window.FewestCases), err
	}
	if d.published {
		return d.asPublished(ctx, log, size)
	}
	pair := window.NewPair(log, window.Relations(log))
	ends, err := pair.Slide(ctx, endsName, size, 1, func(position int) float64 {
		return float64(d.endsAt(pair, position, int32(size)))
	})
	if err != nil {
		return detectors.Result{}, err
	}
	// The peak picker keeps the larger of two clusters less than a stretch apart.
	return resultOf(atPeaks(0, gathered(ends, d.radius)), ends, 1).Needing(size, size, log.Len()), nil
}

// endsAt counts the relations that have a stretch on one side of position, which
// the case on the other side breaks.
func (d *rinv) endsAt(pair *window.Pair, position int, size int32) int {
	support := min(int32(d.support), size)
	ends := 0
	// A relation that holds in one of the two cases and not in the other is
	// counted in the window of each, here and there.
	count := func(holds, other []int32, sides func(window.Count) (here, there int32)) {
		for _, item := range holds {
			here, there := sides(pair.Count(item))
			if there == 0 && here >= support {
				ends++
			} else if here == size && size-there >= support {
				if _, alsoThere := slices.BinarySearch(other, item); !alsoThere {
					ends++
				}
			}
		}
	}
	before, after := pair.Items(position-1), pair.Items(position)
	count(before, after, func(c window.Count) (int32, int32) { return c.Left, c.Right })
	count(after, before, func(c window.Count) (int32, int32) { return c.Right, c.Left })
	return ends
}

// gathered returns a curve with the weight of each cluster at its centre.
func gathered(ends detectors.Curve, radius int) detectors.Curve {
	weights := make([]float64, len(ends.Values))
	for _, c := range clusters(ends.Values, radius) {
		weights[int(math.Round(c.centre))] = c.weight
	}
	ends.Values = weights
	return ends
}

// A cluster has the centre of gravity of its ends, as an index, and their number.
type cluster struct{ centre, weight float64 }

// clusters is DBSCAN on a line, where every point is a core point: a cluster is
// a chain of ends at most radius apart.
func clusters(ends []float64, radius int) (found []cluster) {
	var weight, moment float64
	last := 0
	for i, value := range ends {
		if value > 0 {
			weight, moment, last = weight+value, moment+value*float64(i), i
		}
		if weight > 0 && (i-last == radius || i == len(ends)-1) {
			found = append(found, cluster{moment / weight, weight})
			weight, moment = 0, 0
		}
	}
	return found
}
