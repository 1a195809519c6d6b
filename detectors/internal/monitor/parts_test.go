package monitor

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/eventlog"
)

// explained returns the squares that some regressors and a constant explain, beyond the mean.
func explained(t *testing.T, y []float64, regressors ...func(i int) int) float64 {
	x, values := mat.NewDense(len(y), 1+len(regressors), nil), mat.NewVecDense(len(y), y)
	for i := range y {
		x.Set(i, 0, 1)
		for j, r := range regressors {
			x.Set(i, 1+j, float64(r(i)))
		}
	}
	var weights, fitted mat.VecDense
	if err := weights.SolveVec(x, values); err != nil {
		t.Fatal(err)
	}
	fitted.MulVec(x, &weights)
	return mat.Dot(&fitted, &fitted) - mat.Sum(values)*mat.Sum(values)/float64(len(y))
}

func TestRegressionIsLeastSquares(t *testing.T) {
	random, y := rand.New(rand.NewPCG(1, 1)), make([]float64, 120)
	for i := range y {
		y[i] = float64(i%90)/10 + random.NormFloat64()
	}
	r, line := regress(y), func(i int) int { return i }
	step := func(p phase) func(int) int { return func(i int) int { return b2i(i >= p.split) } }
	for name, both := range map[string][2]float64{
		"step":   {r.step.gain, explained(t, y, step(r.step))},
		"onset":  {r.onset.gain, explained(t, y, func(i int) int { return max(i+1-r.onset.split, 0) })},
		"ending": {r.ending.gain, explained(t, y, func(i int) int { return min(i, r.ending.split-1) })},
		"reset":  {r.reset.gain, explained(t, y, line, step(r.reset))},
	} {
		if got, want := both[0]/r.line, both[1]/explained(t, y, line); math.Abs(got/want-1) > 1e-6 || r.reset.split != 90 {
			t.Errorf("%s gains %v times a line, not %v, with the reset at %d", name, got, want, r.reset.split)
		}
	}
}

func TestAStoreKeepsTheLatestAndASampleOfMonths(t *testing.T) {
	const count, gap = 400_003, adjust.Day / 1440
	var s store
	for i := range count {
		s.add(&observation{now: eventlog.Time(i) * gap, index: i})
	}
	latest, long := s.appendHistory(nil, false), s.appendHistory(nil, true)
	for i, o := range latest {
		if o.index != count-len(latest)+i || len(latest) <= memory-pageSize {
			t.Fatalf("number %d of %d is %d", i, len(latest), o.index)
		}
	}
	if reach := long[len(long)-1].now - long[0].now; reach < longMemory || len(long) < memory/4 || len(long) > memory {
		t.Errorf("%d observations reach back %d days", len(long), reach/adjust.Day)
	}
}
