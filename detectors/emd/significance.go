package emd

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/internal/transport"
)

// score tests whether two adjacent windows are further apart than chance would
// put them. It is above 1 if they are, which without drift has probability p at most.
//
// The distance is compared with a floor, and the excess with a standard error.
// Both come from these cases alone, as both move with the load and with the
// variety of traces.
func (s *space) score(ctx context.Context, cases []int32, p float64) (float64, error) {
	size := len(cases) / 2
	if size < 2 {
		return 0, nil
	}
	blocks, err := s.plan(cases, size, 1, 1)
	if err != nil {
		return 0, err
	}
	b, err := s.load(ctx, blocks[0])
	if err != nil {
		return 0, err
	}
	observed, err := s.solve(ctx, b)
	if err != nil {
		return 0, err
	}
	// The distance is the sum of two means of potentials, so it varies as they do.
	left, right := s.potentials(transport.Left, b.cases[:size]), s.potentials(transport.Right, b.cases[size:])
	independent := (stat.Variance(left, nil) + stat.Variance(right, nil) + observed*observed/float64(size)) / float64(size)

	excess, least := 0.0, threshold(p, float64(2*size-2))
	for i, pattern := range dealings {
		floor, err := s.solve(ctx, b.dealt(pattern))
		if err != nil {
			return 0, err
		}
		excess += (observed - floor - excess) / float64(i+1)
		if doubt := 2 / math.Sqrt(float64(i+1)); excess <= (least-doubt)*math.Sqrt(independent) {
			return 0, nil // most peaks are hopeless after a dealing or two
		}
	}

	// Cases that share a queue are alike, and their means vary more. That part of
	// the variance is known from few waves, and so lengthens the tails.
	waves := min(max(size/casesPerWave, fewestWaves), mostWaves, size-1)
	variance := max(independent, (longRunVariance(left, waves)+longRunVariance(right, waves))/float64(size))
	dependent := 1 - independent/variance
	freedom := 2 * min(float64(size-1), float64(waves)/(dependent*dependent))
	return excess / math.Sqrt(variance) / threshold(p, freedom), nil
}

// threshold returns the standard errors by which a distance exceeds its floor
// with probability p at most. The worst case is that of two variants: the
// distance is then the absolute value of one Student variable, and the floor its mean.
func threshold(p, freedom float64) float64 {
	return max(1, -distuv.StudentsT{Sigma: 1, Nu: freedom}.Quantile(p/2)-math.Sqrt(2/math.Pi))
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

// How many of a window's slowest waves show the variance of its mean. Fewer
// allow for longer dependence, and more give a surer estimate.
const casesPerWave, fewestWaves, mostWaves = 25, 8, 64

// longRunVariance estimates len(x) times the variance of the mean of a dependent
// series, as the mean power of its slowest cosine waves.
func longRunVariance(x []float64, waves int) float64 {
	n, power := float64(len(x)), 0.0
	for wave := 1; wave <= waves; wave++ {
		sum := 0.0
		for i, value := range x {
			sum += value * math.Cos(math.Pi*float64(wave)*(float64(i)+0.5)/n)
		}
		power += 2 * sum * sum / n
	}
	return power / float64(waves)
}
