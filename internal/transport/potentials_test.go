package transport

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"
)

// The potentials are optimal if, up to a constant, they add up to the cost of
// every pair with flow and to no more than that of any other.
func TestPotentialsAreOptimal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		costs := randomCosts(random, 1+random.IntN(30), levels.Draw(t, "levels"))
		units := randomUnits(random, len(costs), 1+random.IntN(30))
		solver := fresh(costs, units)
		total := solve(t, solver)
		left, right := solver.Potentials(Left, units[Left]), solver.Potentials(Right, units[Right])
		constant, dual := math.Inf(1), 0.0
		for i, from := range units[Left] {
			dual += left[i] + right[i]
			for j, to := range units[Right] {
				constant = min(constant, float64(costs[from][to])-left[i]-right[j])
			}
		}
		if dual += constant * float64(len(left)); dual != total {
			t.Fatalf("the potentials add up to %v, and the flow costs %v", dual, total)
		}
	})
}
