package models

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"

	"gonum.org/v1/gonum/stat/distuv"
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
	mixture
)

// mostRedraws bounds the search for a value inside a distribution's limits.
const mostRedraws = 100

// A Distribution is a random number, most often of seconds. It cannot be
// changed, and its zero value is always 0.
type Distribution struct {
	family family
	// params are the constructor's arguments. All are in the unit of the
	// values, so scaling and blending treat every family alike.
	params [3]float64
	// shape and scale are what the lognormal and gamma samplers need of them.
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
			return max(min(x, high), low)
		}
	}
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
	case mixture:
		u, i := r.Float64(), 0
		for ; i < len(d.parts)-1 && u >= d.parts[i].Weight; i++ {
			u -= d.parts[i].Weight
		}
		return d.parts[i].Sample(r)
	}
	return a
}

// Scale returns the distribution with every value multiplied by a positive factor.
func (d Distribution) Scale(factor float64) Distribution {
	s := newDistribution(d.family, factor*d.params[0], factor*d.params[1], factor*d.params[2])
	for _, p := range d.parts {
		s.parts = append(s.parts, Part{p.Weight, p.Scale(factor)})
	}
	s.shift, s.limited, s.low, s.high = factor*d.shift, d.limited, factor*d.low, factor*d.high
	return s
}

// Blend returns the distribution that lies the part t of the way from d to
// other, so that the mean moves in a straight line. Within one family the
// parameters move. Otherwise the two are mixed or, past t = 1, other is scaled.
func (d Distribution) Blend(other Distribution, t float64) Distribution {
	between := func(a, b float64) float64 { return a + t*(b-a) }
	switch {
	case t == 0:
		return d
	case t == 1 || d.Equal(other):
		return other
	case d.family == other.family && d.family != mixture && !d.limited && !other.limited:
		a, b := d.params, other.params
		return newDistribution(d.family, between(a[0], b[0]), between(a[1], b[1]), between(a[2], b[2])).Shift(between(d.shift, other.shift))
	case t < 1:
		return Mixture(Part{1 - t, d}, Part{t, other})
	}
	return other.Scale(between(d.Mean(), other.Mean()) / other.Mean())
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
	case (d.family == exponential || d.family == lognormal || d.family == gamma) && a <= 0:
		return fmt.Errorf("the mean of %s(%s) must be above 0", form.name, form.params)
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
