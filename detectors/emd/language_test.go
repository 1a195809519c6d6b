package emd

import (
	"math"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize/convex/lp"
	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/internal/simd"
)

// traceDistance is the paper's definition, in floating point.
func traceDistance(a, b Variant, c Costs) float64 {
	unpaired := func(v Variant, i int) float64 { return c.Indel + float64(v.Bins[i]) }
	row := make([]float64, len(b.Activities)+1)
	for j := range b.Activities {
		row[j+1] = row[j] + unpaired(b, j)
	}
	for i := range a.Activities {
		next := []float64{row[0] + unpaired(a, i)}
		for j := range b.Activities {
			paired := math.Abs(float64(a.Bins[i]) - float64(b.Bins[j]))
			if a.Activities[i] != b.Activities[j] {
				paired += c.Rename
			}
			next = append(next, min(row[j]+paired, row[j+1]+unpaired(a, i), next[j]+unpaired(b, j)))
		}
		row = next
	}
	return row[len(b.Activities)] / float64(max(len(a.Activities), len(b.Activities), 1))
}

// linearProgram solves the paper's Definition 3 with gonum's simplex method.
func linearProgram(t *rapid.T, f, g Language, c Costs) float64 {
	// The last target's constraint follows from the others.
	constraints, totals := mat.NewDense(len(f)+len(g)-1, len(f)*len(g), nil), make([]float64, len(f)+len(g)-1)
	var objective []float64
	for i, from := range f {
		for j, to := range g {
			constraints.Set(i, len(objective), 1)
			totals[i] = from.Weight / f.weight()
			if j < len(g)-1 {
				constraints.Set(len(f)+j, len(objective), 1)
				totals[len(f)+j] = to.Weight / g.weight()
			}
			objective = append(objective, traceDistance(from, to, c))
		}
	}
	optimum, _, err := lp.Simplex(objective, constraints, totals, 1e-12, nil)
	if err != nil {
		t.Skip("the reference failed:", err)
	}
	return optimum
}

func languages(topBin uint8) *rapid.Generator[Language] {
	variant := rapid.Custom(func(t *rapid.T) Variant {
		// The prime lengths have no small common multiple, so costs get rounded.
		n := rapid.SampledFrom([]int{0, 1, 3, 4, 29, 31, 37, 41, 43, 67, 71}).Draw(t, "length")
		return Variant{
			Activities: rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), n, n).Draw(t, "activities"),
			Bins:       rapid.SliceOfN(rapid.Uint8Max(topBin), n, n).Draw(t, "bins"),
			Weight:     math.Sqrt(float64(rapid.IntRange(1, 1000).Draw(t, "weight"))),
		}
	})
	return rapid.Custom(func(t *rapid.T) Language { return rapid.SliceOfN(variant, 2, 6).Draw(t, "variants") })
}

func TestBetweenMatchesALinearProgram(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		some := languages(rapid.Uint8Max(2).Draw(t, "top bin"))
		f, g := some.Draw(t, "f"), some.Draw(t, "g")
		costs := rapid.SampledFrom([]Costs{{1, 1}, {0.5, 0.5}, {1, 0.25}, {0.125, 0.8}}).Draw(t, "costs")
		want := linearProgram(t, f, g, costs)
		for path := range simd.Each() {
			if got, err := Between(t.Context(), f, g, costs); err != nil || math.Abs(got-want) > 1e-9 {
				t.Fatalf("%v: got %v, %v; want %v", path, got, err, want)
			}
		}
	})
}

func TestBetweenRefusesBadInput(t *testing.T) {
	good := Language{{Weight: 1}}
	for _, test := range []struct {
		language Language
		costs    Costs
		want     string
	}{
		{nil, Costs{1, 1}, "add up to 0"},
		{Language{{Weight: math.NaN()}}, Costs{1, 1}, "add up to NaN"},
		{Language{{Weight: -1}, {Weight: 2}}, Costs{1, 1}, "weight -1"},
		{Language{{Bins: []uint8{1}, Weight: 1}}, Costs{1, 1}, "one for each activity"},
		{append(make(Language, maxVariants), good...), Costs{1, 1}, "leave out the rarest"},
		{good, Costs{}, "cannot cost 0"},
	} {
		if _, err := Between(t.Context(), good, test.language, test.costs); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got %v, want %q", err, test.want)
		}
	}
}
