package editdist

import (
	"math"

	"github.com/driftbench/driftbench/internal/simd"
)

// A weightedBatch runs the recurrence of [Costs.Distance] in 16-bit lanes. It
// calls that method instead where there are no vectors, or the numbers are too big.
type weightedBatch struct {
	costs  Costs
	traces []Trace
	narrow bool       // whether the lanes can hold the traces
	erase  [Lanes]int // the cost of deleting each
	rows   []row
}

// shorts holds 16 bits for each lane.
type shorts [Lanes]uint16

// A row is one event of each loaded trace. Past a trace's end its worth is 0,
// so that its result runs on to the last row.
type row struct {
	activity shorts
	worth    shorts // twice the cost of leaving the event unpaired
	saved    shorts // the row's cell in the current column of the table
}

func (b *weightedBatch) Load(traces []Trace) {
	b.traces = traces
	b.rows = zeroed(b.rows, longest(traces))
	b.narrow = simd.Active() != simd.Portable && len(b.rows) > 0 && b.costs.Rename <= math.MaxUint16
	for lane, t := range traces {
		b.erase[lane] = b.costs.erase(t)
		b.narrow = b.narrow && 2*b.erase[lane] <= math.MaxUint16
		for i, activity := range t.Activities {
			b.narrow = b.narrow && activity < math.MaxUint16
			b.rows[i].activity[lane], b.rows[i].worth[lane] = uint16(activity), uint16(2*b.costs.unpaired(t, i))
		}
	}
}

func (b *weightedBatch) Distances(t Trace, out *[Lanes]int) {
	if !b.narrow {
		for lane, loaded := range b.traces {
			out[lane] = b.costs.Distance(t, loaded)
		}
		return
	}
	for i := range b.rows {
		b.rows[i].saved = shorts{}
	}
	erase := 0
	for i, activity := range t.Activities {
		// Capping changes nothing: no loaded activity or worth is above the cap.
		unpaired := b.costs.unpaired(t, i)
		extendRows(b.rows, uint16(min(activity, math.MaxUint16)), uint16(min(2*unpaired, math.MaxUint16)), uint16(b.costs.Rename))
		erase += unpaired
	}
	for lane, saved := range &b.rows[len(b.rows)-1].saved {
		out[lane] = erase + b.erase[lane] - int(saved)
	}
}
