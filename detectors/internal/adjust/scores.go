package adjust

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/sample"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A Score turns a value into a number from 0 to 1, so that one kind of change in
// the values is a change in its mean, and outliers and units do not matter.
type Score int

// The scores, those of the level first.
const (
	// Mean is the value, held within Tukey's far fences. It keeps the form of a ramp.
	Mean Score = iota
	// Rank is the mid-rank, as in Wilcoxon's test.
	Rank
	// Spread is the square of the centred mid-rank, as in Mood's test.
	Spread
	// Modes is the fourth cosine of the mid-rank, as in Neyman's smooth test. It shows
	// values moving to the quartiles from both the middle and the ends.
	Modes
	// Tail is 1 for the highest few per cent.
	Tail
	// Scores is how many there are.
	Scores
)

// quantiles is how many the ranks are known by.
const quantiles = 63

// A Scale scores the values of one variable.
type Scale struct {
	least, most float32
	// Top is the value above which the tail lies, and Middle the median, or the next
	// value below if none is above that.
	Top, Middle float32
	// edges holds the quantiles as their keys.
	edges [quantiles + 1]int32
	// grades holds, for each edge, that of the values just below it and that of its own.
	grades [2 * (quantiles + 1)]grade
}

// A grade is the scores that follow from a mid-rank.
type grade struct{ rank, spread, modes float64 }

var waves = func() (table [quantiles + 1]float64) {
	for i := range table {
		table[i] = (1 + math.Cos(4*math.Pi*float64(i)/quantiles)) / 2
	}
	return table
}()

func gradeOf(u float64) grade { return grade{u, (2*u - 1) * (2*u - 1), waves[int(u*quantiles)]} }

// NewScale returns the scale of at least one value.
func NewScale(values []float32) *Scale {
	sorted := sample.Sorted(values)
	sc := &Scale{Top: sample.Quantile(sorted, 1-tuning.Tail), Middle: sample.Quantile(sorted, 0.5)}
	if i, _ := slices.BinarySearch(sorted, sc.Middle); sc.Middle == sorted[len(sorted)-1] && i > 0 {
		sc.Middle = sorted[i-1]
	}
	sc.least, sc.most = sample.Fences(sorted)
	for i := range sc.edges {
		sc.edges[i] = key(sample.Quantile(sorted, float64(i+1)/(quantiles+1)))
	}
	for i, edge := range sc.edges {
		last := i
		for last < quantiles && sc.edges[last+1] == edge {
			last++
		}
		sc.grades[2*i], sc.grades[2*i+1] = gradeOf(float64(i)/quantiles), gradeOf(min(float64(i+last+1)/2/quantiles, 1))
	}
	return sc
}

// key returns an integer that sorts as a value does, and is quicker to compare.
func key(x float32) int32 {
	bits := int32(math.Float32bits(x))
	return (bits&math.MaxInt32 ^ bits>>31) - bits>>31
}

// place sets the index of each value's grade, by a binary search with no branches.
func (sc *Scale) place(places []uint8, values []float32) {
	for n, x := range values {
		k, i := int64(key(x)), int64(0)
		i += 32 & ((int64(sc.edges[31]) - k) >> 63)
		i += 16 & ((int64(sc.edges[(i+15)&quantiles]) - k) >> 63)
		i += 8 & ((int64(sc.edges[(i+7)&quantiles]) - k) >> 63)
		i += 4 & ((int64(sc.edges[(i+3)&quantiles]) - k) >> 63)
		i += 2 & ((int64(sc.edges[(i+1)&quantiles]) - k) >> 63)
		i -= (int64(sc.edges[i&quantiles]) - k) >> 63
		places[n] = uint8(2*int(i) + b2i(int64(sc.edges[i&quantiles]) == k))
	}
}

func (sc *Scale) grade(x float32) grade {
	var place [1]uint8
	sc.place(place[:], []float32{x})
	return sc.grades[place[0]]
}

// IsNearQuartile reports whether a value is among those that [Modes] scores low.
func (sc *Scale) IsNearQuartile(x float32) bool { return sc.grade(x).modes < 0.5 }

func b2i(b bool) int {
	if b {
		return 1
	}
	return 0
}

// Series returns that of each score, for values in the order of their cases.
func (sc *Scale) Series(cases []int32, values []float32, g segment.Grid) (all [Scores]*segment.Series) {
	size := g.Cells() + 1
	cells := make([]segment.Tally, int(Scores)*size)
	first, _ := slices.BinarySearch(cases, int32(g.Start))
	last, _ := slices.BinarySearch(cases, int32(g.End))
	cases, values = cases[first:last], values[first:last]
	places := make([]uint8, len(values))
	sc.place(places, values)
	width := 1 / max(float64(sc.most)-float64(sc.least), 1e-30)
	var lastMean float64
	var before *grade
	for i, next := 1, 0; i < size; i++ {
		var mean, rank, spread, modes segment.Tally
		from, tail := next, 0
		for stop := int32(g.Position(i)); next < len(cases) && cases[next] < stop; next++ {
			x, own := values[next], &sc.grades[places[next]&(2*quantiles+1)]
			clipped := x
			if x < sc.least {
				clipped = sc.least
			} else if x > sc.most {
				clipped = sc.most
			}
			m := (float64(clipped) - float64(sc.least)) * width
			if before == nil {
				lastMean, before = m, own
			}
			mean.Sum, mean.Noise = mean.Sum+m, mean.Noise+square(m-lastMean)
			rank.Sum, rank.Noise = rank.Sum+own.rank, rank.Noise+square(own.rank-before.rank)
			spread.Sum, spread.Noise = spread.Sum+own.spread, spread.Noise+square(own.spread-before.spread)
			modes.Sum, modes.Noise = modes.Sum+own.modes, modes.Noise+square(own.modes-before.modes)
			lastMean, before, tail = m, own, tail+b2i(x > sc.Top)
		}
		for score, t := range [Scores]segment.Tally{mean, rank, spread, modes, {Sum: float64(tail)}} {
			// Half the squared step from one value to the next is von Neumann's estimate of the noise.
			cells[score*size+i] = segment.Tally{N: float64(next - from), Sum: t.Sum, Noise: t.Noise / 2}
		}
	}
	for score := range Scores {
		all[score] = segment.NewSeries(g, score == Tail, cells[int(score)*size:][:size])
	}
	return all
}

func square(x float64) float64 { return x * x }
