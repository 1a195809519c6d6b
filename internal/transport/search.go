package transport

import "math"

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
	parents []int32 // the reached node that gave the label
	// By node of this side.
	via []int32 // the settled node that it was reached from

	reached, settled []visit
	scanned          int     // how many of reached have lowered the labels
	radius           uint32  // the distance of the latest visits
	nearest          uint32  // how far beyond radius the nearest label lies
	ring             []int32 // room for the nodes that settle together
}

// A visit is a node and its distance from the root of a search.
type visit struct {
	node     int32
	distance uint32
}

// unreached marks, in via, a node outside the search. The root has none.
const unreached = -2

func (s *search) reset(nodes int) {
	s.labels, s.parents = filled(s.labels, nodes, closed), filled(s.parents, nodes, none)
	s.via, s.ring = filled(s.via, nodes, unreached), filled(s.ring, nodes+lanes, none)
}

// A meeting is the shortest path known between the two searches. It leads from
// the root of one to a node that it has reached, and on by the other's parents.
type meeting struct {
	gap  uint32 // the path's length less both radii
	side *side
	node int32
}

// augment moves spare mass along one shortest path, which has at least one of
// the given nodes as an end. It searches from both in turn, because two small
// searches meet long before one would arrive.
func augment(left, right *side, from, to int32) {
	best := meeting{gap: open}
	left.begin()
	right.begin()
	left.reach(from, none, &best)
	left.scan()
	right.reach(to, none, &best)
	right.scan()
	for {
		s := left
		if len(right.reached) < len(left.reached) {
			s = right
		}
		if best.gap <= s.nearest {
			s.radius += best.gap
			route(best.side, best.node, best.side.other.parents[best.node])
			break
		}
		if end := s.grow(&best); end != none {
			route(s, s.parents[end], end)
			break
		}
		s.scan()
	}
	left.finish()
	right.finish()
}

// begin clears the search.
func (s *side) begin() {
	copy(s.labels, s.other.blank[:s.other.width()])
	s.reached, s.settled, s.scanned, s.radius, s.nearest = s.reached[:0], s.settled[:0], 0, 0, open
}

// reach adds node n to the search, and notes whether the other search is near it.
func (s *side) reach(n, via int32, best *meeting) {
	s.via[n] = via
	s.reached = append(s.reached, visit{n, s.radius})
	if gap := s.other.labels[n] - 1; gap < best.gap {
		*best = meeting{gap, s, n}
	}
}

// scan lowers the labels through the newly reached nodes.
func (s *side) scan() {
	for _, v := range s.reached[s.scanned:] {
		label := relax(s.row(v.node), s.other.potential, s.labels, s.parents, s.potential[v.node], v.node)
		s.nearest = min(s.nearest, label-1)
	}
	s.scanned = len(s.reached)
}

// grow settles the nearest nodes. It returns one with spare mass, or else none.
func (s *side) grow(best *meeting) int32 {
	step := s.nearest
	s.radius += step
	best.gap -= step
	var count int
	count, s.nearest = settle(s.labels[:s.other.width()], step, s.ring)
	for _, m := range s.ring[:count] {
		node := &s.other.nodes[m]
		if node.spare > 0 {
			return m
		}
		s.settled = append(s.settled, visit{m, s.radius})
		for _, a := range node.arcs {
			if s.via[a.to] == unreached {
				s.reach(a.to, m, best)
			}
		}
	}
	return none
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
		n = s.parents[s.via[n]]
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
