package stream_test

import (
	"errors"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/driftbench/driftbench/detectors/stream"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// unitFree makes the detectors that take values in any unit.
func unitFree() map[string]stream.Detector {
	return map[string]stream.Detector{
		"adwin":        must(stream.NewADWIN(stream.DefaultADWIN())),
		"cusum":        must(stream.NewCUSUM(stream.DefaultCUSUM())),
		"page-hinkley": must(stream.NewPageHinkley(stream.DefaultPageHinkley())),
		"kifer":        must(stream.NewKifer(stream.DefaultKifer())),
	}
}

func every() map[string]stream.Detector {
	all := unitFree()
	all["spc"] = must(stream.NewSPC(stream.DefaultSPC()))
	all["klinkenberg"] = must(stream.NewKlinkenberg(stream.DefaultKlinkenberg()))
	return all
}

// watch returns the index of each value that raised an alarm, and its position.
func watch(d stream.Detector, values []float64) (alarms, positions []int) {
	for i, x := range values {
		if must(d.Add(x)) {
			alarms, positions = append(alarms, i), append(positions, d.Position())
		}
	}
	return alarms, positions
}

// A law draws a value at a level.
type law func(random *rand.Rand, level float64) float64

func normal(random *rand.Rand, mean float64) float64 { return mean + random.NormFloat64() }

func bernoulli(random *rand.Rand, p float64) float64 { return math.Floor(random.Float64() + p) }

func lognormal(random *rand.Rand, sigma float64) float64 {
	return math.Exp(sigma * random.NormFloat64())
}

// steps draws length values at each level.
func steps(seed uint64, draw law, length int, levels ...float64) []float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	values := make([]float64, length*len(levels))
	for i := range values {
		values[i] = draw(random, levels[i/length])
	}
	return values
}

func TestFewFalseAlarmsInAMillion(t *testing.T) {
	for name, values := range map[string][]float64{
		"normal": steps(1, normal, 1e6, 0), "lognormal": steps(2, lognormal, 1e6, 1.5),
		"even": steps(3, bernoulli, 1e6, 0.5), "one in ten": steps(4, bernoulli, 1e6, 0.1), "rare": steps(5, bernoulli, 1e6, 0.002),
	} {
		for method, d := range unitFree() {
			if alarms, _ := watch(d, values); len(alarms) > 5 {
				t.Errorf("%s on %s values: %d false alarms", method, name, len(alarms))
			}
		}
	}
}

func TestDependentValuesRaiseFewAlarms(t *testing.T) {
	x := 0.0
	sticky := func(random *rand.Rand, phi float64) float64 { x = normal(random, phi*x); return x }
	values := steps(1, sticky, 200_000, 0.9)
	for method, d := range unitFree() {
		if alarms, _ := watch(d, values); len(alarms) > 1 {
			t.Errorf("%s: alarms %v", method, alarms)
		}
	}
}

func TestSumsPassOverABurst(t *testing.T) {
	values := steps(1, normal, 3000, 0)
	for i := range 40 {
		values[500+i] += 5
	}
	for _, burst := range []int{0, stream.DefaultCUSUM().Burst} {
		o := stream.DefaultCUSUM()
		o.Burst = burst
		if alarms, _ := watch(must(stream.NewCUSUM(o)), values); (alarms == nil) != (burst > 40) {
			t.Errorf("burst %d: alarms %v", burst, alarms)
		}
	}
}

func TestKiferPlacesAChangeThatHasLeftItsWindow(t *testing.T) {
	o := stream.DefaultKifer()
	o.Dependence = 3
	values := slices.Concat(steps(1, normal, 1000, 0), steps(2, normal, 500, 1), steps(3, normal, 500, 5))
	alarms, positions := watch(must(stream.NewKifer(o)), values)
	if !follow(alarms, 400, 1000, 1000) || !follow(positions, -30, 30, 1000) {
		t.Errorf("alarms %v at positions %v", alarms, positions)
	}
}

