package scan

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func shareOf(cases int, hit func(c int) bool) *feature {
	f := &feature{family: occurrenceFamily, among: newBitset(cases), hits: newBitset(cases)}
	for c := range cases {
		if c%7 != 3 {
			f.among.add(c)
		}
		if hit(c) {
			f.hits.add(c)
		}
	}
	return f
}

func measureOf(cases int, value func(c int) float64) *feature {
	f := &feature{family: serviceFamily, measure: &measure{}}
	for c := range cases {
		f.add(c, value(c))
	}
	f.fence(0, cases)
	return f
}

func TestShareGainIsTheLikelihoodRatio(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	f := shareOf(900, func(c int) bool { return random.Float64() < 0.2+0.5*float64(c/450) })
	logLikelihood := func(from, to int) (sum float64) {
		var xs []float64
		for c := from; c < to; c++ {
			if bit := func(b bitset) uint64 { return b[c/64] >> (c % 64) & 1 }; bit(f.among) == 1 {
				xs = append(xs, float64(bit(f.hits)))
			}
		}
		for _, x := range xs {
			sum += distuv.Bernoulli{P: stat.Mean(xs, nil)}.LogProb(x)
		}
		return sum
	}
	for range 20 {
		from, mid, to := random.IntN(200), 400+random.IntN(100), 700+random.IntN(200)
		want := 2 * (logLikelihood(from, mid) + logLikelihood(mid, to) - logLikelihood(from, to))
		if got := f.gainAt(from, mid, to); math.Abs(got-want) > 1e-8 {
			t.Errorf("cases %d, %d, %d: got %g, want %g", from, mid, to, got, want)
		}
	}
}

func TestTheBarHoldsItsLevelOnIndependentCases(t *testing.T) {
	const level, trials, cases = 0.05, 300, 1000
	random := rand.New(rand.NewPCG(3, 4))
	for name, draw := range map[string]func() *feature{
		"common":      func() *feature { return shareOf(cases, func(int) bool { return random.IntN(2) == 0 }) },
		"rare":        func() *feature { return shareOf(cases, func(int) bool { return random.IntN(50) == 0 }) },
		"normal":      func() *feature { return measureOf(cases, func(int) float64 { return random.NormFloat64() }) },
		"exponential": func() *feature { return measureOf(cases, func(int) float64 { return random.ExpFloat64() }) },
	} {
		alarms := 0
		for range trials {
			if s := new(series).fill(draw(), 0, cases, 1); len(s.steps(hurdle{barFor(level), 1})) > 0 {
				alarms++
			}
		}
		if alarms > level*trials*1.4 {
			t.Errorf("%s: %d alarms in %d series", name, alarms, trials)
		}
	}
}

// Sums of an autoregressive series vary (1+r)/(1-r) times as much as those of an
// independent one, and its successive differences only 1-r times as much.
func TestDependenceCoversTheLongRunVariance(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for _, r := range []float64{0, 0.5, 0.9} {
		x := 0.0
		f := measureOf(20000, func(int) float64 { x = r*x + random.NormFloat64(); return x })
		got, theory := new(series).fill(f, 0, 20000, 8).dependence(nil, false), (1+r)/((1-r)*(1-r))
		if got < theory*0.99 || got > 8*theory || r == 0 && got > 1.2 {
			t.Errorf("r = %g: inflation %g, in theory %g", r, got, theory)
		}
	}
}
