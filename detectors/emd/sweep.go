package emd

import (
	"context"
	"runtime"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/internal/transport"
)

// sweep returns the curve of each window size along a list of cases. The sizes
// ascend, and each fits twice. The values do not depend on the number of cores.
//
// To compare many pairs of sets of w cases, list them all and use a stride of 2w.
func (s *space) sweep(ctx context.Context, cases []int32, sizes []int, stride int) ([]detectors.Curve, error) {
	curves := make([]detectors.Curve, len(sizes))
	for i, size := range sizes {
		positions := window.Positions(len(cases), size, stride)
		curves[i] = detectors.Curve{Name: "EMD", Window: size, Positions: positions, Values: make([]float64, len(positions))}
	}
	largest := slices.Max(sizes)
	blocks, err := s.plan(cases, largest, stride, len(curves[0].Values))
	if err != nil {
		return nil, err
	}
	for _, b := range blocks {
		if b, err = s.load(ctx, b); err != nil {
			return nil, err
		}
		workers := s.hire(largest)
		pieces := b.split(curves, workers)
		err = inParallel(ctx, workers, len(pieces), func(worker, i int) error {
			return s.slide(ctx, &s.solvers[worker], b, pieces[i])
		})
		if err != nil {
			return nil, err
		}
	}
	return curves, nil
}

// hire makes a solver for each core, or as many as fit in a gigabyte, and
// returns their number.
func (s *space) hire(size int) int {
	nodes := s.capacity(size)
	workers := min(runtime.GOMAXPROCS(0), max(1, 1<<30/(1+8*nodes*nodes)))
	if len(s.solvers) < workers {
		s.solvers = make([]transport.Solver, workers)
	}
	return workers
}

// capacity is the most points that a window can have.
func (s *space) capacity(size int) int { return min(size, len(s.table.traces), maxVariants) }

// A piece is a run of steps of one curve, which one solver takes from a fresh start.
type piece struct {
	size   int
	first  int       // counted in the block
	values []float64 // its part of the curve
}

// split cuts the block's steps of each curve into pieces for the workers, largest
// windows first. Each piece is one worker's share of the work that is left, so the
// early ones spare fresh starts and the late ones let the workers end together.
func (b block) split(curves []detectors.Curve, workers int) []piece {
	stepsOf := func(curve detectors.Curve) int { return max(0, min(b.steps, len(curve.Values)-b.first)) }
	left := 0 // a step costs about its window's size
	for _, curve := range curves {
		left += stepsOf(curve) * curve.Window
	}
	var pieces []piece
	for _, curve := range slices.Backward(curves) {
		// Sliding half a window's length costs several times what a fresh start does.
		fewest := 1 + curve.Window/b.stride/2
		for first := 0; first < stepsOf(curve); {
			steps := min(max(left/workers/curve.Window, fewest), stepsOf(curve)-first)
			pieces = append(pieces, piece{curve.Window, first, curve.Values[b.first+first:][:steps]})
			first, left = first+steps, left-steps*curve.Window
		}
	}
	return pieces
}

// slide computes a piece of a loaded block. From one step to the next it tells
// the solver only which cases left and entered, unless most of them did.
func (s *space) slide(ctx context.Context, solver *transport.Solver, b block, p piece) error {
	add := func(side transport.Side, points []int32, amount int64) {
		for _, point := range points {
			solver.Add(side, point, amount)
		}
	}
	for i := range p.values {
		fresh := i == 0 || 2*b.stride > p.size
		if fresh {
			solver.Reset(s.table.costs, s.capacity(p.size))
		}
		for _, side := range [...]transport.Side{transport.Left, transport.Right} {
			from := (p.first+i)*b.stride + int(side)*p.size
			if to := from + p.size; fresh {
				add(side, b.cases[from:to], 1)
			} else {
				add(side, b.cases[from-b.stride:from], -1)
				add(side, b.cases[to-b.stride:to], 1)
			}
		}
		total, err := solver.Solve(ctx)
		if err != nil {
			return err
		}
		p.values[i] = s.distance(total) / float64(p.size)
	}
	return nil
}
