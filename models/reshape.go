package models

import (
	"errors"
	"fmt"
	"math"
	"sort"
	"strings"
)

// A Reshape changes the form of a distribution, and keeps its mean.
type Reshape func(Distribution) (Distribution, error)

// ParseReshape reads one of these, and gives nil for any other name:
//
//	spread(2)    the standard deviation is twice as large
//	tail(5%, 4)  5% of the values are on a scale 4 times that of the others
//	modes(0.9)   two modes lie 0.9 deviations off the mean, and the deviation stays
func ParseReshape(text string) (Reshape, error) {
	name, inner, _ := strings.Cut(strings.ToLower(plainSpaces(text)), "(")
	x, ok := parseArguments(inner)
	switch strings.TrimSpace(name) {
	case "spread":
		if !ok || len(x) != 1 {
			return nil, fmt.Errorf("%q does not fit; write a factor above 0, such as spread(2)", text)
		}
		return byMoments(func(d Distribution, mean, sd float64) Distribution { return d.withMoments(mean, x[0]*sd) }), nil
	case "modes":
		if !ok || len(x) != 1 || x[0] > 1 {
			return nil, fmt.Errorf("%q does not fit; write a part of the deviation above 0 and up to 1, such as modes(0.9)", text)
		}
		return byMoments(func(d Distribution, mean, sd float64) Distribution {
			apart, rest := x[0]*sd, sd*math.Sqrt(1-x[0]*x[0])
			return Mixture(Part{1, d.withMoments(mean-apart, rest)}, Part{1, d.withMoments(mean+apart, rest)})
		}), nil
	case "tail":
		if !ok || len(x) != 2 || x[0] >= 1 {
			return nil, fmt.Errorf(`%q does not fit; write a share and a factor, such as "tail(5%%, 4)" in quotes`, text)
		}
		return func(d Distribution) (Distribution, error) { return d.withTail(x[0], x[1]), nil }, nil
	}
	return nil, nil
}

// parseArguments reads positive numbers or percentages, up to a closing bracket.
func parseArguments(text string) (numbers []float64, ok bool) {
	text, ok = strings.CutSuffix(text, ")")
	for field := range strings.SplitSeq(text, ",") {
		digits, percent := strings.CutSuffix(strings.TrimSpace(field), "%")
		x, err := parseNumber(digits)
		if percent {
			x /= 100
		}
		numbers, ok = append(numbers, x), ok && err == nil && x > 0 && x <= largest
	}
	return numbers, ok
}

func (d Distribution) withTail(share, factor float64) Distribution {
	if d.Equal(Distribution{}) {
		return d
	}
	body := 1 / (1 - share + share*factor)
	return Mixture(Part{1 - share, d.Scale(body)}, Part{share, d.Scale(body * factor)})
}

// byMoments makes a Reshape of a change that needs the mean and the deviation.
func byMoments(change func(d Distribution, mean, sd float64) Distribution) Reshape {
	return func(d Distribution) (Distribution, error) {
		sd := d.sd()
		switch {
		case sd == 0:
			return d, nil
		case d.limited || math.IsInf(sd, 1):
			return d, errors.New("the distribution in place has limits or no finite deviation; use tail, or write the new one out")
		}
		changed := change(d, d.Mean(), sd)
		if err := changed.Validate(); err != nil {
			return d, fmt.Errorf("the distribution in place cannot change so far and keep its mean; ask for less (%w)", err)
		}
		return changed, nil
	}
}

// sd returns the standard deviation of the values before any limit is applied.
func (d Distribution) sd() float64 {
	a, b, c := d.params[0], d.params[1], d.params[2]
	switch d.family {
	case uniform:
		return (b - a) / math.Sqrt(12)
	case triangular:
		return math.Sqrt(((b-a)*(b-a) + (c-a)*(c-a) + (c-b)*(c-b)) / 36)
	case exponential:
		return a
	case pareto:
		return a / math.Sqrt(b*max(b-2, 0))
	case weibull:
		return a * math.Sqrt(math.Gamma(1+2/b)/math.Pow(math.Gamma(1+1/b), 2)-1)
	case mixture:
		mean, variance := d.Mean()-d.shift, 0.0
		for _, p := range d.parts {
			variance += p.Weight * math.Pow(math.Hypot(p.sd(), p.Mean()-mean), 2)
		}
		return math.Sqrt(variance)
	}
	return b
}

// withMoments returns the distribution of d's family that has this mean and
// standard deviation. It is a gamma where the family has none, or only one that
// would newly reach below 0, as drawing a duration again would raise the mean.
func (d Distribution) withMoments(mean, sd float64) Distribution {
	if sd == 0 || d.family == fixed {
		return Fixed(mean)
	}
	mean -= d.shift
	from, factor := d.Mean()-d.shift, sd/d.sd()
	stretch := func(x float64) float64 { return mean + factor*(x-from) }
	var s Distribution
	switch d.family {
	case uniform:
		s = Uniform(stretch(d.params[0]), stretch(d.params[1]))
	case triangular:
		s = Triangular(stretch(d.params[0]), stretch(d.params[1]), stretch(d.params[2]))
	case normal, lognormal:
		s = newDistribution(d.family, mean, sd)
	case pareto:
		s = Pareto(mean, 1+math.Hypot(1, mean/sd))
	case weibull:
		const step, steps = 1e-6, 1e9
		i := sort.Search(steps, func(i int) bool { return Weibull(mean, leastWeibull+float64(i)*step).sd() <= sd })
		s = Weibull(mean, leastWeibull+float64(i)*step)
	case mixture:
		s.family = mixture
		for _, p := range d.parts {
			s.parts = append(s.parts, Part{p.Weight, p.withMoments(stretch(p.Mean()), factor*p.sd())})
		}
	default:
		s = Gamma(mean, sd)
	}
	if d.least() >= 0 && s.least() < 0 {
		s = Gamma(mean, sd)
	}
	return s.Shift(d.shift)
}

// least returns where the values begin, before any shift. For a normal
// distribution that is where a cut would begin to move the mean.
func (d Distribution) least() float64 {
	switch d.family {
	case fixed, uniform, triangular:
		return d.params[0]
	case normal:
		return d.params[0] - 2.5*d.params[1]
	}
	least := 0.0
	for _, p := range d.parts {
		least = min(least, p.least())
	}
	return least
}
