package scan

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// Queues decide which of two parallel activities comes first, who is free, and
// whether an answer is in time. When one swells for a while, all such features
// move with it, and a drift-free log looks changed. So a change in one of them
// must also show between cases that met equally long queues.

// A queue is how long one delay, or all together, was in each cell of a series.
type queue []float64

// significant is the number of standard errors past which a queue is taken to
// swing, or to sway a feature. Erring on the low side only costs a further test.
const significant = 2.5

// holdsAgainstQueues reports whether a claim of some strength keeps it when
// cases are matched by each queue that sways its feature or, if it is suspect,
// by every queue. It judges that within the cases of wide.
func (s *scanner) holdsAgainstQueues(c claim, wide span, strength float64, suspect bool) bool {
	local := new(series).fill(c.feature, wide.start, wide.end, max(cellSize(wide.length(), 256), 8))
	var cuts []int
	for _, other := range slices.Concat(c.others, []span{c.span}) {
		cuts = append(cuts, local.index(other.start), local.index(other.end))
	}
	for _, other := range s.changes {
		cuts = append(cuts, local.index(other.start), local.index(other.end))
	}
	slices.Sort(cuts)
	pieces := stepSpans(slices.Compact(cuts))
	rest := local.residuals(pieces)
	lo, mid, hi := local.index(c.from), local.index(c.middle()), local.index(c.to)
	for _, q := range s.queuesAlong(local, pieces, c.feature) {
		if lo == mid || mid == hi {
			return false
		}
		swayed := suspect || q.sways(rest, pieces) || q.clipped(lo, mid, hi).sways(rest, pieces)
		if swayed && strength*q.matchedShare(local, lo, mid, hi) < 0.9 {
			return false
		}
	}
	return true
}

// queuesAlong returns the delays other than f that swing by themselves along
// some cells, and their sum.
func (s *scanner) queuesAlong(cells *series, pieces []span, f *feature) []queue {
	var queues []queue
	total := make(queue, cells.cells())
	for _, delay := range s.features {
		if !delay.isDelay() || delay == f {
			continue
		}
		q, missing := make(queue, cells.cells()), 0
		for i := range q {
			if mean := delay.mean(cells.position(i), cells.position(i+1)); mean >= 0 {
				q[i] = math.Sqrt(mean)
			} else {
				q[i], missing = q[max(i-1, 0)], missing+1
			}
		}
		if 10*missing > len(q) {
			continue // the activity is too rare, or comes or goes
		}
		swings := q.swings(pieces)
		var lagged, squares float64
		for i := 1; i < len(swings); i++ {
			lagged, squares = lagged+swings[i]*swings[i-1], squares+swings[i]*swings[i]
		}
		if memory := lagged / squares; memory*math.Sqrt(float64(len(q))) > significant {
			queues = append(queues, q)
			for i := range q {
				total[i] += q[i] * memory / math.Sqrt(squares)
			}
		}
	}
	if len(queues) > 1 {
		queues = append(queues, total)
	}
	return queues
}

// swings returns q less its mean between each two of the pieces.
func (q queue) swings(pieces []span) []float64 {
	swings, lo := slices.Clone(q), 0
	for _, c := range append(slices.Clone(pieces), span{len(q), len(q)}) {
		mean := 0.0
		for _, x := range q[lo:c.start] {
			mean += x / float64(c.start-lo)
		}
		for ; lo < c.start; lo++ {
			swings[lo] -= mean
		}
	}
	return swings
}

// sways reports whether the residuals of a feature go with the swings of q in
// the neighbouring cells. A cell's own are left out, as what a case does can
// also decide how long it takes.
func (q queue) sways(rest []residual, pieces []span) bool {
	swings := q.swings(pieces)
	var cross, variance float64
	for i := 1; i+1 < len(rest); i++ {
		x := swings[i-1] + swings[i+1]
		cross, variance = cross+x*rest[i].excess, variance+x*x*rest[i].variance
	}
	return cross*cross > significant*significant*variance
}

// clipped returns q held between its means over cells [lo, mid) and [mid, hi).
// A feature may answer to a queue in that range and be deaf to it beyond.
func (q queue) clipped(lo, mid, hi int) queue {
	before, after := stat.Mean(q[lo:mid], nil), stat.Mean(q[mid:hi], nil)
	clipped := make(queue, len(q))
	for i, x := range q {
		clipped[i] = min(max(x, min(before, after)), max(before, after))
	}
	return clipped
}

// matchedShare compares cells [lo, mid) of s with cells [mid, hi) in small groups
// that have nearly the same queue, as a Mantel-Haenszel test does. It returns
// the part of the plain comparison's gain that remains, or 0 if so little does
// that the groups at the seam may account for it.
func (q queue) matchedShare(s *series, lo, mid, hi int) float64 {
	order := make([]int, hi-lo)
	for i := range order {
		order[i] = lo + i
	}
	// Equal queues are common, and in their own order would never be matched across mid.
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(q[a], q[b]) })
	contrast := func(size int) (step, weight float64) {
		for group := range slices.Chunk(order, size) {
			var before, after tally
			for _, i := range group {
				if i < mid {
					before = before.plus(s.over(i, i+1))
				} else {
					after = after.plus(s.over(i, i+1))
				}
			}
			if before.n > 0 && after.n > 0 {
				w := before.n * after.n / (before.n + after.n)
				step, weight = step+w*(after.mean()-before.mean()), weight+w
			}
		}
		return step / weight, weight
	}
	size := min(max(min(mid-lo, hi-mid)/2, 2), 8)
	plainStep, plainWeight := contrast(len(order))
	step, weight := contrast(size)
	overlap := min(weight/plainWeight*float64(size)/float64(size-1), 1)
	if kept := min(step/plainStep, 1); kept > 0.5 && overlap > 0.3 {
		return kept * kept * overlap
	}
	return 0
}

// queuesMove reports whether a good part of all delays rise together, or fall
// together, at case mid within cases [from, to).
func (s *scanner) queuesMove(from, mid, to int) bool {
	var delays, net float64
	for _, f := range s.features {
		if f.isDelay() {
			change := f.across(from, mid, to)
			if change.over(1, 2).n >= leastSide {
				delays++
			}
			if change.gain(0, 1, 2) > 4 {
				net += math.Copysign(1, change.rise(0, 2, span{1, 1}))
			}
		}
	}
	return math.Abs(net) >= max(delays/4, 2)
}
