package stream

import (
	"math/bits"
	"testing"
)

func TestHistogramMemoryIsLogarithmic(t *testing.T) {
	const perRow = 5
	h := newHistogram(perRow)
	for n := 1; n <= 1<<20; n++ {
		h.add(float64(n))
		if n%9973 != 1 {
			continue
		}
		buckets, values := 0, 0.0
		for _, r := range h.rows {
			buckets += r.next - r.oldest
			values += r.size * float64(r.next-r.oldest)
		}
		if buckets > perRow*bits.Len(uint(n)) || values != float64(n) {
			t.Fatalf("%d values: %d buckets hold %g", n, buckets, values)
		}
	}
}
