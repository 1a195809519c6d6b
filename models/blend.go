package models

import (
	"math"
	"slices"
)

// steadyMean is the part by which two means may differ, and still count as one
// that stays put while the form changes.
const steadyMean = 0.05

// Blend returns the distribution that lies the part t of the way from d to
// other, so that the mean moves in a straight line. Within one family the
// parameters move. Otherwise the two are mixed. Past t = 1, other is scaled or,
// if the mean stays put, its form goes on changing.
func (d Distribution) Blend(other Distribution, t float64) Distribution {
	between := func(a, b float64) float64 { return a + t*(b-a) }
	mean, limited := between(d.Mean(), other.Mean()), d.limited || other.limited
	switch {
	case t == 0:
		return d
	case t == 1 || d.Equal(other):
		return other
	case d.family == other.family && d.family != mixture && !limited:
		a, b := d.params, other.params
		return newDistribution(d.family, between(a[0], b[0]), between(a[1], b[1]), between(a[2], b[2])).Shift(between(d.shift, other.shift))
	case t < 1:
		return Mixture(Part{1 - t, d}, Part{t, other})
	case other.limited || math.Abs(other.Mean()-d.Mean()) > steadyMean*math.Abs(d.Mean()):
		return other.Scale(mean / other.Mean())
	case other.family == mixture:
		return d.blendParts(other, t, mean)
	case math.IsInf(other.sd(), 1): // only its shape tells how far such a tail has gone
		return Pareto(mean-other.shift, 1+(other.shape-1)/t).Shift(other.shift)
	}
	return other.withMoments(mean, max(between(d.sd(), other.sd()), 0))
}

// blendParts blends each part of a mixture with its counterpart in d or, where
// the two are not built alike, with all of d.
func (d Distribution) blendParts(other Distribution, t, mean float64) Distribution {
	alike := slices.EqualFunc(d.parts, other.parts, func(a, b Part) bool { return (a.family == mixture) == (b.family == mixture) })
	parts := make([]Part, len(other.parts))
	for i, to := range other.parts {
		from := Part{to.Weight, d}
		if alike {
			from = Part{d.parts[i].Weight, d.parts[i].Shift(d.shift)}
		}
		parts[i] = Part{from.Weight + t*(to.Weight-from.Weight), from.Blend(to.Shift(other.shift), t)}
	}
	blended := Mixture(parts...)
	if factor := mean / blended.Mean(); factor > 0 && math.Abs(mean) > 1/largest {
		return blended.Scale(factor) // weights and parts that both move bend the mean
	}
	return blended
}
