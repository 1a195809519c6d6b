package adjust

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/eventlog"
)

// A Grade is what the scores from [Rank] to [Tail] need of a value, on one scale: its
// place, and a high bit for the tail.
type Grade = uint8

// Grade sets that of each value.
func (sc *Scale) Grade(grades []Grade, values []float32) {
	sc.place(grades, values)
	for i, x := range values {
		grades[i] |= Grade(b2i(x > sc.Top) << 7)
	}
}

// Of returns those scores.
func (sc *Scale) Of(grade Grade) (rank, spread, modes, tail float64) {
	g := &sc.grades[grade&127]
	return g.rank, g.spread, g.modes, float64(grade >> 7)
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
// queue do, and are higher by some shift on one side of a split.
func QueueMoves(ranks []float64, split int, shift float64) bool {
	return split > 1 && split < len(ranks)-1 &&
		math.Abs(stat.Mean(ranks[split:], nil)-stat.Mean(ranks[:split], nil)) > shift && HasMemory(ranks, split)
}

// NumbersVariants reports whether a value for each of some cases only numbers their
// variants. The log needs no more than the activities.
func NumbersVariants(log *eventlog.Log, values []float64) bool {
	var col column
	for c, x := range values {
		if !math.IsNaN(x) {
			col.cases, col.values = append(col.cases, c), append(col.values, x)
		}
	}
	return col.numbersVariants(log, fewestLabels) // few cases have few repeats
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
