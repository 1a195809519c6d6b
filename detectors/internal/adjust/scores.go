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
	edges       [quantiles + 1]float32
	// tied is the mid-rank of a value that equals an edge.
	tied [quantiles + 1]float64
}

// NewScale returns the scale of at least one value.
func NewScale(values []float32) *Scale {
	sorted := sample.Sorted(values)
	sc := &Scale{Top: sample.Quantile(sorted, 1-tuning.Tail), Middle: sample.Quantile(sorted, 0.5)}
	if i, _ := slices.BinarySearch(sorted, sc.Middle); sc.Middle == sorted[len(sorted)-1] && i > 0 {
		sc.Middle = sorted[i-1]
	}
	sc.least, sc.most = sample.Fences(sorted)
	for i := range sc.edges {
		sc.edges[i] = sample.Quantile(sorted, float64(i+1)/(quantiles+1))
	}
	for i, edge := range sc.edges {
		last := i
		for last < quantiles && sc.edges[last+1] == edge {
			last++
		}
		sc.tied[i] = min(float64(i+last+1)/2/quantiles, 1)
	}
	return sc
}

func (sc *Scale) rank(x float32) float64 {
	i := 0
	for step := (quantiles + 1) / 2; step > 0; step /= 2 {
		i += step & -b2i(sc.edges[(i+step-1)&quantiles] < x)
	}
	if i &= quantiles; sc.edges[i] == x {
		return sc.tied[i]
	}
	return float64(i) / quantiles
}

var waves = func() (table [quantiles + 1]float64) {
	for i := range table {
		table[i] = (1 + math.Cos(4*math.Pi*float64(i)/quantiles)) / 2
	}
	return table
}()

// IsNearQuartile reports whether a value is among those that [Modes] scores low.
func (sc *Scale) IsNearQuartile(x float32) bool { return waves[int(sc.rank(x)*quantiles)] < 0.5 }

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
	next, _ := slices.BinarySearch(cases, int32(g.Start))
	first, width := next, 1/max(float64(sc.most)-float64(sc.least), 1e-30)
	var lastMean, lastRank, lastSpread, lastModes float64
	for i := 1; i < size; i++ {
		var mean, rank, spread, modes segment.Tally
		from, tail := next, 0
		for stop := int32(g.Position(i)); next < len(cases) && cases[next] < stop; next++ {
			x := values[next]
			clipped := x
			if x < sc.least {
				clipped = sc.least
			} else if x > sc.most {
				clipped = sc.most
			}
			m, u := (float64(clipped)-float64(sc.least))*width, sc.rank(x)
			v := (2*u - 1) * (2*u - 1)
			w := waves[int(u*quantiles)&quantiles]
			if next == first {
				lastMean, lastRank, lastSpread, lastModes = m, u, v, w
			}
			mean.Sum, mean.Noise = mean.Sum+m, mean.Noise+(m-lastMean)*(m-lastMean)
			rank.Sum, rank.Noise = rank.Sum+u, rank.Noise+(u-lastRank)*(u-lastRank)
			spread.Sum, spread.Noise = spread.Sum+v, spread.Noise+(v-lastSpread)*(v-lastSpread)
			modes.Sum, modes.Noise = modes.Sum+w, modes.Noise+(w-lastModes)*(w-lastModes)
			lastMean, lastRank, lastSpread, lastModes, tail = m, u, v, w, tail+b2i(x > sc.Top)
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
