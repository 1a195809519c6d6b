// Package sample sums up many values from a few of them.
package sample

import (
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// Sorted returns an even sample of some values, in order of size.
func Sorted(values []float32) []float32 {
	sample := make([]float32, min(len(values), tuning.Sample/8))
	for i := range sample {
		sample[i] = values[i*len(values)/len(sample)]
	}
	slices.Sort(sample)
	return sample
}

// Quantile returns the value below which the part p of a sorted sample lies.
func Quantile[T any](sorted []T, p float64) T {
	return sorted[min(int(p*float64(len(sorted))), len(sorted)-1)]
}

// Fences returns Tukey's far fences of a sorted sample, within its range. If its
// middle half is one value, they are its ends.
func Fences(sorted []float32) (least, most float32) {
	least, most = sorted[0], sorted[len(sorted)-1]
	if q1, q3 := Quantile(sorted, 0.25), Quantile(sorted, 0.75); q1 < q3 {
		return max(q1-3*(q3-q1), least), min(q3+3*(q3-q1), most)
	}
	return least, most
}
