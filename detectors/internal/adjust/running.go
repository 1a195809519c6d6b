package adjust

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// Shoulders is a further score of a live series: 1 within an eighth of the ranks from
// either quartile. It shows two modes that keep the spread.
const Shoulders = Tail + 1

// Of returns the scores of one value that go by its rank, from [Rank] to [Shoulders].
func (sc *Scale) Of(x float32) (rank, spread, tail, shoulders float64) {
	u := sc.rank(x)
	spread = (2*u - 1) * (2*u - 1)
	return u, spread, float64(b2i(x > sc.Top)), float64(b2i(spread > 1.0/16) & b2i(spread < 9.0/16))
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
// queue do, and another level after a moment than before.
func QueueMoves(before, after []float64) bool {
	if min(len(before), len(after)) < 2 {
		return false
	}
	all := slices.Concat(before, after)
	shift := stat.Mean(after, nil) - stat.Mean(before, nil)
	return HasMemory(all, len(before)) && math.Abs(shift) > tuning.LoadEvidence*math.Sqrt(stat.Variance(all, nil)*float64(len(all))/float64(len(before)*len(after)))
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

// takesTurns reports whether each value fills most of a stretch of its own, but for
// a few stragglers.
func (col column) takesTurns() bool {
	places := map[float64][]int{}
	for i, x := range col.values {
		places[x] = append(places[x], i)
	}
	inTurn, turns := 0, 0
	for _, own := range places {
		core := own[len(own)/8 : len(own)-len(own)/8]
		if len(own) < tuning.FewestCases {
			continue
		} else if 2*(core[len(core)-1]-core[0]) > 3*len(core) {
			return false
		}
		inTurn, turns = inTurn+len(own), turns+1
	}
	return turns > 1 && 10*inTurn > 9*len(col.values)
}
