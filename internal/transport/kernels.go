package transport

// relaxGo sets each label of a search to the one in from, less the step unless it is closed, and
// lowers it to the reduced cost from each visit. It returns the least distance, or
// open, and marks in the ring the nodes that lie at it.
func relaxGo(s *side, from []uint32, visits []visit, step uint32) (nearest uint32) {
	labels := s.labels[:len(s.other.nodes)]
	for i, label := range from[:len(labels)] {
		labels[i] = max(label, step) - step
	}
	for _, v := range visits {
		lower(labels, s.costs[v.row:], s.other.potential, v.bias)
	}
	nearest = open
	for _, label := range labels {
		nearest = min(nearest, label-1)
	}
	clear(s.ring)
	for i, label := range labels {
		if label-1 == nearest {
			s.ring[i/block] |= 1 << (i % block)
		}
	}
	return nearest
}

// Inlined, this loop would run short of registers.
//
//go:noinline
func lower(labels, costs, potentials []uint32, bias uint32) {
	costs, potentials = costs[:len(labels)], potentials[:len(labels)]
	for i, label := range labels {
		labels[i] = min(label, costs[i]+bias-potentials[i])
	}
}

// gatherGo copies the costs to some points into a row.
func gatherGo(row, costs []uint32, points []int32) {
	row = row[:len(points)]
	for m, point := range points {
		row[m] = costs[point]
	}
}
