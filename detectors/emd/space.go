package emd

import (
	"context"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/editdist"
	"github.com/driftbench/driftbench/internal/transport"
)

// A space is the variants of one log and the distances between them. Its methods
// take cases as a list of variant numbers, so any selection or order will do.
//
// It keeps its memory between calls, and the distances too if one table holds
// all the variants. It is for one goroutine, and itself uses every core.
type space struct {
	metric
	variants []editdist.Trace

	table   table
	whole   bool    // whether the table's points are all the variants
	loaded  []int32 // the variant of each point
	solvers []transport.Solver
}

func newSpace(variants []editdist.Trace, costs Costs, divisor float64) *space {
	return &space{metric: newMetric(variants, costs, divisor), variants: variants}
}

// variantsOf returns the distinct traces of a log whose events are in the given
// bins, which may be nil, and the variant of each case.
func variantsOf(log *eventlog.Log, bins []uint8) (variants []editdist.Trace, cases []int32) {
	trace := func(c int) editdist.Trace {
		t := editdist.Trace{Activities: log.Trace(c)}
		if from, to := log.Span(c); bins != nil {
			t.Bins = bins[from:to]
		}
		return t
	}
	var codes []int32
	cases, firstCases := eventlog.Distinct(log.Len(), func(c int) []int32 {
		t := trace(c)
		codes = append(codes[:0], t.Activities...)
		for _, bin := range t.Bins {
			codes = append(codes, int32(bin))
		}
		return codes
	})
	variants = make([]editdist.Trace, len(firstCases))
	for v, c := range firstCases {
		variants[v] = trace(c)
	}
	return variants, cases
}

// A move is a part of an optimal flow.
type move struct {
	from, to int32   // variants of the left and the right cases, perhaps the same
	cases    int     // how many move
	distance float64 // how far each does
}

// flow returns a cheapest way to turn the first half of some cases into the second.
func (s *space) flow(ctx context.Context, cases []int32) ([]move, error) {
	blocks, err := s.loadPairs(ctx, cases)
	if err != nil {
		return nil, err
	}
	s.hire(len(cases) / 2)
	solver := &s.solvers[0]
	if _, err := s.solve(ctx, solver, blocks[0]); err != nil {
		return nil, err
	}
	var moves []move
	for _, m := range solver.Moves() {
		moves = append(moves, move{s.loaded[m.From], s.loaded[m.To], int(m.Mass), s.distance(float64(m.Cost))})
	}
	return moves, nil
}
