package stream

import (
	"math/rand/v2"
	"testing"
)

// Where each value keeps phi of the one before, (1+phi)/(1-phi) values are worth one.
func TestDependenceAgreesWithTheoryDespiteAStep(t *testing.T) {
	for _, phi := range []float64{0, 0.5, 0.9} {
		for _, step := range []float64{0, 30} {
			random := rand.New(rand.NewPCG(1, 0))
			d, x := newDependence(0), 0.0
			for i := range 200_000 {
				x = phi*x + random.NormFloat64()
				d.add(x + step*float64(i/123_457))
			}
			if want := (1 + phi) / (1 - phi); d.factor < 0.9*want || d.factor > 1.3*want {
				t.Errorf("phi %g, step %g: factor %.2f, want %.2f", phi, step, d.factor, want)
			}
		}
	}
}
