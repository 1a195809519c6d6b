package transport

import (
	"math"
	"math/bits"
)

// A label is one more than a node's distance beyond the radius of a search.
const (
	closed = 0              // settled, or vacant
	open   = math.MaxUint32 // not seen yet
)

// A search is Dijkstra's algorithm on reduced costs, from one node with spare
// mass. It settles nodes of the other side, and from these reaches the nodes of
// its own side that they have flow with, at no cost.
type search struct {
	// By node of the other side.
	labels  []uint32
	ring    []uint64 // a bit for each of the nearest
	parents []int32  // the reached node that gave the label; only set along the path found
	// By node of this side.
	via []int32 // the settled node that it was reached from

	reached, settled []visit
	scanned          int    // how many of reached have lowered the labels
	radius           uint32 // the distance of the latest visits
	nearest          uint32 // how far beyond radius the nearest label lies
}

// A visit is a node and its distance from the root of a search.
type visit struct {
	// For the kernel: where a reached node's costs start, and 1 less its potential.
	row, bias uint32

	node     int32
	distance uint32
}

// unreached marks, in via, a node outside the search. The root has none.
const unreached = -2

func (s *search) reset(nodes int) {
	s.labels, s.parents = filled(s.labels, nodes, closed), filled(s.parents, nodes, none)
	s.via, s.ring = filled(s.via, nodes, unreached), filled(s.ring, nodes/block, 0)[:0]
}

// A meeting is the shortest path known between the two searches. It leads from
// the root of one to a node that it has reached, and on by the other's labels.
type meeting struct {
	gap  uint32 // the path's length less both radii
	side *side
	node int32
}

// augment moves spare mass along one shortest path, which has at least one of
// the given nodes as an end. It searches from both in turn, because two small
// searches meet long before one would arrive.
func augment(left, right *side, from, to int32) {
	left.begin(from)
	right.begin(to)
	best := meeting{left.labels[to] - 1, right, to}
	for {
		s := left
		if len(right.reached) < len(left.reached) {
			s = right
		}
		step := s.nearest
		if best.gap <= step {
			s.radius += best.gap
			route(best.side, best.node, best.side.other.parent(best.node))
			break
		}
		if end := s.grow(&best); end != none {
			route(s, s.parent(end), end)
			break
		}
		if best.gap > 0 { // or else the search is over
			s.scan(s.labels, step)
		}
	}
	left.finish()
	right.finish()
}

// begin starts the search at a node.
func (s *side) begin(root int32) {
	s.reached, s.settled, s.scanned, s.radius = s.reached[:0], s.settled[:0], 0, 0
	s.reach(root, none)
	s.scan(s.other.blank, 0)
}

// reach adds node n to the search.
func (s *side) reach(n, via int32) {
	s.via[n] = via
	s.reached = append(s.reached, s.visit(n, s.potential[n]))
}

func (s *side) visit(n int32, potential uint32) visit {
	return visit{uint32(int(n) * s.stride), 1 - potential, n, s.radius}
}

// scan takes the latest step off some labels, and lowers them through the newly reached nodes.
func (s *side) scan(labels []uint32, step uint32) {
	s.nearest, s.scanned = relax(s, labels, s.reached[s.scanned:], step), len(s.reached)
}

// grow settles the nearest nodes, and notes whether the other search is near those that
// they reach. It returns one with spare mass, or else none.
func (s *side) grow(best *meeting) int32 {
	other := s.other
	s.radius += s.nearest
	best.gap -= s.nearest
	for i, ring := range s.ring {
		for ; ring != 0; ring &= ring - 1 {
			m := int32(i*block + bits.TrailingZeros64(ring))
			node := &other.nodes[m]
			if node.spare > 0 {
				return m
			}
			s.labels[m], s.settled = closed, append(s.settled, visit{node: m, distance: s.radius})
			for _, a := range node.arcs {
				if s.via[a.to] != unreached {
					continue
				}
				s.reach(a.to, m)
				if gap := other.labels[a.to] - 1; gap < best.gap {
					*best = meeting{gap, s, a.to}
				}
			}
		}
	}
	return none
}

// parent returns the first reached node that gave node m of the other side its label.
// Finding it for the few nodes of a path is quicker than keeping it for all.
func (s *side) parent(m int32) int32 {
	first, least, potential := int32(none), uint64(math.MaxUint64), s.other.potential[m]
	for _, v := range s.reached[:s.scanned] {
		if uint64(v.distance) >= least {
			break
		}
		if through := uint64(v.distance) + uint64(s.costs[v.row+uint32(m)]+v.bias-1-potential); through < least {
			first, least = v.node, through
		}
	}
	s.parents[m] = first
	return first
}

// finish shifts the potentials so that the search's paths have reduced cost 0.
func (s *side) finish() {
	for _, v := range s.reached {
		s.potential[v.node] += s.radius - v.distance
		s.via[v.node] = unreached
	}
	for _, v := range s.settled {
		s.other.potential[v.node] -= s.radius - v.distance
	}
}

// route sends as much as it can over the path that joins node n of s to node m
// of the other side, and leads from each of them back to spare mass.
func route(s *side, n, m int32) {
	amount := min(s.room(n), s.other.room(m))
	s.push(n, m, amount)
	s.free(n, amount)
	s.other.free(m, amount)
}

// room returns how much mass can be freed at node n by shifting flow along its
// path to the root.
func (s *side) room(n int32) int64 {
	room := int64(math.MaxInt64)
	for s.nodes[n].spare == 0 {
		node := &s.nodes[n]
		room = min(room, node.arcs[node.find(s.via[n])].flow)
		n = s.parent(s.via[n])
	}
	return min(room, s.nodes[n].spare)
}

// free shifts that flow, and takes the amount from the spare mass at the end.
func (s *side) free(n int32, amount int64) {
	for s.nodes[n].spare == 0 {
		m := s.via[n]
		s.push(n, m, -amount)
		n = s.parents[m]
		s.push(n, m, amount)
	}
	s.nodes[n].spare -= amount
}
