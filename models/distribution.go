package models

import (
	"errors"
	"fmt"
	"math"
	"reflect"
)

type family uint8

const (
	fixed family = iota
	uniform
	triangular
	exponential
	normal
	lognormal
	gamma
	pareto
	weibull
	mixture
)

// hasShape reports whether the second parameter has no unit.
func (f family) hasShape() bool { return f == pareto || f == weibull }

// leastWeibull is the shape below which no sample comes near its mean.
const leastWeibull = 0.1

// A Distribution is a random number, most often of seconds. It cannot be
// changed, and its zero value is always 0.
type Distribution struct {
	family family
	// params are the constructor's arguments. All but a shape are in the unit
	// of the values.
	params [3]float64
	// shape and scale are what the samplers need of them.
	shape, scale float64
	parts        []Part
	shift        float64
	limited      bool
	low, high    float64
}

// A Part is one component of a mixture.
type Part struct {
	Weight float64
	Distribution
}

// Fixed is always value.
func Fixed(value float64) Distribution { return newDistribution(fixed, value) }

// Uniform is equally likely anywhere from low to high.
func Uniform(low, high float64) Distribution { return newDistribution(uniform, low, high) }

// Triangular lies from low to high, and is most likely at mode.
func Triangular(low, mode, high float64) Distribution {
	return newDistribution(triangular, low, mode, high)
}

// Exponential is the gap between independent arrivals.
func Exponential(mean float64) Distribution { return newDistribution(exponential, mean) }

// Normal is the Gaussian with the given mean and standard deviation.
func Normal(mean, sd float64) Distribution { return newDistribution(normal, mean, sd) }

// Lognormal has the given mean and standard deviation, which are those of the
// values and not of their logarithms.
func Lognormal(mean, sd float64) Distribution { return newDistribution(lognormal, mean, sd) }

// Gamma has the given mean and standard deviation.
func Gamma(mean, sd float64) Distribution { return newDistribution(gamma, mean, sd) }

// Pareto has a power-law tail: from its least value up, the chance of passing x
// is in proportion to x^-shape. Up to a shape of 2 its variance is infinite.
func Pareto(mean, shape float64) Distribution { return newDistribution(pareto, mean, shape) }

// Weibull has a heavy tail if its shape is below 1, and is exponential at 1.
func Weibull(mean, shape float64) Distribution { return newDistribution(weibull, mean, shape) }

// Mixture draws from one of its parts, chosen in proportion to their weights.
func Mixture(parts ...Part) Distribution {
	total := 0.0
	for _, p := range parts {
		total += p.Weight
	}
	d := Distribution{family: mixture}
	for _, p := range parts {
		d.parts = append(d.parts, Part{p.Weight / total, p.Distribution})
	}
	return d
}

func newDistribution(f family, params ...float64) Distribution {
	d := Distribution{family: f}
	copy(d.params[:], params)
	mean, sd := d.params[0], d.params[1]
	switch {
	case f == exponential && mean == 0:
		return Fixed(0)
	case f == pareto:
		d.shape, d.scale = params[1], mean*(1-1/params[1])
	case f == weibull:
		d.shape, d.scale = params[1], mean/math.Gamma(1+1/params[1])
	case f != lognormal && f != gamma:
	case sd == 0:
		return Fixed(mean)
	case f == lognormal:
		spread := 1 + sd*sd/(mean*mean)
		d.shape, d.scale = math.Sqrt(math.Log(spread)), mean/math.Sqrt(spread)
	default:
		d.shape, d.scale = mean*mean/(sd*sd), sd*sd/mean
	}
	return d
}

// Shift returns the distribution, and its limits, moved up by offset.
func (d Distribution) Shift(offset float64) Distribution {
	d.shift += offset
	if d.limited {
		d.low, d.high = d.low+offset, d.high+offset
	}
	return d
}

// Limit returns the distribution with values outside low to high drawn again.
func (d Distribution) Limit(low, high float64) Distribution {
	d.limited, d.low, d.high = true, low, high
	return d
}

// Mean returns the mean of the values before any limit is applied.
func (d Distribution) Mean() float64 {
	mean := d.params[0]
	switch d.family {
	case uniform:
		mean = (d.params[0] + d.params[1]) / 2
	case triangular:
		mean = (d.params[0] + d.params[1] + d.params[2]) / 3
	case mixture:
		for _, p := range d.parts {
			mean += p.Weight * p.Mean()
		}
	}
	return d.shift + mean
}

// Scale returns the distribution with every value multiplied by a positive factor.
func (d Distribution) Scale(factor float64) Distribution {
	second := d.params[1]
	if !d.family.hasShape() {
		second *= factor
	}
	s := newDistribution(d.family, factor*d.params[0], second, factor*d.params[2])
	for _, p := range d.parts {
		s.parts = append(s.parts, Part{p.Weight, p.Scale(factor)})
	}
	s.shift, s.limited, s.low, s.high = factor*d.shift, d.limited, factor*d.low, factor*d.high
	return s
}

// Equal reports whether the two have the same family and parameters.
func (d Distribution) Equal(other Distribution) bool { return reflect.DeepEqual(d, other) }

// Validate reports parameters that make no distribution.
func (d Distribution) Validate() error {
	a, b, c := d.params[0], d.params[1], d.params[2]
	form := forms[d.family]
	size := math.Abs(a) + math.Abs(b) + math.Abs(c) + math.Abs(d.shift)
	if d.family == lognormal && d.limited { // a fitted tail can be vast, as it is cut off
		size = math.Abs(d.scale) + math.Abs(d.shift)
	}
	switch {
	case !(size <= largest): // NaN too
		return fmt.Errorf("a %s distribution needs numbers below %g", form.name, largest)
	case d.family == uniform && a > b, d.family == triangular && (a > b || b > c):
		return fmt.Errorf("write %s(%s) in rising order", form.name, form.params)
	case (d.family == exponential || d.family == lognormal || d.family == gamma || d.family.hasShape()) && a <= 0:
		return fmt.Errorf("the mean of %s(%s) must be above 0", form.name, form.params)
	case d.family == pareto && b <= 1:
		return fmt.Errorf("a pareto distribution of shape %.4g has no mean; use a shape above 1", b)
	case d.family == weibull && b < leastWeibull:
		return fmt.Errorf("the shape of a weibull distribution is %.4g; use %g or more", b, leastWeibull)
	case (d.family == normal || d.family == lognormal || d.family == gamma) && b < 0:
		return fmt.Errorf("the standard deviation of %s(%s) cannot be negative", form.name, form.params)
	case (d.family == lognormal || d.family == gamma) && !(d.shape < math.Inf(1) && d.scale > 0 && d.shape+d.scale > d.scale):
		return fmt.Errorf("the mean and standard deviation of a %s distribution are too far apart", form.name)
	case d.limited && !(d.low <= d.high):
		return errors.New("a distribution's lower limit is above its upper limit; swap them")
	case d.family == mixture && len(d.parts) == 0:
		return errors.New("a mixture has no parts; add one")
	}
	for _, p := range d.parts {
		if !(p.Weight >= 0) {
			return errors.New("the weights of a mixture must be positive")
		}
		if err := p.Validate(); err != nil {
			return err
		}
	}
	return nil
}
