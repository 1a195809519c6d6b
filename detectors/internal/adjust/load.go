package adjust

import (
	"cmp"
	"math"
	"slices"

	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// Queues decide which of two parallel activities comes first, who is free, and
// whether an answer is in time. When one swells for a while, all such series move
// with it, and a drift-free log looks changed.

// A Load is the length of some queues along a log, in the cells of one grid.
type Load struct {
	queues [][]float64
	delays int
}

// NewLoad keeps those of some series of delays that have a memory, and their sum.
// all counts the log's delays, with those that are known to be steady.
func NewLoad(delays []*segment.Series, all int) Load {
	l := Load{delays: all}
	var total []float64
	for _, s := range delays {
		q, missing := make([]float64, s.Cells()), 0
		for i := range q {
			if cell := s.Cell(i); cell.N > 0 {
				q[i] = cell.Mean()
			} else {
				q[i], missing = math.NaN(), missing+1
			}
		}
		if 3*missing > len(q) {
			continue // the activity is too rare, or comes or goes
		}
		swings := within(q, nil)
		if memory, has := memoryOf(swings); has {
			l.queues, total = append(l.queues, swings), append(total, make([]float64, len(q)-len(total))...)
			floats.AddScaled(total, memory/floats.Norm(swings, 2), swings)
		}
	}
	if len(l.queues) > 1 {
		l.queues = append(l.queues, total)
	}
	return l
}

// memoryOf returns the correlation of each swing with the next, and whether it is real.
func memoryOf(swings []float64) (memory float64, has bool) {
	memory = floats.Dot(swings[1:], swings[:len(swings)-1]) / floats.Dot(swings, swings)
	return memory, memory*math.Sqrt(float64(len(swings))) > tuning.DependenceEvidence
}

// within returns values less their mean between each two cuts, and 0 for NaN.
func within(values []float64, cuts []int) []float64 {
	rest, lo := make([]float64, len(values)), 0
	for _, hi := range append(slices.Clone(cuts), len(values)) {
		var piece segment.Tally
		for _, x := range values[lo:hi] {
			if !math.IsNaN(x) {
				piece.N, piece.Sum = piece.N+1, piece.Sum+x
			}
		}
		for ; lo < hi; lo++ {
			if !math.IsNaN(values[lo]) {
				rest[lo] = values[lo] - piece.Mean()
			}
		}
	}
	return rest
}

// Spares returns the least part of a change's statistic that remains when cases are
// matched by the length of a queue. It tries the queues that sway the series
// between the given changes or, if it is told to doubt, all of them.
func (l Load) Spares(s *segment.Series, c, around segment.Span, changes []segment.Span, doubt bool) float64 {
	cell := func(position int) int { return min(max(position-s.Start+s.Size/2, 0)/s.Size, s.Cells()) }
	var cuts []int
	for _, c := range changes {
		const stairs = 6 // so that two series do not go together for sharing a ramp
		for i := range stairs + 1 {
			cuts = append(cuts, cell(c.Start+i*c.Length()/stairs))
		}
	}
	slices.Sort(cuts)
	means := make([]float64, s.Cells())
	for i := range means {
		means[i] = s.Cell(i).Mean()
	}
	rest, least := within(means, cuts), 1.0
	lo, mid, hi := cell(around.Start), cell(c.Middle()), cell(around.End)
	if lo >= mid || mid >= hi {
		return float64(b2i(l.queues == nil))
	}
	congested := l.congested(lo, mid, hi)
	if doubt && congested > 0 {
		return 0 // ranks cannot tell how long a queue is at its longest, so no case is a match
	}
	for _, q := range l.queues {
		swings := within(q, cuts)
		// A delay that moves only where the process does is no queue.
		if memory, has := memoryOf(swings); congested > max(l.delays/4, 2) || has && memory > tuning.QueueMemory && (doubt || sways(swings, s, rest)) {
			least = min(least, matched(q, s, lo, mid, hi))
		}
	}
	return least
}

// congested counts the queues that are far longer in one of cells [lo, mid) and
// [mid, hi) than in the other, if the one is a short stretch.
func (l Load) congested(lo, mid, hi int) (longer int) {
	for _, q := range l.queues {
		rise := stat.Mean(q[mid:hi], nil) - stat.Mean(q[lo:mid], nil)
		longer += b2i(3*(hi-mid) < mid-lo && rise > tuning.Congested || 3*(mid-lo) < hi-mid && -rise > tuning.Congested)
	}
	return longer
}

// sways reports whether the rest of a series goes with the swings of a queue in the
// neighbouring cells. A cell's own are left out, as what a case does can also decide
// how long it takes.
func sways(swings []float64, s *segment.Series, rest []float64) bool {
	var cross, variance float64
	for i := 1; i+1 < len(rest); i++ {
		product := s.Cell(i).N * rest[i] * (swings[i-1] + swings[i+1])
		cross, variance = cross+product, variance+product*product
	}
	return cross*cross > tuning.DependenceEvidence*tuning.DependenceEvidence*variance
}

// matched compares cells [lo, mid) of s with cells [mid, hi) in small strata that
// have nearly the same queue, as a Mantel-Haenszel test does. It returns the part of
// the plain comparison's statistic that remains, or 0 if so little does that the
// strata at the seam may account for it.
func matched(q []float64, s *segment.Series, lo, mid, hi int) float64 {
	// Equal queues are common, and in their own order would never be matched across mid.
	order := rand.New(rand.NewPCG(1, 1)).Perm(hi - lo)
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(q[lo+a], q[lo+b]) })
	contrast := func(size int) (step, weight float64) {
		for stratum := range slices.Chunk(order, size) {
			var before, after segment.Tally
			for _, i := range stratum {
				if lo+i < mid {
					before = before.Plus(s.Cell(lo + i))
				} else {
					after = after.Plus(s.Cell(lo + i))
				}
			}
			if before.N > 0 && after.N > 0 {
				w := before.N * after.N / (before.N + after.N)
				step, weight = step+w*(after.Mean()-before.Mean()), weight+w
			}
		}
		return step / weight, weight
	}
	size := min(max(min(mid-lo, hi-mid)/2, 2), tuning.FewestBatches)
	plainStep, plainWeight := contrast(len(order))
	step, weight := contrast(size)
	overlap := min(weight/plainWeight*float64(size)/float64(size-1), 1)
	if kept := min(step/plainStep, 1); kept > 0.5 {
		return kept * kept * overlap
	}
	return 0
}
