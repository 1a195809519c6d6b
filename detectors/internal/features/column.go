package features

import (
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A column holds the observations of one feature.
type column struct {
	feature *Feature
	count   int
	// among holds the cases with an observation, and hits those in which it was yes.
	among, hits growingSet

	// firsts are a number's first values, from which it takes its origin.
	firsts []float64
	origin float64
	cases  []int32
	values []float32

	// The observations whose count has no bit of thinning are sampled.
	thinning        int
	lags            []float32
	stages, samples float64
}

func (col *column) sample(f *Feature, c *Case) {
	col.feature, col.stages, col.samples = f, col.stages+float64(len(c.Events)), col.samples+1
	if lag := c.Now.Since(c.Began); lag >= 0 {
		col.lags = append(col.lags, float32(lag))
	}
	if len(col.lags) == tuning.Sample {
		for i := range len(col.lags) / 2 {
			col.lags[i] = col.lags[2*i]
		}
		col.lags, col.thinning = col.lags[:len(col.lags)/2], 2*col.thinning+1
	}
}

// originValues is how many values the origin is the median of.
const originValues = 15

// add keeps a number, unless its case has given several already.
func (col *column) add(c int32, value float64, cases int) {
	n := len(col.cases)
	if n >= tuning.ValuesOfCase && col.cases[n-tuning.ValuesOfCase] == c || math.Abs(value) > math.MaxFloat32/2 {
		return
	}
	if n == cap(col.cases) && n >= tuning.Sample { // room for the rest at the same rate, so that it is copied seldom
		room := min(n*(cases-int(c))/int(c+1), 32*n) + n/8
		col.cases, col.values = slices.Grow(col.cases, room), slices.Grow(col.values, room)
	}
	col.cases, col.values = append(col.cases, c), append(col.values, float32(value-col.origin))
	if n < originValues {
		col.firsts = append(col.firsts, value)
		col.origin = slices.Sorted(slices.Values(col.firsts))[n/2]
		for i, first := range col.firsts {
			col.values[i] = float32(first - col.origin)
		}
	}
}

// number returns the variable of a number, if it has values that differ.
func (col *column) number(v Variable) []*Variable {
	if len(col.values) < 2*tuning.FewestCases || slices.Min(col.values) == slices.Max(col.values) {
		return nil
	}
	if !slices.IsSorted(col.cases) {
		col.sortByCase()
	}
	v.Cases, v.Values, v.Origin = col.cases, col.values, col.origin
	return []*Variable{&v}
}

// sortByCase is a counting sort.
func (col *column) sortByCase() {
	next := make([]int32, slices.Max(col.cases)+2)
	for _, c := range col.cases {
		next[c+1]++
	}
	for c := range next[1:] {
		next[c+1] += next[c]
	}
	cases, values := make([]int32, len(col.cases)), make([]float32, len(col.cases))
	for i, c := range col.cases {
		cases[next[c]], values[next[c]] = c, col.values[i]
		next[c]++
	}
	col.cases, col.values = cases, values
}
