package segment

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/driftbench/driftbench/internal/testenv"
)

// seriesOf tallies values from 0 to 1, one for each position.
func seriesOf(n int, binary bool, value func(i int) float64) *Series {
	g := NewGrid(Span{0, n}, 1024)
	cells, last := make([]Tally, g.Cells()+1), value(0)
	for i := range n {
		x := min(max(value(i), 0), 1)
		cells[i/g.Size+1], last = cells[i/g.Size+1].Plus(Tally{1, x, (x - last) * (x - last) / 2}), x
	}
	return NewSeries(g, binary, cells)
}

func coin(r *rand.Rand, p float64) float64 { return math.Floor(r.Float64() + p) }

// autoregressive has a long-run variance of (1+memory)/(1-memory) times its own.
func autoregressive(r *rand.Rand, memory float64) func(int) float64 {
	x := r.NormFloat64()
	return func(int) float64 {
		x = memory*x + math.Sqrt(1-memory*memory)*r.NormFloat64()
		return 0.5 + x/10
	}
}

func TestSteadySeriesKeepToTheLevel(t *testing.T) { checkLevel(t, 300, 0.02) }

func TestSteadySeriesKeepToALowLevel(t *testing.T) {
	testenv.Long(t)
	checkLevel(t, 5000, 0.001)
}

func checkLevel(t *testing.T, runs int, level float64) {
	r := rand.New(rand.NewPCG(1, 1))
	for name, steady := range map[string]func() (*Series, bool){
		"normal": func() (*Series, bool) { return seriesOf(500, false, autoregressive(r, 0)), false },
		"exponential": func() (*Series, bool) {
			return seriesOf(2000, false, func(int) float64 { return r.ExpFloat64() / 5 }), false
		},
		"even share":  func() (*Series, bool) { return seriesOf(2000, true, func(int) float64 { return coin(r, 0.5) }), false },
		"rare share":  func() (*Series, bool) { return seriesOf(2000, true, func(int) float64 { return coin(r, 0.01) }), false },
		"some memory": func() (*Series, bool) { return seriesOf(3000, false, autoregressive(r, 0.7)), false },
		"a queue":     func() (*Series, bool) { return seriesOf(3000, false, autoregressive(r, 0.97)), true },
	} {
		alarms := 0
		for range runs {
			s, dependent := steady()
			alarms += min(len(Test{Level: level, Dependent: dependent}.Fit(s).Changes()), 1)
		}
		want := level * float64(runs)
		if t.Logf("%s: %d of %d", name, alarms, runs); float64(alarms) > want+3*math.Sqrt(want) {
			t.Errorf("%s: %d alarms, where %.0f are allowed", name, alarms, want)
		}
	}
}

func TestViterbiFindsTheCheapestPath(t *testing.T) {
	const cells, penalty = 12, 3.0
	random, levels := rand.New(rand.NewPCG(3, 3)), [2]float64{0.3, 0.7}
	for range 50 {
		tallies := make([]Tally, cells+1)
		for i := range cells {
			tallies[i+1] = Tally{N: 2, Sum: 2 * random.Float64(), Noise: 0.1}
		}
		s := NewSeries(Grid{Span{0, cells}, 1}, false, tallies)
		var want []int
		least := math.Inf(1)
		for path := range 1 << cells {
			var steps []int
			cost := 0.0
			for i := range cells {
				if i > 0 && path>>i&1 != path>>(i-1)&1 {
					steps, cost = append(steps, i), cost+penalty
				}
				cost += s.Cell(i).N * math.Pow(s.Cell(i).Mean()-levels[path>>i&1], 2) / s.noise
			}
			if cost < least {
				want, least = steps, cost
			}
		}
		if got := s.viterbi(levels, penalty); !slices.Equal(got, want) {
			t.Fatalf("got the switches %v, want %v", got, want)
		}
	}
}
