package features

import (
	"encoding/binary"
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
	values []float32
	// steps lead from the case of each value to that of the next, as varints. The latest case has given repeats values.
	steps           []byte
	latest, repeats int32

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
	if c != col.latest {
		col.repeats = 0
	}
	if col.repeats >= tuning.ValuesOfCase || math.Abs(value) > math.MaxFloat32/2 {
		return
	}
	n := len(col.values)
	if n == cap(col.values) && n >= tuning.Sample { // room for the rest at the same rate, so that it is copied seldom
		room := (n + min(n*(cases-int(c))/int(c+1), 32*n)) * 33 / 32
		col.steps = append(make([]byte, 0, room*len(col.steps)/n), col.steps...)
		col.values = append(make([]float32, 0, room), col.values...)
	}
	col.steps, col.values = binary.AppendVarint(col.steps, int64(c-col.latest)), append(col.values, float32(value-col.origin))
	if col.latest, col.repeats = c, col.repeats+1; n < originValues {
		col.firsts = append(col.firsts, value)
		col.origin = slices.Sorted(slices.Values(col.firsts))[n/2]
		for i, first := range col.firsts {
			col.values[i] = float32(first - col.origin)
		}
	}
}

// CaseLists lets the numbers that are observed in the same cases, as those of one
// activity are, share one list of them. The zero CaseLists is ready to use.
type CaseLists struct {
	kept    [][]int32
	scratch []int32
}

func (l *CaseLists) share(cases []int32) []int32 {
	for _, kept := range l.kept[max(len(l.kept)-mostFeatures, 0):] {
		if slices.Equal(kept, cases) {
			return kept
		}
	}
	l.kept = append(l.kept, slices.Clone(cases))
	return l.kept[len(l.kept)-1]
}

// number returns the variable of a number, if it has values that differ.
func (col *column) number(v Variable, lists *CaseLists) []*Variable {
	if len(col.values) < 2*tuning.FewestCases || !slices.ContainsFunc(col.values, func(x float32) bool { return x != col.values[0] }) {
		return nil
	}
	cases, c := lists.scratch[:0], int32(0)
	for len(col.steps) > 0 {
		step, n := binary.Varint(col.steps)
		c += int32(step)
		cases, col.steps = append(cases, c), col.steps[n:]
	}
	if lists.scratch, col.steps = cases, nil; !slices.IsSorted(cases) {
		cases, col.values = sortByCase(cases, col.values)
	}
	v.Cases, v.Values, v.Origin = lists.share(cases), col.values, col.origin
	return []*Variable{&v}
}

// sortByCase is a counting sort.
func sortByCase(cases []int32, values []float32) (sorted []int32, theirs []float32) {
	next := make([]int32, slices.Max(cases)+2)
	for _, c := range cases {
		next[c+1]++
	}
	for c := range next[1:] {
		next[c+1] += next[c]
	}
	sorted, theirs = make([]int32, len(cases)), make([]float32, len(cases))
	for i, c := range cases {
		sorted[next[c]], theirs[next[c]] = c, values[i]
		next[c]++
	}
	return sorted, theirs
}
