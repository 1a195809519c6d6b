package transport

import (
	"context"
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/internal/simd"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// randomCosts obey no triangle inequality. Few levels make many ties, and the
// top one is MaxCost or near it, which tests the range of the lanes.
func randomCosts(random *rand.Rand, points int, levels uint32) Costs {
	costs := make(Costs, points)
	for i := range points {
		costs[i] = make([]uint32, points)
		for j := range i + 1 {
			cost := random.Uint32N(levels+1) * (MaxCost / levels)
			costs[i][j], costs[j][i] = cost, cost
		}
	}
	return costs
}

var levels = rapid.SampledFrom([]uint32{1, 2, 10, MaxCost})

func solve(t rapid.TB, s *Solver) float64 {
	total, err := s.Solve(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return total
}

func fresh(costs Costs, units [2][]int32) *Solver {
	var s Solver
	s.Reset(costs, len(costs))
	for side, points := range units {
		for _, point := range points {
			s.Add(Side(side), point, 1)
		}
	}
	return &s
}

func randomUnits(random *rand.Rand, points, n int) (units [2][]int32) {
	for side := range units {
		for range n {
			units[side] = append(units[side], random.Int32N(int32(points)))
		}
	}
	return units
}

// bruteForce tries every assignment of the left units to the right ones.
func bruteForce(costs Costs, left, right []int32) float64 {
	if len(left) == 0 {
		return 0
	}
	best := math.Inf(1)
	for i, to := range right {
		rest := bruteForce(costs, left[1:], slices.Delete(slices.Clone(right), i, i+1))
		best = min(best, rest+float64(costs[left[0]][to]))
	}
	return best
}

func TestSolveMatchesBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		costs := randomCosts(random, 1+random.IntN(12), levels.Draw(t, "levels"))
		units := randomUnits(random, len(costs), random.IntN(8))
		want := bruteForce(costs, units[Left], units[Right])
		for path := range simd.Each() {
			if got := solve(t, fresh(costs, units)); got != want {
				t.Fatalf("%v: got %v, want %v", path, got, want)
			}
		}
	})
}

// checkOptimal proves a flow to be a cheapest one without the solver's help: it
// moves the right masses, and Bellman-Ford finds no cycle that would improve it.
func checkOptimal(t *rapid.T, costs Costs, units [2][]int32, moves []Move, total float64) {
	masses := [2][]int64{make([]int64, len(costs)), make([]int64, len(costs))}
	for side, points := range units {
		for _, point := range points {
			masses[side][point]++
		}
	}
	for _, m := range moves {
		masses[Left][m.From] -= m.Mass
		masses[Right][m.To] -= m.Mass
		total -= float64(m.Mass) * float64(costs[m.From][m.To])
	}
	if total != 0 || slices.ContainsFunc(slices.Concat(masses[:]...), func(m int64) bool { return m != 0 }) ||
		slices.ContainsFunc(moves, func(m Move) bool { return m.Mass <= 0 }) {
		t.Fatalf("the moves %v leave masses %v and cost %v", moves, masses, total)
	}
	left, right := make([]int64, len(costs)), make([]int64, len(costs))
	for range 2*len(costs) + 2 {
		before := slices.Clone(left)
		for _, i := range units[Left] {
			for _, j := range units[Right] {
				right[j] = min(right[j], left[i]+int64(costs[i][j]))
			}
		}
		for _, m := range moves {
			left[m.From] = min(left[m.From], right[m.To]-int64(m.Cost))
		}
		if slices.Equal(left, before) {
			return
		}
	}
	t.Fatal("a cycle would make the flow cheaper")
}

func TestSlidingIsOptimalAndTheSameOnEveryPath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		costs := randomCosts(random, 1+random.IntN(120), levels.Draw(t, "levels"))
		units := randomUnits(random, len(costs), 1+random.IntN(70))
		var solvers []*Solver
		for range simd.Each() {
			solvers = append(solvers, fresh(costs, units))
		}
		for range 15 {
			for range random.IntN(1 + random.IntN(60)) {
				side, point := Side(random.IntN(2)), random.Int32N(int32(len(costs)))
				for _, s := range solvers {
					s.Add(side, units[side][0], -1)
					s.Add(side, point, 1)
				}
				units[side] = append(units[side][1:], point)
			}
			want := solve(t, fresh(costs, units))
			for path := range simd.Each() {
				if got := solve(t, solvers[path]); got != want {
					t.Fatalf("%v: sliding gives %v, a fresh start %v", path, got, want)
				}
				if !slices.Equal(solvers[path].Moves(), solvers[simd.Portable].Moves()) {
					t.Fatalf("%v finds another flow than portable Go", path)
				}
			}
			checkOptimal(t, costs, units, solvers[simd.Portable].Moves(), want)
		}
	})
}

func TestSolveStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := fresh(Costs{{0, 1}, {1, 0}}, [2][]int32{{0}, {1}})
	if _, err := s.Solve(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
