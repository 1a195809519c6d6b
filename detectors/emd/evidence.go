package emd

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/internal/transport"
)

// evidence is how much further apart two adjacent windows are than chance would
// put them. All of it comes from their cases alone, as chance moves with the load
// and with the variety of traces.
type evidence struct {
	excess      float64   // of their distance over its floor
	left, right []float64 // the potential of each case
	noise       noise     // of the distance, if the cases are independent
}

// weigh returns the evidence in the two halves of some cases, or nil if it
// cannot pass a test at level p.
func (s *space) weigh(ctx context.Context, cases []int32, p float64) (*evidence, error) {
	size := len(cases) / 2
	if size < 2 {
		return nil, nil
	}
	b, err := s.loadPair(ctx, cases)
	if err != nil {
		return nil, err
	}
	observed, err := s.solve(ctx, b)
	if err != nil {
		return nil, err
	}
	// The distance is the sum of two means of potentials, so it varies as they do.
	e := &evidence{left: s.potentials(transport.Left, b.cases[:size]), right: s.potentials(transport.Right, b.cases[size:])}
	e.noise = independentNoise(e.left, e.right)
	e.noise.variance += math.Pow(observed/float64(size), 2) // one case's worth, for windows that do not vary

	bar := e.noise.bar(p)
	for i, pattern := range dealings {
		floor, err := s.solve(ctx, b.dealt(pattern))
		if err != nil {
			return nil, err
		}
		e.excess += (observed - floor - e.excess) / float64(i+1)
		if doubt := 2 * math.Sqrt(e.noise.variance/float64(i+1)); e.excess+doubt <= bar {
			return nil, nil // most peaks are hopeless after a dealing or two
		}
	}
	return e, nil
}

// loadPair loads the block of one step, whose windows are the halves of some cases.
func (s *space) loadPair(ctx context.Context, cases []int32) (block, error) {
	blocks, err := s.plan(cases, len(cases)/2, 1, 1)
	if err != nil {
		return block{}, err
	}
	return s.load(ctx, blocks[0])
}

// solve returns the distance between the halves of a loaded block.
func (s *space) solve(ctx context.Context, b block) (float64, error) {
	one := piece{size: len(b.cases) / 2, values: make([]float64, 1)}
	err := s.slide(ctx, &s.solvers[0], b, one)
	return one.values[0], err
}

// potentials returns what each case of one half added to the last solved
// distance, up to a constant.
func (s *space) potentials(side transport.Side, points []int32) []float64 {
	potentials := s.solvers[0].Potentials(side, points)
	for i, cost := range potentials {
		potentials[i] = s.distance(cost)
	}
	return potentials
}

// dealings number Walsh functions on the 16 runs of cases that two windows are
// cut into. Each gives a hand half of either window, so that a change between
// the windows cancels. They are orthogonal, so their distances vary independently.
var dealings = []int{0b0001, 0b1001, 0b0011, 0b1011, 0b0101, 0b1101, 0b0111, 0b1111, 0b0010, 0b1010, 0b0110, 0b1110}

// dealt returns the block with its cases dealt into two new halves. Dealing whole
// runs keeps together the cases that shared a queue.
func (b block) dealt(pattern int) block {
	var hands [2][]int32
	for i, point := range b.cases {
		run := 16 * i / len(b.cases)
		hand := bits.OnesCount(uint(run&pattern)) % 2
		hands[hand] = append(hands[hand], point)
	}
	b.cases = slices.Concat(hands[0], hands[1])
	return b
}
