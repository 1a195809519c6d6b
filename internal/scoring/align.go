package scoring

// A step says how the best alignment up to a row and column ends.
type step uint8

const (
	skipRow step = iota
	skipColumn
	pair
)

// align does the job of [assign] where no change lies inside another's span.
// The rows are then in order, and so are both ends of their reach. Squared
// distance is convex, so two pairs that cross can be swapped at no loss, and
// one pass over the rows' reach finds the best matching.
func align(reach []span, distance func(row, column int) int) []int {
	// best[k] is the least cost of the rows so far, using the first k columns.
	// Each pair counts as one miss fewer.
	best := []cost{{}}
	steps := make([][]step, len(reach))
	for row, r := range reach {
		for len(best) <= r.to {
			best = append(best, best[len(best)-1])
		}
		steps[row] = make([]step, r.to-r.from)
		withoutBoth := best[r.from]
		for k := r.from; k < r.to; k++ {
			d := float64(distance(row, k))
			paired := withoutBoth.plus(cost{-1, d * d})
			withoutBoth = best[k+1]
			if best[k].less(best[k+1]) {
				best[k+1], steps[row][k-r.from] = best[k], skipColumn
			}
			if paired.less(best[k+1]) {
				best[k+1], steps[row][k-r.from] = paired, pair
			}
		}
	}

	columnOf := make([]int, len(reach))
	k := len(best) - 1
	for row := len(reach) - 1; row >= 0; row-- {
		r := reach[row]
		k = min(k, r.to)
		for k > r.from && steps[row][k-1-r.from] == skipColumn {
			k--
		}
		columnOf[row] = Missed
		if k > r.from && steps[row][k-1-r.from] == pair {
			k--
			columnOf[row] = k
		}
	}
	return columnOf
}
