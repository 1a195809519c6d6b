package emd

import (
	"context"
	"math"
	"runtime"
	"slices"

	"github.com/driftbench/driftbench/internal/editdist"
	"github.com/driftbench/driftbench/internal/transport"
)

// A table holds the solver's costs between a few thousand traces, its points.
// It computes only those that are asked for, and each once. The unit of work is
// one point against a group of editdist.Lanes consecutive ones.
type table struct {
	transport.Costs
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

// reset makes the traces the table's points, with no cost known.
func (t *table) reset(traces []editdist.Trace) {
	t.traces = traces
	t.Stride = t.groups()*editdist.Lanes + 16 // an odd number of cache lines spreads a column over the cache
	size := len(traces) * t.Stride
	t.Cells = slices.Grow(t.Cells[:0], size)[:size]
	t.known = make([]bool, t.groups()*len(traces))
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
	from := group * editdist.Lanes
	members := t.traces[from:min(from+editdist.Lanes, len(t.traces))]
	var rates [editdist.Lanes]float64
	needed := never
	for lane, member := range members {
		rates[lane], needed = m.rate(member), needed.union(spans[from+lane])
	}
	known, loaded := t.known[group*len(t.traces):], false
	var edits [editdist.Lanes]int
	for point, trace := range t.traces[:from+len(members)] {
		if known[point] || !spans[point].meets(needed) {
			continue
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if !loaded {
			batch.Load(members)
		}
		known[point], loaded = true, true
		batch.Distances(trace, &edits)
		rate, row, column := m.rate(trace), t.Cells[point*t.Stride+from:], t.Cells[from*t.Stride+point:]
		for lane := range members {
			// The inner conversion forbids fusing, so that every processor rounds alike.
			cost := uint32(float64(float64(edits[lane])*min(rate, rates[lane])) + 0.5)
			row[lane], column[lane*t.Stride] = cost, cost
		}
	}
	return nil
}
