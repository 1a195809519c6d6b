package scoring

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

// A Standing says how a figure compares with the best of several.
type Standing uint8

// The standings.
const (
	Behind Standing = iota // or undefined
	Best
	// Tied is worse than the best, by no more than the choice of logs explains.
	Tied
)

// Standings compares contestants, each of which has a tally for the same logs in
// the same order, or none. One is tied unless a paired t test tells it from every best one
// at the 5% level, with no allowance for the number of pairs. With fewer than two
// defined figures, none stands out.
func (m *Metric) Standings(contestants [][]Tally) []Standing {
	standings, losses := make([]Standing, len(contestants)), make([]float64, len(contestants))
	influences := make([][]float64, len(contestants))
	for i, logs := range contestants {
		var pooled Figure
		pooled, influences[i] = m.influences(logs)
		losses[i] = m.Badness(pooled)
	}
	defined := slices.DeleteFunc(slices.Clone(losses), math.IsNaN)
	if len(defined) < 2 {
		return standings
	}
	least := slices.Min(defined)
	for best := range contestants {
		if losses[best] != least {
			continue
		}
		for i, loss := range losses {
			if loss == least {
				standings[i] = Best
			} else if loss > least && !differs(loss-least, influences[i], influences[best]) {
				standings[i] = Tied
			}
		}
	}
	return standings
}

// influences returns the pooled figure and, to first order, what each log adds to
// its error. The figure is a ratio of two sums, so this is the delta method. A log
// that adds to neither sum has NaN.
func (m *Metric) influences(logs []Tally) (Figure, []float64) {
	var total Mean
	for _, t := range logs {
		total.add(m.terms(t))
	}
	influences := make([]float64, len(logs))
	for i, t := range logs {
		if influences[i] = math.NaN(); m.terms(t).N > 0 {
			influences[i] = (m.terms(t).Sum - float64(total.Value())*float64(m.terms(t).N)) / float64(total.N)
		}
	}
	return total.Value(), influences
}

// differs tests a gap between two figures, given each log's influence on both.
func differs(gap float64, a, b []float64) bool {
	counted := func(x float64) float64 {
		if math.IsNaN(x) {
			return 0
		}
		return x
	}
	var n, squares float64
	for i := range min(len(a), len(b)) {
		if d := counted(a[i]) - counted(b[i]); !math.IsNaN(a[i]) || !math.IsNaN(b[i]) {
			n, squares = n+1, squares+d*d
		}
	}
	return n > 1 && gap > distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)*math.Sqrt(squares*n/(n-1))
}
