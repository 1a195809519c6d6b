package transport

import (
	"math"
	"slices"
)

// block is how many nodes the kernel takes at a time. Its slices have room for a multiple.
const block = 64

// line is how many costs fill a cache line.
const line = 16

// none stands for a missing node or point.
const none = -1

// A side is one distribution. Each point with mass has a node, and nodes are
// packed into a dense cost matrix that the kernels scan.
//
// The reduced cost of two opposite nodes is their cost less both potentials.
// It is never negative, and it is 0 wherever there is flow: so the flow is the
// cheapest for the mass that it moves.
type side struct {
	other *side

	// By point.
	mass    []int64
	nodeOf  []int32
	changed []int32 // points whose mass may differ from their node's

	// By node.
	nodes     []node
	points    []int32
	potential []uint32
	blank     []uint32 // open, or closed if vacant: the labels that the other side's search starts from
	costs     []uint32 // a row of stride for each node, over the other side's nodes
	stride    int

	vacant    []int32 // nodes with no point
	spare     []int32 // includes every node with spare mass
	mostSpare int64   // no node has more

	search // the search that starts from this side
}

// A node is a point with mass.
type node struct {
	mass  int64
	spare int64 // mass that no arc carries yet
	arcs  []arc
}

// An arc is a positive flow. Both its nodes hold a copy.
type arc struct {
	to   int32
	cost uint32
	flow int64
}

func (s *side) reset(other *side, points, capacity int) {
	room := (capacity + block - 1) / block * block
	s.other, s.stride = other, room+line // an odd number of lines spreads a column over the cache
	s.mass, s.nodeOf = filled(s.mass, points, 0), filled(s.nodeOf, points, none)
	s.potential, s.blank = filled(s.potential, room, 0), filled(s.blank, room, closed)
	s.costs = slices.Grow(s.costs[:0], capacity*s.stride)[:capacity*s.stride]
	s.nodes, s.points, s.changed, s.vacant, s.spare = s.nodes[:0], s.points[:0], s.changed[:0], s.vacant[:0], s.spare[:0]
	s.search.reset(room)
}

func filled[T any](buffer []T, n int, value T) []T {
	buffer = slices.Grow(buffer[:0], n)[:n]
	for i := range buffer {
		buffer[i] = value
	}
	return buffer
}

// row returns the costs from node n to the other side's nodes.
func (s *side) row(n int32) []uint32 { return s.costs[int(n)*s.stride:][:len(s.other.nodes)] }

// resize gives the existing nodes their new mass, which may overdraw them.
func (s *side) resize() {
	s.spare, s.mostSpare = s.spare[:0], math.MaxInt64
	for _, point := range s.changed {
		if n := s.nodeOf[point]; n != none {
			node := &s.nodes[n]
			s.release(n, s.mass[point]-node.mass)
			node.mass = s.mass[point]
		}
	}
}

// release adds to the spare mass of a node.
func (s *side) release(n int32, amount int64) {
	node := &s.nodes[n]
	if node.spare <= 0 && node.spare+amount > 0 {
		s.spare = append(s.spare, n)
	}
	node.spare += amount
}

// shed takes flow off overdrawn nodes, and vacates those without mass.
func (s *side) shed() {
	for _, point := range s.changed {
		n := s.nodeOf[point]
		if n == none {
			continue
		}
		node := &s.nodes[n]
		for node.spare < 0 {
			a := node.arcs[len(node.arcs)-1]
			amount := min(a.flow, -node.spare)
			s.push(n, a.to, -amount)
			s.release(n, amount)
			s.other.release(a.to, amount)
		}
		if node.mass == 0 {
			s.nodeOf[point], s.blank[n] = none, closed
			s.vacant = append(s.vacant, n)
		}
	}
}

// tightenIdle raises the potential of the nodes that have lost all their flow.
func (s *side) tightenIdle() {
	for _, n := range s.spare {
		if node := &s.nodes[n]; node.spare > 0 && len(node.arcs) == 0 {
			s.tighten(n)
		}
	}
}

