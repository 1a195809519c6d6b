// Package transport solves the transportation problem exactly: it moves the
// mass on the left to that on the right at the least total cost. The emd
// detector gives it two windows of variants.
//
// A [Solver] keeps its flow and its dual potentials between calls, so after a
// small change of masses it only has to route what changed. It does so along
// shortest paths, and has no iteration limit or tolerance.
//
// When masses change, the flow of what left is taken away, and a new point gets the highest
// potential that leaves no reduced cost negative. Spare mass, the largest amount first, then
// goes along a shortest path in reduced costs. Dijkstra's algorithm searches from both its
// ends, which visits about half as many nodes. The potentials shift to make the path free.
package transport

import (
	"context"
	"math"
)

// MaxCost is the largest cost allowed. No reduced cost exceeds three times it,
// so the solver can work in 32-bit lanes and let its potentials wrap around.
//
// The potentials of two opposite nodes add up to at least -MaxCost if each has
// a reduced cost of 0 somewhere. All have when a solve begins, and those with
// flow always do. A potential never falls while its node has spare mass, and is
// then at most MaxCost above that of a node with flow. So no sum is below -2*MaxCost.
const MaxCost = math.MaxUint32/3 - 1

// Costs is a symmetric matrix of what it costs to move a unit between two
// points. Only pairs that have mass on opposite sides need to be right.
type Costs [][]uint32

// A Side is one of the two distributions.
type Side int

// The two sides.
const (
	Left Side = iota
	Right
)

// A Move is mass that goes from a point on the left to a point on the right.
type Move struct {
	From, To int32
	Mass     int64
	Cost     uint32 // of each unit
}

// A Solver holds two distributions over points, and the cheapest flow between
// them. Call [Solver.Reset] first. It is for one goroutine.
type Solver struct {
	costs Costs
	sides [2]side
}

// Reset empties both sides and sets the costs. Until the next Reset, no side
// may have mass on more than capacity points when [Solver.Solve] is called.
// Memory is 8 bytes times the square of capacity, and is reused.
func (s *Solver) Reset(costs Costs, capacity int) {
	s.costs = costs
	for i := range s.sides {
		s.sides[i].reset(&s.sides[1-i], len(costs), capacity)
	}
}

// Add changes the mass at a point by an amount, which may be negative.
func (s *Solver) Add(to Side, point int32, amount int64) {
	side := &s.sides[to]
	side.mass[point] += amount
	side.changed = append(side.changed, point)
}

// Solve returns the least total cost, which is exact if it is below 2^53. The
// two sides must have the same total mass, and no point a negative one. After
// an error, which is ctx's, the solver needs a Reset.
func (s *Solver) Solve(ctx context.Context) (float64, error) {
	s.update()
	left, right := &s.sides[Left], &s.sides[Right]
	for from := left.richest(); from != none; from = left.richest() {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		augment(left, right, from, right.richest())
	}
	total := 0.0
	for n := range left.nodes {
		for _, a := range left.nodes[n].arcs {
			total += float64(a.flow) * float64(a.cost)
		}
	}
	return total, nil
}

// Moves returns the flow that Solve found. Where several are cheapest, which
// one it is depends on the earlier calls, but not on the processor.
func (s *Solver) Moves() []Move {
	var moves []Move
	left, right := &s.sides[Left], &s.sides[Right]
	for n, from := range left.points {
		for _, a := range left.nodes[n].arcs {
			moves = append(moves, Move{from, right.points[a.to], a.flow, a.cost})
		}
	}
	return moves
}

// update brings the nodes in line with the masses. It keeps what flow it can,
// and leaves every node with an arc of reduced cost 0, which bounds the rest.
func (s *Solver) update() {
	for i := range s.sides {
		s.sides[i].resize()
	}
	for i := range s.sides {
		s.sides[i].shed()
	}
	for i := range s.sides {
		s.sides[i].tightenIdle()
	}
	for i := range s.sides {
		s.sides[i].admit(s.costs)
	}
}
