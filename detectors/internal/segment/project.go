package segment

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Project returns the linear combination of some series that shows a change most
// sharply: Fisher's discriminant of the two sides. All have one grid. Series that say
// the same count once, and those that say different things add up.
func Project(all []*Series, c, within Span) *Series {
	g := all[0].Grid
	rows := mat.NewDense(g.Cells(), len(all), nil) // each cell's sum, less the series' mean
	steps := make([]float64, len(all))
	for j, s := range all {
		mean := s.over(0, s.cells()).Mean()
		for i := range g.Cells() {
			if t := s.Cell(i); t.N > 0 {
				rows.Set(i, j, t.Sum-t.N*mean)
			}
		}
		excess := func(r Span) float64 { return (s.Over(r).Sum - s.Over(r).N*mean) / float64(max(r.Length(), 1)) }
		if steps[j] = excess(Span{c.Middle(), within.End}) - excess(Span{within.Start, c.Middle()}); math.IsNaN(steps[j]) {
			steps[j] = 0
		}
	}
	// The differences between neighbours show the noise, wherever the levels change.
	var differences mat.Dense
	differences.Sub(rows.Slice(1, g.Cells(), 0, len(all)), rows.Slice(0, g.Cells()-1, 0, len(all)))
	var covariance mat.SymDense
	covariance.SymOuterK(1, differences.T())
	const ridge = 1.1 // so that the difference of two that are nearly one decides nothing
	for j := range all {
		covariance.SetSym(j, j, covariance.At(j, j)*ridge+leastNoise)
	}
	var weights, sums mat.VecDense
	_ = weights.SolveVec(&covariance, mat.NewVecDense(len(all), steps)) // the ridge keeps it regular
	sums.MulVec(rows, &weights)

	x := sums.RawVector().Data
	floats.Scale(0.5/max(floats.Norm(x, math.Inf(1)), math.SmallestNonzeroFloat32), x)
	cells := make([]Tally, len(x)+1)
	for i, sum := range x {
		n, step := float64(g.Position(i+1)-g.Position(i)), sum-x[max(i-1, 0)]
		if slices.ContainsFunc(all, func(s *Series) bool { return s.Cell(i).N > 0 }) {
			cells[i+1] = Tally{n, n/2 + sum, step * step / 2}
		}
	}
	return NewSeries(g, false, cells)
}
