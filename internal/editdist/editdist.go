// Package editdist measures how far apart two traces are: the ground distance
// of the emd detector, before it is normalised.
//
// [Costs.Distance] and [Costs.Align] take one pair. A [Batch] compares one trace
// with many at once. Where all edits cost the same, both use Myers's bit-parallel
// method within Ukkonen's band. Other costs use the ordinary recurrence.
package editdist

import (
	"context"
	"slices"
)

// A Trace is a sequence of events, each an activity in a time bin.
type Trace struct {
	// Activities holds small codes, none negative.
	Activities []int32
	// Bins has one entry for each event, or is nil to put them all in bin 0.
	Bins []uint8
}

// Len returns the number of events.
func (t Trace) Len() int { return len(t.Activities) }

func binOf(bins []uint8, i int) int {
	if bins == nil {
		return 0
	}
	return int(bins[i])
}

// Costs are the prices of edits, none negative. Costs{Rename: 1, Indel: 1} give
// the Levenshtein distance.
type Costs struct {
	Rename int // to pair two events of different activities
	Indel  int // to insert or delete an event in bin 0
	Bin    int // for each bin between two paired events, and below an unpaired one
}

// unpaired is the cost of inserting or deleting event i of a trace with these bins.
func (c Costs) unpaired(bins []uint8, i int) int { return c.Indel + c.Bin*binOf(bins, i) }

// erase is the cost of deleting the whole trace.
func (c Costs) erase(t Trace) int {
	total := 0
	for i := range t.Len() {
		total += c.unpaired(t.Bins, i)
	}
	return total
}

// weighted is [Costs.Distance] for any costs. It gives up when ctx ends.
//
// It starts from deleting all of a and inserting all of b, and finds the most
// that pairing events in order can save. Pairing two events saves twice the
// lesser of their unpaired costs, less the cost of any renaming.
func (c Costs) weighted(ctx context.Context, a, b Trace) int {
	saved := make([]int, b.Len()+1)
	for i := 0; i < a.Len() && ctx.Err() == nil; i++ {
		c.extend(saved, a, i, b)
	}
	return c.erase(a) + c.erase(b) - saved[b.Len()]
}

// extend takes saved[j], the greatest saving between the first i events of a
// and the first j of b, on to i+1 events of a.
func (c Costs) extend(saved []int, a Trace, i int, b Trace) {
	activity, unpaired := a.Activities[i], c.unpaired(a.Bins, i)
	diagonal, left := 0, 0
	for j, other := range b.Activities {
		saving := 2 * min(unpaired, c.unpaired(b.Bins, j))
		if other != activity {
			saving -= c.Rename
		}
		above := saved[j+1]
		left = max(left, above, diagonal+saving)
		saved[j+1], diagonal = left, above
	}
}

// An Op is a kind of edit.
type Op int

// The kinds of edit.
const (
	Retime Op = iota // the same activity, in another bin
	Rename           // another activity, in any bin
	Delete
	Insert
)

// An Edit is one step in turning trace a into trace b.
type Edit struct {
	Op Op
	// A and B index the events of a and b. A is -1 for Insert, and B for Delete.
	A, B int
	Cost int
}

// Align returns, in trace order, a cheapest list of edits that turns a into b.
// Events that stay as they are have no edit. It takes memory for every pair of
// events.
func (c Costs) Align(a, b Trace) []Edit {
	saved := [][]int{make([]int, b.Len()+1)}
	for i := range a.Len() {
		saved = append(saved, slices.Clone(saved[i]))
		c.extend(saved[i+1], a, i, b)
	}
	var edits []Edit
	for i, j := a.Len(), b.Len(); i > 0 || j > 0; {
		switch {
		case i > 0 && saved[i][j] == saved[i-1][j]:
			i--
			edits = append(edits, Edit{Delete, i, -1, c.unpaired(a.Bins, i)})
		case j > 0 && saved[i][j] == saved[i][j-1]:
			j--
			edits = append(edits, Edit{Insert, -1, j, c.unpaired(b.Bins, j)})
		default:
			i, j = i-1, j-1
			shift := max(binOf(a.Bins, i)-binOf(b.Bins, j), binOf(b.Bins, j)-binOf(a.Bins, i))
			if a.Activities[i] != b.Activities[j] {
				edits = append(edits, Edit{Rename, i, j, c.Rename + c.Bin*shift})
			} else if shift > 0 {
				edits = append(edits, Edit{Retime, i, j, c.Bin * shift})
			}
		}
	}
	slices.Reverse(edits)
	return edits
}