// tighten gives node n the highest potential that leaves no reduced cost negative.
func (s *side) tighten(n int32) {
	anchor := slices.Index(s.other.blank, open)
	if anchor < 0 {
		s.potential[n] = 0
		return
	}
	// The other side's potentials are within MaxCost of one another, so this one is
	// low enough. The least reduced cost then says how far it can rise.
	low := -s.other.potential[anchor] - MaxCost
	s.potential[n] = low + relax(s, s.other.blank, []visit{s.visit(n, low)}, 0)
}

// admit makes nodes for the points that have mass and no node.
func (s *side) admit(costs Costs) {
	fresh := make([]int32, 0, line)
	for _, point := range s.changed {
		if s.nodeOf[point] != none || s.mass[point] == 0 {
			continue
		}
		n := s.vacancy()
		s.nodeOf[point], s.points[n], s.blank[n] = n, point, open
		s.nodes[n] = node{mass: s.mass[point], arcs: s.nodes[n].arcs[:0]}
		s.release(n, s.mass[point])
		gather(s.row(n), costs[point], s.other.points)
		s.tighten(n)
		if fresh = append(fresh, n); len(fresh) == line {
			s.mirror(fresh)
			fresh = fresh[:0]
		}
	}
	s.mirror(fresh)
	s.changed = s.changed[:0]
}

// mirror copies the rows of some nodes into their columns on the other side. Taking
// several at once, it comes to each of the other side's rows less often.
func (s *side) mirror(nodes []int32) {
	for ; len(nodes) >= 4; nodes = nodes[4:] {
		a, b, c, d := nodes[0], nodes[1], nodes[2], nodes[3]
		first := s.row(a)
		second, third, fourth := s.row(b)[:len(first)], s.row(c)[:len(first)], s.row(d)[:len(first)]
		for m, to, stride := 0, s.other.costs, s.stride; m < len(first); m, to = m+1, to[stride:] {
			to[a], to[b], to[c], to[d] = first[m], second[m], third[m], fourth[m]
		}
	}
	for _, n := range nodes {
		column, stride := s.other.costs[n:], s.stride
		for m, cost := range s.row(n) {
			column[m*stride] = cost
		}
	}
}

// vacancy returns an unused node.
func (s *side) vacancy() int32 {
	if last := len(s.vacant) - 1; last >= 0 {
		n := s.vacant[last]
		s.vacant = s.vacant[:last]
		return n
	}
	s.nodes, s.points = slices.Grow(s.nodes, 1)[:len(s.nodes)+1], append(s.points, 0)
	s.other.ring = s.other.ring[:(len(s.nodes)+block-1)/block]
	return int32(len(s.nodes) - 1)
}

// richest returns the node with the most spare mass, or none. Routing large
// amounts first takes far fewer paths where the masses are uneven.
func (s *side) richest() int32 {
	richest, most := int32(none), int64(0)
	for i := len(s.spare) - 1; i >= 0 && most < s.mostSpare; i-- {
		n := s.spare[i]
		if spare := s.nodes[n].spare; spare > most {
			richest, most = n, spare
		} else if spare == 0 {
			last := len(s.spare) - 1
			s.spare[i], s.spare = s.spare[last], s.spare[:last]
		}
	}
	s.mostSpare = most
	return richest
}

// push changes the flow between node n and node m of the other side.
func (s *side) push(n, m int32, amount int64) {
	cost := s.costs[int(n)*s.stride+int(m)]
	s.nodes[n].push(arc{m, cost, amount})
	s.other.nodes[m].push(arc{n, cost, amount})
}

// push adds to the flow of an arc, which appears and disappears as needed.
func (n *node) push(change arc) {
	i := n.find(change.to)
	if i < 0 {
		n.arcs = append(n.arcs, change)
	} else if n.arcs[i].flow += change.flow; n.arcs[i].flow == 0 {
		last := len(n.arcs) - 1
		n.arcs[i], n.arcs = n.arcs[last], n.arcs[:last]
	}
}

func (n *node) find(to int32) int {
	return slices.IndexFunc(n.arcs, func(a arc) bool { return a.to == to })
}
