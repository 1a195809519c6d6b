package models_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/models"
)

func moments(d models.Distribution) (mean, sd float64) {
	r, values := rand.New(rand.NewPCG(3, 4)), make([]float64, 40_000)
	for i := range values {
		values[i] = d.Seconds(r)
	}
	return stat.MeanStdDev(values, nil)
}

func reshaped(d models.Distribution, text string) (models.Distribution, error) {
	reshape, err := models.ParseReshape(text)
	if err != nil {
		return d, err
	}
	return reshape(d)
}

func TestReshapesKeepTheMeanOfEveryFamily(t *testing.T) {
	for _, d := range []models.Distribution{
		models.Uniform(2, 18), models.Triangular(7, 8, 15), models.Exponential(10), models.Normal(10, 3), models.Lognormal(10, 3),
		models.Gamma(6, 2).Shift(4), models.Pareto(10, 12), models.Weibull(10, 2),
		models.Mixture(models.Part{Weight: 3, Distribution: models.Normal(8, 1)}, models.Part{Weight: 1, Distribution: models.Fixed(16)}),
	} {
		_, from := moments(d)
		for _, c := range []struct {
			text string
			sd   float64
		}{
			{"spread(1.5)", 1.5 * from},
			{"Spread( 50% )", 0.5 * from},
			{"modes(0.6)", from},
			{"tail(10%, 3)", math.Sqrt((from*from+100)*1.8/1.44 - 100)},
		} {
			to, err := reshaped(d, c.text)
			mean, sd := moments(to)
			if err != nil || math.Abs(mean-10) > 0.025*c.sd || math.Abs(sd/c.sd-1) > 0.06 {
				t.Errorf("%s of %s: mean %g and deviation %g, want 10 and %g; %v", c.text, d, mean, sd, c.sd, err)
			}
		}
	}
}

func TestAFormGoesOnChangingPastItsTarget(t *testing.T) {
	pair := func(w, a, b float64) models.Distribution {
		return models.Mixture(models.Part{Weight: w, Distribution: models.Normal(a, 1)}, models.Part{Weight: 1 - w, Distribution: models.Normal(b, 1)})
	}
	for want, ends := range map[string][2]models.Distribution{
		"mixture(0.5 normal(6, 1), 0.5 normal(14, 1))":              {models.Normal(10, 1), pair(0.5, 8, 12)},
		"mixture(0.7 normal(9.091, 1.01), 0.3 normal(12.12, 1.01))": {pair(0.5, 9, 11), pair(0.6, 9, 11.5)},
		"lognormal(10, 8)": {models.Gamma(10, 2), models.Lognormal(10, 5)},
		"pareto(10, 1.4)":  {models.Gamma(10, 2), models.Pareto(10, 1.8)},
	} {
		if got := ends[0].Blend(ends[1], 2); got.NumberString() != want || math.Abs(got.Mean()-10) > 1e-9 {
			t.Errorf("got %s, want %s", got.NumberString(), want)
		}
	}
}

func TestFaultyReshapesAreRefused(t *testing.T) {
	for text, want := range map[string]string{"spread(0)": "above 0", "tail(5%": "in quotes", "modes(2)": "up to 1", "modes(0.9)": "ask for less"} {
		if _, err := reshaped(models.Gamma(1, 3), text); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
	if _, err := reshaped(models.Pareto(1, 2), "spread(2)"); !strings.Contains(fmt.Sprint(err), "no finite deviation") {
		t.Errorf("got %v", err)
	}
}

func FuzzParseReshape(f *testing.F) {
	for _, text := range []string{"spread(2)", "tail(5%, 4)", "modes(0.9)"} {
		f.Add(text, "weibull(10, 0.5)")
	}
	f.Fuzz(func(t *testing.T, text, of string) {
		d, err := models.ParseNumber(of)
		if reshape, _ := models.ParseReshape(text); reshape != nil && err == nil {
			if d, err = reshape(d); err == nil && d.Validate() == nil && math.IsNaN(d.Sample(rand.New(rand.NewPCG(1, 2)))) {
				t.Fatalf("%s of %s draws NaN", text, of)
			}
		}
	})
}
