package adjust

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRanksAreMidRanks(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	values := make([]float32, 500)
	for i := range values {
		if values[i] = float32(random.NormFloat64()); i%3 == 0 {
			values[i] = float32(math.Round(float64(values[i]))) // ties, with zeros of both signs
		}
	}
	scale := NewScale(values)
	for _, x := range values {
		want := 0.0
		for _, y := range values {
			want += float64(b2i(y < x)+b2i(y <= x)) / 2 / float64(len(values))
		}
		if got := scale.grade(x).rank; math.Abs(got-want) > 2.0/quantiles {
			t.Fatalf("%g has the rank %.3f, not %.3f", x, got, want)
		}
	}
}
