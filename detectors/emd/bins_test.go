package emd

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"
)

// clusters cuts sorted values after each edge.
func clusters(sorted, edges []float64) [][]float64 {
	parts := make([][]float64, len(edges)+1)
	for _, value := range sorted {
		bin, _ := slices.BinarySearch(edges, value)
		parts[bin] = append(parts[bin], value)
	}
	return parts
}

func squares(parts ...[]float64) float64 {
	total := 0.0
	for _, part := range parts {
		total += stat.PopVariance(part, nil) * float64(len(part))
	}
	return total
}

// leastSquares tries every way to cut sorted values into at most k clusters.
func leastSquares(sorted []float64, k int) float64 {
	least := squares(sorted)
	for cut := 1; k > 1 && cut < len(sorted); cut++ {
		least = min(least, squares(sorted[:cut])+leastSquares(sorted[cut:], k-1))
	}
	return least
}

var someTimes = rapid.SliceOfN(rapid.Map(rapid.IntRange(0, 40), func(i int) float64 { return 1e6 + float64(i*i) }), 1, 20)

func TestKMeansIsOptimal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times, k := someTimes.Draw(t, "times"), rapid.IntRange(1, 5).Draw(t, "k")
		parts := clusters(times, binning{method: kMeans, k: k}.edges(times))
		if got, want := squares(parts...), leastSquares(times, k); !(math.Abs(got-want) < 1e-3) {
			t.Fatalf("%v leaves %v, want %v", parts, got, want)
		}
		if want := min(k, len(slices.Compact(times))); len(parts) != want {
			t.Fatalf("got %d bins, want %d", len(parts), want)
		}
	})
}

func TestKMeansPlusPlusLeavesEachTimeAtItsNearestCentre(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		times := someTimes.Draw(t, "times")
		b := binning{method: kMeansPlusPlus, k: rapid.IntRange(1, 5).Draw(t, "k"), seed: rapid.IntRange(0, 99).Draw(t, "seed")}
		parts := clusters(times, b.edges(times))
		for i := 1; i < len(parts); i++ {
			middle := (stat.Mean(parts[i-1], nil) + stat.Mean(parts[i], nil)) / 2
			if !(slices.Max(parts[i-1]) <= middle+1e-6 && parts[i][0] >= middle-1e-6) {
				t.Fatalf("%v is not stable", parts)
			}
		}
	})
}

func TestEdges(t *testing.T) {
	for _, test := range []struct {
		binning     binning
		times, want []float64
	}{
		{binning{method: percentile, k: 3}, []float64{9, 8, 7, 6, 5, 4, 3, 2, 1, 0}, []float64{2, 5}}, // 2.97 and 5.94
		{binning{method: percentile, k: 2}, []float64{1, 2, 3}, []float64{2}},
		{binning{method: percentile, k: 3}, []float64{0, 0, 0, 0, 0, 7}, []float64{0}},
		{binning{method: percentile, k: 3}, []float64{4, 4, 4}, nil},
		{binning{method: percentile, k: 3, percentiles: []float64{100, 75, 0}}, []float64{1, 2, 3, 4, 5}, []float64{1, 4}},
		{binning{method: kMeansPlusPlus, k: 3}, []float64{1, 2, 1000, 1001, 5000, 5001}, []float64{2, 1001}},
	} {
		if got := test.binning.edges(test.times); !slices.Equal(got, test.want) {
			t.Errorf("%+v of %v: got %v, want %v", test.binning, test.times, got, test.want)
		}
	}
}
