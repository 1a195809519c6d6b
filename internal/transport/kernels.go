package transport

// relaxGo lowers each label to the reduced cost from one node, whose costs and
// potential are given, and makes that node the parent where it does. It returns
// the least distance among the labels that are not closed.
func relaxGo(costs, potentials, labels []uint32, parents []int32, potential uint32, from int32) (nearest uint32) {
	potentials, labels, parents = potentials[:len(costs)], labels[:len(costs)], parents[:len(costs)]
	nearest = open
	for i, cost := range costs {
		label := labels[i]
		if through := cost - potentials[i] - potential + 1; through < label {
			label, labels[i], parents[i] = through, through, from
		}
		nearest = min(nearest, label-1)
	}
	return nearest
}

// settleGo takes a step, which is the least distance, off every label that is
// not closed. It closes those that the step arrives at, lists them in ring in
// ascending order, and returns their count and the least distance that is left.
func settleGo(labels []uint32, step uint32, ring []int32) (count int, nearest uint32) {
	nearest = open
	for i, label := range labels {
		if label-1 == step {
			ring[count] = int32(i)
			count++
			label = closed
		}
		label = max(label, step) - step
		labels[i] = label
		nearest = min(nearest, label-1)
	}
	return count, nearest
}
