package baseline

import (
	"context"
	"math"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

const (
	// restartSize is the size with which the study goes on after max-window, whatever min-window is.
	restartSize = 100
	// A search ends without a change once both p-values rise by more than giveUpRise in one step.
	giveUpRise = 0.5
	// noiseShare is the default of PM4Py's Heuristics Miner: it drops an edge that
	// is taken less than this share as often as the busiest edge at each of its ends.
	noiseShare = 0.05
)

// asPublished moves the windows as the study does.
func (d *graphMetrics) asPublished(ctx context.Context, log *eventlog.Log) (detectors.Result, error) {
	graphs := newSharedGraphs(log)
	var found []drift.Detection
	curve := detectors.Curve{Name: evidenceName}
	previous := graphPValues{1, 1} // of the last search, which the next one inherits
	// search slides windows of half the size on from where two that differed meet.
	// It returns the end of the first that differ too, or 0.
	search := func(position, size int) int {
		half := (size + 1) / 2
		for at := position; at < position+size && ctx.Err() == nil; at++ {
			p := graphs.test(at, half)
			if p.edges-previous.edges > giveUpRise && p.nodes-previous.nodes > giveUpRise {
				break
			}
			if previous = p; p.higher() < d.p {
				return at + half
			}
		}
		return 0
	}
	read := 0
	for from, size := 0, d.least; from+size < log.Len() && ctx.Err() == nil; {
		read = max(read, from+2*size)
		p := graphs.test(from+size, size).higher()
		curve.Positions, curve.Values = append(curve.Positions, from+size), append(curve.Values, evidenceOf(p))
		if p >= d.p {
			size = int(math.Ceil(1.2 * float64(size)))
		} else if end := search(from+size, size); end > 0 {
			from, read = end, max(read, end+studyOffset)
			found = append(found, detection(min(end+studyOffset, log.Len()), min(read, log.Len()), evidenceOf(p)))
		} else {
			// The windows shrink, and the less so the further they are into the log.
			size = int(math.Ceil(float64(size*(from+size+size%2)) / float64(from+2*size)))
			from += size
		}
		if size >= d.most {
			from, size = from+d.most, restartSize
		}
	}
	return resultOf(found, curve, evidenceOf(d.p)).Needing(d.least, 1, log.Len()), ctx.Err()
}

// graphPValues are the p-values for the counts of edges and of activities.
type graphPValues struct{ edges, nodes float64 }

func (p graphPValues) higher() float64 { return max(p.edges, p.nodes) }

// sharedGraphs compares the directly-follows graphs of two windows, in the parts that both have.
type sharedGraphs struct {
	*window.Pair
	cases int
	// The first items are the activities. For each later one, ends has those of an edge.
	ends         [][2]int32
	busiest      []window.Count // by activity, the highest count of its edges
	edges, nodes []window.Count
}

func newSharedGraphs(log *eventlog.Log) *sharedGraphs {
	activities := log.Activities.Len()
	g := &sharedGraphs{cases: log.Len(), ends: make([][2]int32, activities), busiest: make([]window.Count, activities)}
	itemOf := map[[2]int32]int32{}
	g.Pair = window.NewPair(log, func(items []int32, c int) []int32 {
		trace := log.Trace(c)
		for i := 1; i < len(trace); i++ {
			edge := [2]int32{trace[i-1], trace[i]}
			item, known := itemOf[edge]
			if !known {
				item = int32(len(g.ends))
				itemOf[edge], g.ends = item, append(g.ends, edge)
			}
			items = append(items, item)
		}
		return append(items, trace...)
	})
	return g
}

// test compares windows that meet at position, as far as the log reaches.
func (g *sharedGraphs) test(position, size int) graphPValues {
	middle := min(position, g.cases)
	g.Set(window.Range{From: min(position-size, middle), To: middle}, window.Range{From: middle, To: min(position+size, g.cases)})
	g.edges, g.nodes = g.edges[:0], g.nodes[:0]
	items := g.Present()
	for ; len(items) > 0 && int(items[0]) < len(g.busiest); items = items[1:] {
		g.busiest[items[0]] = window.Count{}
		if count := g.Count(items[0]); count.Left > 0 && count.Right > 0 {
			g.nodes = append(g.nodes, count)
		}
	}
	for _, edge := range items {
		count := g.Count(edge)
		for _, activity := range g.ends[edge] {
			most := &g.busiest[activity]
			most.Left, most.Right = max(most.Left, count.Left), max(most.Right, count.Right)
		}
	}
	kept := func(count, busiest int32) bool { return count > 0 && float64(count) >= noiseShare*float64(busiest) }
	for _, edge := range items {
		count, a, b := g.Count(edge), g.busiest[g.ends[edge][0]], g.busiest[g.ends[edge][1]]
		if kept(count.Left, min(a.Left, b.Left)) && kept(count.Right, min(a.Right, b.Right)) {
			g.edges = append(g.edges, count)
		}
	}
	return graphPValues{sharedPValue(g.edges), sharedPValue(g.nodes)}
}

// sharedPValue is 0 for windows that share nothing.
func sharedPValue(table []window.Count) float64 {
	if len(table) == 0 {
		return 0
	}
	return pValueOf(chiSquare(table))
}
