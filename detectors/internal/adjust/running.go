package adjust

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// Of returns the scores of one value that go by its rank, from [Rank] to [Tail]. That
// of [Modes] is 1 near a quartile, and else 0.
func (sc *Scale) Of(x float32) (rank, spread, modes, tail float64) {
	g := sc.grade(x)
	return g.rank, g.spread, float64(b2i(g.modes < 0.5)), float64(b2i(x > sc.Top))
}

// HasMemory reports whether delays go with their neighbours, as those in a queue do,
// beside a change of level at each cut.
func HasMemory(delays []float64, cuts ...int) bool {
	if len(delays) < tuning.FewestCases {
		return false
	}
	_, has := memoryOf(within(delays, cuts))
	return has
}

// QueueMoves reports whether the ranks of some delays have a memory, as those in a
// queue do, and another level after a moment than before. With onlyLong, the memory
// must be that of a long queue.
func QueueMoves(before, after []float64, onlyLong bool) bool {
	if min(len(before), len(after)) < 2 {
		return false
	}
	all := slices.Concat(before, after)
	if memory, _ := memoryOf(within(all, []int{len(before)})); onlyLong && memory < tuning.LongQueue {
		return false
	}
	shift := stat.Mean(after, nil) - stat.Mean(before, nil)
	return HasMemory(all, len(before)) && math.Abs(shift) > tuning.DependenceEvidence*math.Sqrt(stat.Variance(all, nil)*float64(len(all))/float64(len(before)*len(after)))
}

// BookkeepingSoFar says what an attribute's values, in the order of their cases, do
// in place of describing those, or "". One value that follows another cannot be
// told from the first two of many lots or periods.
func BookkeepingSoFar(values []float64, areLabels bool) string {
	col, kind := column{values: values}, eventlog.Text
	if !areLabels {
		if kind = eventlog.Integer; slices.ContainsFunc(values, func(x float64) bool { return x != math.Round(x) }) {
			return ""
		}
	}
	if col.takesTurns() || kind == eventlog.Text && col.comesAndGoes() || kind == eventlog.Integer && col.counts() {
		return "only counts, dates or names the cases, or lots of them"
	}
	return ""
}

// takesTurns reports whether nearly each value fills most of a stretch, or keeps to a short
// one, but for some stragglers.
func (col column) takesTurns() bool {
	places := map[float64][]int{}
	for i, x := range col.values {
		places[x] = append(places[x], i)
	}
	inTurn, turns := 0, 0
	for _, own := range places {
		middle := own[len(own)/4 : len(own)-len(own)/4]
		if reach := middle[len(middle)-1] - middle[0]; len(own) >= tuning.FewestCases && (2*reach <= 3*len(middle) || 6*reach <= len(col.values)) {
			inTurn, turns = inTurn+len(own), turns+1
		}
	}
	return turns > 1 && 4*inTurn > 3*len(col.values)
}
