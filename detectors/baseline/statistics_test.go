package baseline

import (
	"math"
	"math/bits"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/floats/scalar"
	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/window"
)

// ksByAllOrders returns, for each gap in units of 1/(n·m), the share of the orders of two samples that reach it.
func ksByAllOrders(n, m int) []float64 {
	orders := make([]float64, n*m+1)
	for order := range uint(1) << (n + m) {
		if bits.OnesCount(order) != n {
			continue
		}
		lead, gap := 0, 0
		for i := range n + m {
			lead += (n+m)*int(order>>i&1) - n
			gap = max(gap, lead, -lead)
		}
		for reached := range gap + 1 {
			orders[reached]++
		}
	}
	floats.Scale(1/orders[0], orders)
	return orders
}

func TestKSAgainstAllOrders(t *testing.T) {
	even := ksByAllOrders(8, 8)
	for gap := range 9 {
		if got, want := ksEvidence(8, gap), -math.Log10(even[8*gap]); !scalar.EqualWithinAbs(got, want, 1e-9) {
			t.Errorf("gap %d: got %v, want %v", gap, got, want)
		}
	}
	for gap, want := range ksByAllOrders(6, 7) {
		if got := []float64{unevenKS(6, 7, gap), unevenKS(7, 6, gap)}; !floats.EqualApprox(got, []float64{want, want}, 1e-12) {
			t.Errorf("uneven, gap %d: got %v, want %v", gap, got, want)
		}
	}
}

func TestChiSquareCorrectsTwoRows(t *testing.T) {
	// Every cell is 5 from the expected 15, and with one degree of freedom p is erfc(sqrt(statistic/2)).
	want := math.Erfc(math.Sqrt(4 * 4.5 * 4.5 / 15 / 2))
	if got := pValueOf(chiSquare([]window.Count{{Left: 20, Right: 10}, {Left: 10, Right: 20}})); !scalar.EqualWithinAbs(got, want, 1e-9) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSlidingKSAgainstGonum(t *testing.T) {
	const size = 30
	log := swapping(varied, 2, 150, 70)
	measure := window.JMeasure(log, 0)
	values := make([][]float64, measure.Pairs) // by pair and case; an item ranks as its value does
	for pair := range values {
		values[pair] = make([]float64, log.Len())
	}
	for c := range log.Len() {
		for _, item := range measure.Feature(nil, c) {
			values[window.PairOf(item)][c] = float64(item)
		}
	}
	tests, err := (&pairSettings{measure: jMeasure}).on(t.Context(), log)
	if err != nil {
		t.Fatal(err)
	}
	sorted := func(values []float64) []float64 { return slices.Sorted(slices.Values(values)) }
	for _, position := range window.Positions(log.Len(), size, 7) {
		var pValues []float64
		tested := 0.0
		for _, series := range values {
			left, right := sorted(series[position-size:position]), sorted(series[position:position+size])
			gap := math.Round(size * stat.KolmogorovSmirnov(left, nil, right, nil))
			pValues = append(pValues, math.Pow(10, -ksEvidence(size, int(gap))))
			if left[size-1]+right[size-1] > 0 {
				tested++
			}
		}
		tests.Meet(position, size)
		for pool, want := range map[pooling]float64{poolMean: stat.Mean(pValues, nil), poolMin: slices.Min(pValues) * tested} {
			tests.pool = pool
			if got := tests.evidence(size); !scalar.EqualWithinAbs(got, evidenceOf(want), 1e-9) {
				t.Errorf("pool=%s at %d: got %v, want %v", pool, position, got, evidenceOf(want))
			}
		}
	}
}

func TestIndependenceAgainstGonum(t *testing.T) {
	table := []window.Count{{Left: 30, Right: 10}, {Left: 20, Right: 20}, {Left: 0, Right: 70}}
	observed := []float64{30, 20, 0, 10, 20, 70}
	expected := []float64{40.0 / 3, 40.0 / 3, 70.0 / 3, 80.0 / 3, 80.0 / 3, 140.0 / 3}
	// With two degrees of freedom, p is exp(-statistic/2).
	for name, c := range map[string]struct {
		term      cellTerm
		statistic float64
	}{
		"chi-square": {pearson, stat.ChiSquare(observed, expected)},
		"G":          {likelihoodRatio, 2 * stat.KullbackLeibler(observed, expected)},
	} {
		if got, want := independence(table, c.term), c.statistic/2/math.Ln10; !scalar.EqualWithinAbs(got, want, 1e-9) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
