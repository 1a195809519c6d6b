package emd

import (
	"math"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/sampleuv"
)

// A sample is distinct values in ascending order, with running totals. In one
// dimension a k-means cluster is a range [from, to) of them.
type sample struct {
	values       []float64
	mean         float64
	counts, sums []float64 // of the values before each index; sums are about the mean, for precision
}

func newSample(sorted []float64) sample {
	s := sample{
		values: make([]float64, 0, len(sorted)), mean: stat.Mean(sorted, nil),
		counts: make([]float64, 1, len(sorted)+1), sums: make([]float64, 1, len(sorted)+1),
	}
	sum := 0.0
	for i, value := range sorted {
		sum += value - s.mean
		if i+1 == len(sorted) || sorted[i+1] != value {
			s.values, s.counts, s.sums = append(s.values, value), append(s.counts, float64(i+1)), append(s.sums, sum)
		}
	}
	return s
}

// explained is a cluster's part of the sum of squares between clusters. The
// greater that sum, the less is left within them.
func (s *sample) explained(from, to int) float64 {
	sum := s.sums[to] - s.sums[from]
	return sum * sum / (s.counts[to] - s.counts[from])
}

// bestEdges returns the top values of all but the last of the k clusters with
// the least sum of squares. It adds one cluster at a time by dynamic
// programming, in time k n log n.
func (s sample) bestEdges(k int) []float64 {
	n := len(s.values)
	k = min(k, n)
	best := make([]float64, n+1) // the most that the clusters so far explain of each prefix
	for to := 1; to <= n; to++ {
		best[to] = s.explained(0, to)
	}
	starts := make([][]int32, k) // by cluster and prefix: where that cluster starts if it is the last
	for cluster := 1; cluster < k; cluster++ {
		l := layer{&s, best, make([]float64, n+1), make([]int32, n+1)}
		shortest := cluster + 1
		if cluster == k-1 {
			shortest = n
		}
		l.solve(shortest, n, cluster, n-1)
		best, starts[cluster] = l.best, l.start
	}
	edges := make([]float64, k-1)
	for cluster, to := k-1, n; cluster > 0; cluster-- {
		to = int(starts[cluster][to])
		edges[cluster-1] = s.values[to-1]
	}
	return edges
}

// A layer adds one cluster to the best clusterings of the prefixes.
type layer struct {
	*sample
	before, best []float64
	start        []int32
}

// solve fills in the prefixes from shortest to longest, given that their last
// clusters start from earliest to latest. A longer prefix's never starts
// earlier, so the middle one's answer halves the work for the rest.
func (l *layer) solve(shortest, longest, earliest, latest int) {
	if shortest > longest {
		return
	}
	to := (shortest + longest) / 2
	best, start := math.Inf(-1), earliest
	for from := earliest; from <= min(latest, to-1); from++ {
		if total := l.before[from] + l.explained(from, to); total > best {
			best, start = total, from
		}
	}
	l.best[to], l.start[to] = best, int32(start)
	l.solve(shortest, to-1, earliest, start)
	l.solve(to+1, longest, start, latest)
}

// lloydRounds only guards against a cycle that rounding might cause.
const lloydRounds = 10_000

// lloydEdges is like bestEdges for the local optimum that Lloyd's algorithm
// reaches from k-means++ seeds.
func (s sample) lloydEdges(k int, random *rand.Rand) []float64 {
	ends := s.assign(s.seeds(k, random))
	for range lloydRounds {
		centres, from := make([]float64, len(ends)), 0
		for i, to := range ends {
			centres[i], from = s.mean+(s.sums[to]-s.sums[from])/(s.counts[to]-s.counts[from]), to
		}
		before := ends
		if ends = s.assign(centres); slices.Equal(ends, before) {
			break
		}
	}
	edges := make([]float64, len(ends)-1)
	for i := range edges {
		edges[i] = s.values[ends[i]-1]
	}
	return edges
}

// seeds draws up to k centres, in ascending order. A value's chance grows with
// the square of its distance from the nearest centre so far.
func (s sample) seeds(k int, random *rand.Rand) []float64 {
	var centres []float64
	squares, weights := slices.Repeat([]float64{math.Inf(1)}, len(s.values)), make([]float64, len(s.values))
	for len(centres) < min(k, len(s.values)) {
		for i, value := range s.values {
			weights[i] = s.counts[i+1] - s.counts[i]
			if len(centres) > 0 {
				gap := value - centres[len(centres)-1]
				squares[i] = min(squares[i], gap*gap)
				weights[i] *= squares[i]
			}
		}
		drawn, _ := sampleuv.NewWeighted(weights, random).Take()
		centres = append(centres, s.values[drawn])
	}
	slices.Sort(centres)
	return centres
}

// assign gives each value to its nearest centre, and returns the end of each
// cluster that is not empty.
func (s sample) assign(centres []float64) []int {
	ends := []int{0}
	for i := 1; i < len(centres); i++ {
		middle := (centres[i-1] + centres[i]) / 2
		ends = append(ends, sort.Search(len(s.values), func(j int) bool { return s.values[j] > middle }))
	}
	return slices.Compact(append(ends, len(s.values)))[1:]
}