func TestStepsAreFoundAndPlaced(t *testing.T) {
	for seed := range uint64(5) {
		for _, values := range [][]float64{steps(seed, normal, 2000, 0, 1, -0.5), steps(seed, bernoulli, 2000, 0.2, 0.6, 0.1)} {
			for method, d := range unitFree() {
				alarms, positions := watch(d, values)
				if !follow(alarms, 0, 200, 2000, 4000) || !follow(positions, -100, 100, 2000, 4000) {
					t.Errorf("%s, seed %d: alarms %v at positions %v", method, seed, alarms, positions)
				}
			}
		}
	}
}

// follow reports whether there is one index for each change, from least to below most after it.
func follow(indices []int, least, most int, changes ...int) bool {
	return slices.EqualFunc(indices, changes, func(i, change int) bool { return least <= i-change && i-change < most })
}

func TestAlarmsAreTheSameInAnyUnit(t *testing.T) {
	values := steps(1, normal, 2000, 0, 1, -0.5)
	for _, unit := range []struct{ scale, offset float64 }{{1e-9, 0}, {3600, 1.7e9}, {-1e40, 0}} {
		scaled := make([]float64, len(values))
		for i, x := range values {
			scaled[i] = x*unit.scale + unit.offset
		}
		for method, d := range unitFree() {
			want, _ := watch(unitFree()[method], values)
			if got, _ := watch(d, scaled); !slices.Equal(got, want) {
				t.Errorf("%s in unit %v: got %v, want %v", method, unit, got, want)
			}
		}
	}
}

func TestConstantStretches(t *testing.T) {
	constant := func(_ *rand.Rand, level float64) float64 { return level }
	for _, level := range []float64{0, 0.1, 1} {
		for method, d := range every() {
			if alarms, _ := watch(d, steps(0, constant, 3000, level)); alarms != nil {
				t.Errorf("%s at %g: alarms %v", method, level, alarms)
			}
		}
	}
	for method, d := range every() {
		if _, positions := watch(d, steps(0, constant, 1050, 0.1, 0.7)); !follow(positions, -10, 30, 1050) {
			t.Errorf("%s on a clean step: positions %v", method, positions)
		}
	}
}

func TestRefusedValuesLeaveNoTrace(t *testing.T) {
	values := steps(1, bernoulli, 1000, 0.1, 0.7)
	for method, d := range every() {
		want, wantPositions := watch(every()[method], values)
		watch(d, values[:500])
		for _, bad := range []float64{math.NaN(), math.Inf(1), -1e200} {
			if _, err := d.Add(bad); !errors.Is(err, stream.ErrNotFinite) && !errors.Is(err, stream.ErrNotShare) {
				t.Errorf("%s took %g: %v", method, bad, err)
			}
		}
		if _, got := watch(d, values[500:]); len(want) == 0 || got[len(got)-1] != wantPositions[len(want)-1] {
			t.Errorf("%s: got positions %v, want %v", method, got, wantPositions)
		}
	}
}

func TestAddDoesNotAllocate(t *testing.T) {
	values := steps(1, bernoulli, 2000, 0.1, 0.7, 0.1, 0.7)
	for method, d := range every() {
		if n := testing.AllocsPerRun(1, func() {
			for _, x := range values {
				must(d.Add(x))
			}
		}); n > 0 {
			t.Errorf("%s: %g allocations", method, n)
		}
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	raw := stream.DefaultCUSUM()
	raw.Raw = true
	for name, err := range map[string]error{
		"adwin":             second(stream.NewADWIN(stream.ADWINOptions{})),
		"cusum":             second(stream.NewCUSUM(stream.SumOptions{})),
		"raw, no threshold": second(stream.NewCUSUM(raw)),
		"page-hinkley":      second(stream.NewPageHinkley(stream.PageHinkleyOptions{SumOptions: stream.DefaultCUSUM()})),
		"spc":               second(stream.NewSPC(stream.SPCOptions{Warning: 3, Drift: 2})),
		"kifer":             second(stream.NewKifer(stream.KiferOptions{Window: 100, Rate: math.NaN()})),
		"klinkenberg":       second(stream.NewKlinkenberg(stream.KlinkenbergOptions{})),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func second[T any](_ T, err error) error { return err }

func BenchmarkAdd(b *testing.B) {
	values := steps(1, bernoulli, 1<<20, 0.2)
	for method, d := range every() {
		b.Run(method, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				must(d.Add(values[i%(1<<20)]))
			}
		})
	}
}
