package emd

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/internal/transport"
)

// A verdict is the outcome of [space.score].
type verdict struct{ score, inflation float64 }

// scores tests some pairs of windows, each at its level. Neighbours should overlap.
func (s *space) scores(ctx context.Context, pairs [][]int32, levels []float64) ([]verdict, error) {
	verdicts := make([]verdict, len(pairs))
	for first := 0; first < len(pairs); {
		blocks, err := s.loadPairs(ctx, pairs[first:]...)
		if err != nil {
			return nil, err
		}
		largest := slices.MaxFunc(blocks, func(a, b block) int { return a.reach - b.reach })
		err = inParallel(ctx, s.hire(largest.reach/2), len(blocks), func(worker, i int) (err error) {
			v := &verdicts[first+i]
			v.score, v.inflation, err = s.score(ctx, &s.solvers[worker], blocks[i], levels[first+i])
			return err
		})
		if err != nil {
			return nil, err
		}
		first += len(blocks)
	}
	return verdicts, nil
}

// score tests at level p whether the two halves of a loaded block are further apart than
// chance would put them, and is above 1 if they are. All the evidence comes from these
// cases, as chance moves with the load and with the variety of traces. The test takes
// them for independent, and also returns the [inflationOf] their variance.
func (s *space) score(ctx context.Context, solver *transport.Solver, b block, p float64) (score, inflation float64, err error) {
	size := len(b.cases) / 2
	if size < 2 {
		return 0, 1, nil
	}
	observed, err := s.solve(ctx, solver, b)
	if err != nil {
		return 0, 1, err
	}
	// The distance is the sum of two means of potentials, so it varies as they do.
	left, right := s.potentials(solver, transport.Left, b.cases[:size]), s.potentials(solver, transport.Right, b.cases[size:])
	variance := (stat.Variance(left, nil) + stat.Variance(right, nil)) / float64(size)
	variance += math.Pow(observed/float64(size), 2) // one case's worth, for windows that do not vary

	needed, excess := threshold(p, float64(2*size-2))*math.Sqrt(variance), 0.0
	for i, pattern := range dealings {
		floor, err := s.solve(ctx, solver, b.dealt(pattern))
		if err != nil {
			return 0, 1, err
		}
		excess += (observed - floor - excess) / float64(i+1)
		if doubt := 2 * math.Sqrt(variance/float64(i+1)); excess+doubt <= needed {
			return excess / needed, 1, nil // most peaks are hopeless after a dealing or two
		}
	}
	return excess / needed, inflationOf(left, right), nil
}

// inflationOf returns how many times as much the means of two windows vary as those of
// independent cases would.
func inflationOf(left, right []float64) float64 {
	cells := make([]segment.Tally, 1, 1+len(left)+len(right))
	for _, side := range [][]float64{left, right} {
		mean := stat.Mean(side, nil)
		for _, x := range side {
			cells = append(cells, segment.Tally{N: 1, Sum: x - mean, Noise: (x - mean) * (x - mean)})
		}
	}
	series := segment.NewSeries(segment.Grid{Span: segment.Span{End: len(cells) - 1}, Size: 1}, false, cells)
	return segment.Test{}.Threshold(series, segment.Span{Start: len(left), End: len(left)}).Inflation
}

// threshold returns the standard errors by which a distance exceeds its floor with
// probability p at most. The worst case is that of two variants: the distance is then
// the absolute value of a Student variable, and the floor its mean.
func threshold(p, freedom float64) float64 {
	return max(1, -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(p/2)-math.Sqrt(2/math.Pi))
}

// solve returns the distance between the halves of a loaded block.
func (s *space) solve(ctx context.Context, solver *transport.Solver, b block) (float64, error) {
	one := piece{size: len(b.cases) / 2, values: make([]float64, 1)}
	err := s.slide(ctx, solver, b, one)
	return one.values[0], err
}

// potentials returns what each case of one half added to the last solved
// distance, up to a constant.
func (s *space) potentials(solver *transport.Solver, side transport.Side, points []int32) []float64 {
	potentials := solver.Potentials(side, points)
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
