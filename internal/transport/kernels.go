package transport

// Inlined, these loops would run short of registers.

// relaxGo lowers each label to the reduced cost from one node, whose costs and
// potential are given, and makes that node the parent where it does. It returns
// the least of the labels that it lowered, or open.
//
//go:noinline
func relaxGo(costs, potentials, labels []uint32, parents []int32, potential uint32, from int32) (least uint32) {
	potentials, labels, parents = potentials[:len(costs)], labels[:len(costs)], parents[:len(costs)]
	least, offset := open, potential-1
	for i, cost := range costs {
		if label := cost - potentials[i] - offset; label < labels[i] {
			labels[i], parents[i], least = label, from, min(least, label)
		}
	}
	return least
}

// settleGo takes a step, which is the least distance, off every label that is
// not closed. It closes those that the step arrives at, lists them in ring in
// ascending order, and returns their count and the least distance that is left.
// The ring must be a vector longer than the labels.
//
//go:noinline
func settleGo(labels []uint32, step uint32, ring []int32) (count int, nearest uint32) {
	nearest = open
	for i, label := range labels {
		label = max(label, step) - step
		if distance := label - 1; distance < nearest {
			if distance > 0 {
				nearest = distance
			} else {
				ring[count], label = int32(i), closed
				count++
			}
		}
		labels[i] = label
	}
	return count, nearest
}
