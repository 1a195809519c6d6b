package models

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// mostRedraws bounds the search for a value inside a distribution's limits.
const mostRedraws = 100

// Sample draws a value.
func (d *Distribution) Sample(r *rand.Rand) float64 { return d.atLeast(math.Inf(-1), r) }

// Seconds draws a duration: as Sample, but a negative value is drawn again.
func (d *Distribution) Seconds(r *rand.Rand) float64 { return d.atLeast(0, r) }

func (d *Distribution) atLeast(low float64, r *rand.Rand) float64 {
	high := math.Inf(1)
	if d.limited {
		low, high = max(low, d.low), d.high
	}
	for redraws := 0; ; redraws++ {
		x := d.shift + d.draw(r)
		if low <= x && x <= high {
			return x
		}
		if redraws == mostRedraws {
			return max(min(d.within(low, high, x, r), high), low)
		}
	}
}

// within draws between limits that are seldom met, by inverse transform
// sampling. It gives missed if they hold no probability that it can work out.
func (d *Distribution) within(low, high, missed float64, r *rand.Rand) float64 {
	var law interface {
		CDF(x float64) float64
		Quantile(p float64) float64
	}
	a, b, c := d.params[0], d.params[1], d.params[2]
	switch {
	case d.family == uniform:
		law = distuv.Uniform{Min: a, Max: b}
	case d.family == triangular && a < c:
		law = distuv.NewTriangle(a, c, b, nil)
	case d.family == exponential:
		law = distuv.Exponential{Rate: 1 / a}
	case d.family == normal:
		law = distuv.Normal{Mu: a, Sigma: b}
	case d.family == lognormal:
		law = distuv.LogNormal{Mu: math.Log(d.scale), Sigma: d.shape}
	case d.family == gamma:
		law = distuv.Gamma{Alpha: d.shape, Beta: 1 / d.scale}
	case d.family == pareto:
		law = distuv.Pareto{Xm: d.scale, Alpha: d.shape}
	case d.family == weibull:
		law = distuv.Weibull{K: d.shape, Lambda: d.scale}
	default:
		return missed
	}
	least := law.Quantile(0)
	upTo := func(x float64) float64 { return law.CDF(min(max(x-d.shift, least), math.MaxFloat32)) }
	from, to := upTo(low), upTo(high)
	if p := from + (to-from)*r.Float64(); from < to && 0 < p && p < 1 {
		return d.shift + law.Quantile(p)
	}
	return missed
}

func (d *Distribution) draw(r *rand.Rand) float64 {
	a, b, c := d.params[0], d.params[1], d.params[2]
	switch d.family {
	case uniform:
		return a + (b-a)*r.Float64()
	case triangular:
		u := r.Float64()
		if u*(c-a) < b-a {
			return a + math.Sqrt(u*(c-a)*(b-a))
		}
		return c - math.Sqrt((1-u)*(c-a)*(c-b))
	case exponential:
		return a * r.ExpFloat64()
	case normal:
		return a + b*r.NormFloat64()
	case lognormal:
		return d.scale * math.Exp(d.shape*r.NormFloat64())
	case gamma:
		return d.scale * distuv.Gamma{Alpha: d.shape, Beta: 1, Src: r}.Rand()
	case pareto:
		return d.scale * math.Exp(r.ExpFloat64()/d.shape)
	case weibull:
		return d.scale * math.Pow(r.ExpFloat64(), 1/d.shape)
	case mixture:
		u, i := r.Float64(), 0
		for ; i < len(d.parts)-1 && u >= d.parts[i].Weight; i++ {
			u -= d.parts[i].Weight
		}
		return d.parts[i].Sample(r)
	}
	return a
}
