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
	limits := window{low - d.shift, high - d.shift, r.Float64()}
	x, ok := 0.0, false
	a, b, c := d.params[0], d.params[1], d.params[2]
	switch {
	case d.family == uniform:
		x, ok = invert(distuv.Uniform{Min: a, Max: b}, limits)
	case d.family == triangular && a < c:
		x, ok = invert(distuv.NewTriangle(a, c, b, nil), limits)
	case d.family == exponential:
		x, ok = invert(distuv.Exponential{Rate: 1 / a}, limits)
	case d.family == normal:
		x, ok = invert(distuv.Normal{Mu: a, Sigma: b}, limits)
	case d.family == lognormal:
		x, ok = invert(distuv.LogNormal{Mu: math.Log(d.scale), Sigma: d.shape}, limits)
	case d.family == gamma:
		x, ok = invert(distuv.Gamma{Alpha: d.shape, Beta: 1 / d.scale}, limits)
	case d.family == pareto:
		x, ok = invert(distuv.Pareto{Xm: d.scale, Alpha: d.shape}, limits)
	case d.family == weibull:
		x, ok = invert(distuv.Weibull{K: d.shape, Lambda: d.scale}, limits)
	}
	if !ok {
		return missed
	}
	return d.shift + x
}

// A window is two limits, and the part of the probability between them that
// lies below the value to be found.
type window struct{ low, high, part float64 }

func invert[Law interface {
	CDF(x float64) float64
	Quantile(p float64) float64
}](law Law, w window) (x float64, ok bool) {
	upTo := func(x float64) float64 { return law.CDF(min(max(x, law.Quantile(0)), math.MaxFloat32)) }
	from, to := upTo(w.low), upTo(w.high)
	if p := from + (to-from)*w.part; from < to && 0 < p && p < 1 {
		return law.Quantile(p), true
	}
	return 0, false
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
