package editdist

import (
	"math"
	"slices"
)

// A weightedBatch runs the recurrence of [Costs.weighted] in 16-bit lanes. It
// calls that method instead where the numbers are too big for them.
type weightedBatch struct {
	costs  Costs
	traces []Trace
	narrow bool       // whether the lanes can hold the traces
	erase  [Lanes]int // the cost of deleting each
	rows   []row
	text   []event // the other trace
}

// An event has a worth, which is twice the cost of leaving it unpaired.
type event struct{ activity, worth uint16 }

// shorts holds 16 bits for each lane.
type shorts [Lanes]uint16

// A row is one event of each loaded trace. Past a trace's end its worth is 0,
// so that its result runs on to the last row.
type row struct {
	activity, worth shorts
	saved           shorts // the row's cell in the current column of the table
}

func (b *weightedBatch) Load(traces []Trace) {
	b.traces = traces
	b.rows = zeroed(b.rows, longest(traces))
	b.narrow = len(b.rows) > 0 && b.costs.Rename <= math.MaxUint16
	for lane, t := range traces {
		b.erase[lane] = b.costs.erase(t)
		b.narrow = b.narrow && 2*b.erase[lane] <= math.MaxUint16
		for i, activity := range t.Activities {
			b.narrow = b.narrow && activity < math.MaxUint16
			b.rows[i].activity[lane], b.rows[i].worth[lane] = uint16(activity), uint16(2*b.costs.unpaired(t.Bins, i))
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
	erase := 0
	// Events of no worth, which save nothing, round the text up to whole passes.
	b.text = zeroed(b.text, (t.Len()+pass-1)/pass*pass)
	for i, activity := range t.Activities {
		// Capping changes nothing: no loaded activity reaches the cap, and no worth passes it.
		unpaired := b.costs.unpaired(t.Bins, i)
		b.text[i].activity, b.text[i].worth = uint16(min(activity, math.MaxUint16)), uint16(min(2*unpaired, math.MaxUint16))
		erase += unpaired
	}
	for i := range b.rows {
		b.rows[i].saved = shorts{}
	}
	for events := range slices.Chunk(b.text, pass) {
		extend(b.rows, (*[pass]event)(events), uint16(b.costs.Rename))
	}
	for lane, saved := range &b.rows[len(b.rows)-1].saved {
		out[lane] = erase + b.erase[lane] - int(saved)
	}
}

// pass is how many events of the other trace go with one reading of the rows.
const pass = 2

// extendGo does in every lane what [Costs.extend] does, for a few events in
// turn. There is at least one row.
func extendGo(rows []row, events *[pass]event, rename uint16) {
	for _, e := range events {
		var diagonal, best shorts
		for i := range rows {
			rows[i].extend(e, int(rename), &diagonal, &best)
		}
	}
}

func (r *row) extend(e event, rename int, diagonal, best *shorts) {
	for lane := range Lanes {
		differs := min(int(r.activity[lane]^e.activity), 1)
		paired := int(diagonal[lane]) + min(int(r.worth[lane]), int(e.worth)) - differs*rename
		diagonal[lane] = r.saved[lane]
		best[lane] = uint16(max(paired, int(r.saved[lane]), int(best[lane])))
		r.saved[lane] = best[lane]
	}
}
