package emd

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"

	"github.com/driftbench/driftbench/internal/editdist"
	"github.com/driftbench/driftbench/internal/transport"
)

// A table holds the solver's costs between a few thousand traces, its points.
// It computes only those that are asked for, and each once. The unit of work is
// one point against a group of editdist.Lanes consecutive ones.
type table struct {
	costs  transport.Costs
	traces []editdist.Trace
	known  []bool // by group and then point, for points up to the group's last
}

// A span is the first and last step of a sweep at which a point is in a window.
type span struct{ first, last int }

// never is the span of a point that is in no window.
var never = span{math.MaxInt, -1}

func (s span) union(t span) span { return span{min(s.first, t.first), max(s.last, t.last)} }
func (s span) meets(t span) bool { return s.first <= t.last && t.first <= s.last }

func (t *table) groups() int { return (len(t.traces) + editdist.Lanes - 1) / editdist.Lanes }

// members returns the range of points in a group.
func (t *table) members(group int) (from, to int) {
	return group * editdist.Lanes, min((group+1)*editdist.Lanes, len(t.traces))
}

// reset makes the traces the table's points, with no cost known.
func (t *table) reset(traces []editdist.Trace) {
	t.traces = traces
	t.known = make([]bool, t.groups()*len(traces))
	if len(traces) > cap(t.costs) {
		t.costs = newCosts(t.groups())
	}
	t.costs = t.costs[:len(traces)]
}

// newCosts returns a matrix for some groups. Clearing so much memory takes long
// enough to share out.
func newCosts(groups int) transport.Costs {
	costs := make(transport.Costs, groups*editdist.Lanes)
	stride := len(costs) + 16 // an odd number of cache lines spreads a column over the cache
	var clearing sync.WaitGroup
	for rows := range slices.Chunk(costs, editdist.Lanes) {
		clearing.Go(func() {
			cells := make([]uint32, len(rows)*stride)
			for i := range rows {
				rows[i] = cells[i*stride:][:len(costs)]
			}
		})
	}
	clearing.Wait()
	return costs
}

// fill computes the costs between points whose spans meet.
func (t *table) fill(ctx context.Context, m metric, spans []span) error {
	batches := make([]editdist.Batch, runtime.GOMAXPROCS(0))
	for i := range batches {
		batches[i] = editdist.NewBatch(m.edits)
	}
	return inParallel(ctx, len(batches), t.groups(), func(worker, i int) error {
		return t.fillGroup(ctx, m, spans, batches[worker], t.groups()-1-i) // the later groups have more to do
	})
}

func (t *table) fillGroup(ctx context.Context, m metric, spans []span, batch editdist.Batch, group int) error {
	from, to := t.members(group)
	var rates [editdist.Lanes]float64
	needed := never
	for lane, member := range t.traces[from:to] {
		rates[lane], needed = m.rate(member), needed.union(spans[from+lane])
	}
	known, loaded := t.known[group*len(t.traces):], false
	var edits [editdist.Lanes]int
	for point, trace := range t.traces[:to] {
		if known[point] || !spans[point].meets(needed) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if !loaded {
			batch.Load(t.traces[from:to])
		}
		known[point], loaded = true, true
		batch.Distances(trace, &edits)
		rate, row := m.rate(trace), t.costs[point][from:to]
		for lane, mirror := range t.costs[from:to] {
			// The inner conversion forbids fusing, so that every processor rounds alike.
			cost := uint32(float64(float64(edits[lane])*math.Float64frombits(min(math.Float64bits(rate), math.Float64bits(rates[lane])))) + 0.5)
			row[lane], mirror[point] = cost, cost
		}
	}
	return nil
}
