package stream_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/detectors/stream"
)

func TestADWINMomentsMatchBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		o := stream.DefaultADWIN()
		o.Buckets, o.Clock = rapid.IntRange(2, 9).Draw(t, "buckets"), rapid.IntRange(1, 40).Draw(t, "clock")
		levels := rapid.SliceOfN(rapid.Float64Range(1e6-9, 1e6+9), 1, 4).Draw(t, "levels")
		values := steps(rapid.Uint64().Draw(t, "seed"), normal, rapid.IntRange(1, 200).Draw(t, "length"), levels...)
		d := must(stream.NewADWIN(o))
		for i, x := range values {
			must(d.Add(x))
			mean, variance := stat.PopMeanVariance(values[i+1-d.Width():i+1], nil)
			if math.Abs(d.Mean()-mean) > 1e-7 || math.Abs(d.Variance()-variance) > 1e-7 {
				t.Fatalf("value %d: mean %g and variance %g, want %g and %g", i, d.Mean(), d.Variance(), mean, variance)
			}
		}
	})
}

func textbookADWIN(delta float64, clock int) *stream.ADWIN {
	return must(stream.NewADWIN(stream.ADWINOptions{Delta: delta, Clock: clock, Buckets: 5, Scaling: stream.Scaling{Raw: true}}))
}

// The first half of the theorem: a steady window shrinks at a step with a chance of at most delta.
func TestADWINFalsePositiveBound(t *testing.T) {
	const length = 30_000
	for _, delta := range []float64{0.002, 0.05, 0.3} {
		for _, p := range []float64{0.1, 0.5} {
			if alarms, _ := watch(textbookADWIN(delta, 1), steps(1, bernoulli, length, p)); float64(len(alarms)) > delta*length {
				t.Errorf("delta %g, p %g: %d of %d steps shrank the window", delta, p, len(alarms), length)
			}
		}
	}
}

// The second half: if the means of two parts differ by over twice the bound, the
// window shrinks to the newer part or less, but for a chance of delta.
func TestADWINFalseNegativeBound(t *testing.T) {
	const delta, half, runs = 0.05, 1024, 200
	const m = half / 2 // 1/(1/n0 + 1/n1)
	c := math.Log(2 * math.Log(2*half) / delta)
	epsilon := math.Sqrt(2*0.25*c/m) + 2*c/(3*m)
	missed := 0
	for seed := range uint64(runs) {
		d := textbookADWIN(delta, 2*half) // the theorem is about one step
		watch(d, steps(seed, bernoulli, half, 0.5-1.01*epsilon, 0.5+1.01*epsilon))
		if d.Width() > half {
			missed++
		}
	}
	if missed > delta*runs {
		t.Errorf("the window kept old values in %d of %d runs", missed, runs)
	}
}

// The sum goes 0, 0, 0, 0, then (4-0.8)-1 = 2.2, then 2.2+(4-8/6)-1 = 3.87.
func TestCUSUMByHand(t *testing.T) {
	values := []float64{0, 0, 0, 0, 4, 4}
	for mode, want := range map[stream.Direction][]int{stream.Up: {5}, stream.Both: {5}, stream.Down: nil} {
		d := must(stream.NewCUSUM(stream.SumOptions{Delta: 1, Threshold: 3.8, Mode: mode, Scaling: stream.Scaling{Raw: true}}))
		if alarms, _ := watch(d, values); !slices.Equal(alarms, want) || want != nil && d.Position() != 4 {
			t.Errorf("%s: alarms %v, position %d", mode, alarms, d.Position())
		}
	}
}

func TestRateBoundsFalseAlarms(t *testing.T) {
	o := stream.DefaultCUSUM()
	o.Rate, o.Burst = 0.01, 0
	alarms, _ := watch(must(stream.NewCUSUM(o)), steps(1, bernoulli, 100_000, 0.1))
	if len(alarms) == 0 || len(alarms) > 1000 {
		t.Errorf("%d alarms in 100,000 values at a rate of 0.01", len(alarms))
	}
}

func TestSPCPositionIsTheStartOfTheWarningZone(t *testing.T) {
	d := must(stream.NewSPC(stream.DefaultSPC()))
	zone := -1
	for i := range 2000 {
		x := 0.0
		if i%5 == 0 || i >= 1000 && i%2 == 0 {
			x = 1
		}
		warned := d.Warning()
		if must(d.Add(x)) {
			if !warned || zone < 1000 || d.Position() != zone {
				t.Errorf("alarm at %d with position %d; the warning zone began at %d", i, d.Position(), zone)
			}
			return
		}
		if d.Warning() && !warned {
			zone = i
		}
	}
	t.Error("no alarm")
}

func TestKiferAlarmsWhereKolmogorovSmirnovSays(t *testing.T) {
	o := stream.KiferOptions{Window: 20, Rate: 0.01, Scaling: stream.Scaling{Raw: true}}
	bound := math.Sqrt(math.Log(2/o.Rate) / 20)
	withTies := func(random *rand.Rand, mean float64) float64 { return math.Round(2 * normal(random, mean)) }
	for seed := range uint64(50) {
		values := steps(seed, withTies, 60, 0, 1.5)
		reference := slices.Sorted(slices.Values(values[:20]))
		want := -1
		for i := 39; i < len(values) && want < 0; i++ {
			if stat.KolmogorovSmirnov(reference, nil, slices.Sorted(slices.Values(values[i-19:i+1])), nil) > bound {
				want = i
			}
		}
		if alarms, _ := watch(must(stream.NewKifer(o)), values); append(alarms, -1)[0] != want {
			t.Errorf("seed %d: alarms %v, want the first at %d", seed, alarms, want)
		}
	}
}

func TestKiferSeesAChangeOfSpread(t *testing.T) {
	spread := func(random *rand.Rand, deviation float64) float64 { return deviation * random.NormFloat64() }
	if alarms, _ := watch(must(stream.NewKifer(stream.DefaultKifer())), steps(1, spread, 1000, 1, 8)); !follow(alarms, 0, 250, 1000) {
		t.Errorf("alarms %v", alarms)
	}
}

func TestKlinkenbergWatchesEachIndicator(t *testing.T) {
	usual := stream.Outcome{TruePositives: 0.4, FalsePositives: 0.1, FalseNegatives: 0.1, TrueNegatives: 0.4}
	for name, test := range map[string]struct {
		after stream.Outcome
		want  []int
	}{
		"accuracy":     {stream.Outcome{TruePositives: 0.56, FalsePositives: 0.22, FalseNegatives: 0.22}, []int{4000}},
		"precision":    {stream.Outcome{TruePositives: 0.1, FalsePositives: 0.2, TrueNegatives: 0.7}, []int{4000}},
		"recall":       {stream.Outcome{TruePositives: 0.1, FalseNegatives: 0.2, TrueNegatives: 0.7}, []int{4000}},
		"getting good": {stream.Outcome{TruePositives: 0.5, TrueNegatives: 0.5}, nil},
	} {
		d := must(stream.NewKlinkenberg(stream.KlinkenbergOptions{Batch: 200, History: 10, Band: 4}))
		var positions []int
		for _, outcome := range append(slices.Repeat([]stream.Outcome{usual}, 4000), slices.Repeat([]stream.Outcome{test.after}, 2000)...) {
			if must(d.AddOutcome(outcome)) {
				positions = append(positions, d.Position())
			}
		}
		if !slices.Equal(positions, test.want) {
			t.Errorf("%s: positions %v, want %v", name, positions, test.want)
		}
	}
}
