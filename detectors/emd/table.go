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
	known  []bool // by group and then point, for points up to the group's last, and giants
	// A giant is far longer than the other traces. It takes no lane, where all its group would wait for it.
	giants []int
	paired map[[2]int]bool // the giants whose cost is known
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
	t.giants, t.paired = giantsOf(traces), map[[2]int]bool{}
	t.known = make([]bool, t.groups()*len(traces))
	if len(traces) > cap(t.costs) {
		t.costs = newCosts(t.groups())
	}
	t.costs = t.costs[:len(traces)]
}

func giantsOf(traces []editdist.Trace) (giants []int) {
	const shortest = 1024
	if !slices.ContainsFunc(traces, func(t editdist.Trace) bool { return t.Len() >= shortest }) {
		return nil
	}
	// If more than one in eight is so long, lanes are the quicker way.
	usual := 0
	if rank := max(8, len(traces)/8); rank < len(traces) {
		usual = slices.SortedFunc(slices.Values(traces), func(a, b editdist.Trace) int { return b.Len() - a.Len() })[rank].Len()
	}
	for point, trace := range traces {
		if trace.Len() >= max(shortest, 8*usual) {
			giants = append(giants, point)
		}
	}
	return giants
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
	var pairs [][2]int
	for i, a := range t.giants {
		for _, b := range t.giants[:i] {
			if pair := [2]int{a, b}; !t.paired[pair] && spans[a].meets(spans[b]) {
				pairs, t.paired[pair] = append(pairs, pair), true
			}
		}
		t.costs[a][a] = 0
	}
	return inParallel(ctx, len(batches), len(pairs)+t.groups(), func(worker, i int) error {
		if i < len(pairs) {
			return t.fillPair(ctx, m, pairs[i][0], pairs[i][1])
		}
		return t.fillGroup(ctx, m, spans, batches[worker], len(pairs)+t.groups()-1-i) // the later groups have more to do
	})
}

func (t *table) fillPair(ctx context.Context, m metric, a, b int) error {
	edits, err := m.edits.DistanceContext(ctx, t.traces[a], t.traces[b])
	t.costs[a][b] = cost(edits, m.rate(t.traces[a]), m.rate(t.traces[b]))
	t.costs[b][a] = t.costs[a][b]
	return err
}

// fillGroup compares the members of a group that are no giants with the giants, and with
// the other points up to the group's last.
func (t *table) fillGroup(ctx context.Context, m metric, spans []span, batch editdist.Batch, group int) error {
	from, to := t.members(group)
	var points []int
	var traces []editdist.Trace
	var rates []float64
	needed := never
	for point := from; point < to; point++ {
		if _, giant := slices.BinarySearch(t.giants, point); !giant {
			points, traces, rates = append(points, point), append(traces, t.traces[point]), append(rates, m.rate(t.traces[point]))
			needed = needed.union(spans[point])
		}
	}
	known, loaded := t.known[group*len(t.traces):], false
	var edits [editdist.Lanes]int
	compare := func(point int) {
		if known[point] || !spans[point].meets(needed) || ctx.Err() != nil {
			return
		}
		if !loaded {
			batch.Load(traces)
		}
		known[point], loaded = true, true
		batch.Distances(t.traces[point], &edits)
		rate, row, costs := m.rate(t.traces[point]), t.costs[point], t.costs
		for lane, member := range points {
			c := cost(edits[lane], rate, rates[lane])
			row[member], costs[member][point] = c, c
		}
	}
	for point := range to {
		compare(point)
	}
	for _, point := range t.giants {
		compare(point)
	}
	return ctx.Err()
}

// cost returns that of some editing between traces that have two rates.
func cost(edits int, a, b float64) uint32 {
	// Positive numbers are ordered as their bits are, which is quicker to compare.
	rate := math.Float64frombits(min(math.Float64bits(a), math.Float64bits(b)))
	return uint32(float64(float64(edits)*rate) + 0.5) // the inner conversion forbids fusing, so that every processor rounds alike
}
