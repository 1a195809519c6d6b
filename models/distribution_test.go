package models_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/models"
)

func ExampleParseDuration() {
	d, err := models.ParseDuration("mixture(0.8 normal(30m, 5m), 0.2 normal(1h15m, 8 min))")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(d.Scale(2), models.Fixed(d.Mean()))
	// Output: mixture(0.8 normal(1h, 10m), 0.2 normal(2.5h, 16m)) 39m
}

func TestSamplesFollowTheirCDF(t *testing.T) {
	unit := distuv.UnitNormal.CDF
	sigma := math.Sqrt(math.Log(1.25))
	for _, c := range []struct {
		d   models.Distribution
		cdf func(float64) float64
	}{
		{models.Uniform(2, 6), distuv.Uniform{Min: 2, Max: 6}.CDF},
		{models.Triangular(1, 2, 6), distuv.NewTriangle(1, 6, 2, nil).CDF},
		{models.Exponential(2).Scale(2), distuv.Exponential{Rate: 0.25}.CDF},
		{models.Normal(10, 2).Blend(models.Normal(20, 1), 0.5), distuv.Normal{Mu: 15, Sigma: 1.5}.CDF},
		{models.Lognormal(10, 5), distuv.LogNormal{Mu: math.Log(10) - sigma*sigma/2, Sigma: sigma}.CDF},
		{models.Gamma(6, 3), distuv.Gamma{Alpha: 4, Beta: 2. / 3}.CDF},
		{models.Gamma(1, 2), distuv.Gamma{Alpha: 0.25, Beta: 0.25}.CDF},
		{models.Pareto(3, 1.5).Scale(2), distuv.Pareto{Xm: 2, Alpha: 1.5}.CDF},
		{models.Weibull(4, 0.5), distuv.Weibull{K: 0.5, Lambda: 2}.CDF},
		{models.Uniform(0, 1e6).Limit(1, 3), distuv.Uniform{Min: 1, Max: 3}.CDF},
		{models.Lognormal(10, 5).Limit(0, 1), func(x float64) float64 {
			law := distuv.LogNormal{Mu: math.Log(10) - sigma*sigma/2, Sigma: sigma}
			return law.CDF(x) / law.CDF(1)
		}},
		{models.Gamma(1, 1).Limit(9, math.Inf(1)), func(x float64) float64 { return 1 - math.Exp(9-x) }},
		{models.Exponential(1).Limit(8, math.Inf(1)), func(x float64) float64 { return 1 - math.Exp(8-x) }},
		{models.Normal(0, 1), func(x float64) float64 { return 2*unit(x) - 1 }}, // never negative
		{models.Uniform(0, 10).Limit(1, 3).Shift(5), distuv.Uniform{Min: 6, Max: 8}.CDF},
		{models.Normal(10, 1).Blend(models.Uniform(20, 30), 0.2), func(x float64) float64 { return 0.8*unit(x-10) + 0.02*max(x-20, 0) }},
	} {
		r, values := rand.New(rand.NewPCG(1, 2)), make([]float64, 10_000)
		for i := range values {
			values[i] = c.d.Seconds(r)
		}
		slices.Sort(values)
		for i, x := range values { // Kolmogorov's bound at the 0.1% level
			if math.Abs(c.cdf(x)-float64(i)/float64(len(values))) > 0.0195 {
				t.Fatalf("%s: %d values lie below %g, where the CDF is %g", c.d, i, x, c.cdf(x))
			}
		}
		if allocations := testing.AllocsPerRun(10, func() { c.d.Seconds(r) }); allocations > 0 {
			t.Errorf("%s allocates", c.d)
		}
	}
}

func TestBlendMovesTheMeanInALine(t *testing.T) {
	all := []models.Distribution{models.Fixed(10), models.Gamma(12, 3), models.Gamma(14, 5), models.Triangular(9, 10, 20), models.Uniform(8, 18)}
	for _, a := range all {
		for _, b := range all {
			for _, part := range []float64{0, 0.3, 1, 1.5} {
				if got, want := a.Blend(b, part).Mean(), a.Mean()+part*(b.Mean()-a.Mean()); math.Abs(got-want) > 1e-9 {
					t.Errorf("%s to %s at %g: mean %g, want %g", a, b, part, got, want)
				}
			}
		}
	}
}

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]string{
		"0":                        "0s",
		" 1.5 Hours":               "90m",
		"1d 12h":                   "36h",
		"250ms":                    "0.25s",
		"Normal ( 10min,2 m )":     "normal(10m, 2m)",
		"triangular(0, 1h, 1w)":    "triangular(0s, 1h, 7d)",
		"mixture(3: 1m, 1 * 2m)":   "mixture(0.75 1m, 0.25 2m)",
		"pareto(1h, 1.5)":          "pareto(1h, 1.5)",
		"pareto(1h, 1)":            "shape above 1",
		"weibull(1h, 0)":           "0.1 or more",
		"weibull(1h, 5m)":          "not a number",
		"45":                       "not a span of time",
		"-5m":                      "not a span of time",
		"1,5h":                     "a point in decimals",
		"normal(10m)":              "write normal(mean, sd)",
		"nromal(10m, 1m)":          `did you mean "normal"`,
		"uniform(2m, 1m)":          "rising order",
		"gamma(0, 1m)":             "above 0",
		"mixture(0 1m)":            "weights",
		"mixture(normal(1m, 1s))":  "not a weight",
		"99999999999999999 months": "not a span of time",
		"99999999999999999w":       "too long",
	} {
		d, err := models.ParseDuration(text)
		if err == nil && d.String() != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %s, %v; want %s", text, d, err, want)
		}
	}
}

func FuzzParseDuration(f *testing.F) {
	for _, text := range []string{"1h30m", "gamma(1m, 5s)", "lognormal(1, 2)", "pareto(1h, 1.1)", "mixture(1 uniform(1s, 2s), 2 3s)", "Mon-Fri 09:00-17:00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, parse := range []func(string) (models.Distribution, error){models.ParseDuration, models.ParseNumber} {
			if d, err := parse(text); err == nil {
				if x := d.Seconds(rand.New(rand.NewPCG(1, 2))); !(x >= 0) || math.IsInf(x, 0) {
					t.Fatalf("%q draws %g", text, x)
				}
			}
		}
		if hours, err := models.ParseHours(text); err == nil && models.NewCalendar(hours).Next(0) < 0 {
			t.Fatalf("%q opens in the past", text)
		}
	})
}
