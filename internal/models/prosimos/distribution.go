package prosimos

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/driftbench/driftbench/models"
)

type distribution struct {
	Name      string   `json:"distribution_name"`
	Params    []number `json:"distribution_params"`
	Histogram struct {
		CDF       []float64
		Midpoints []float64 `json:"bin_midpoints"`
	} `json:"histogram_data"`
}

// longNames are the other names that pix-framework has for the families.
var longNames = map[string]string{
	"fixed": "fix", "normal": "norm", "exponential": "expon", "lognormal": "lognorm", "log_normal": "lognorm", "triangular": "triang",
}

// distribution reads both layouts of the parameters, which their count tells
// apart. Older files have SciPy's: any shape, then location, scale, minimum and
// maximum. Newer ones have the mean and any variance in place of the first three.
func (r *reader) distribution(d distribution) (models.Distribution, error) {
	name := strings.ToLower(d.Name)
	if name == "histogram_sampling" {
		return d.histogram()
	}
	p := make([]float64, len(d.Params))
	for i, x := range d.Params {
		p[i] = float64(x)
	}
	var result models.Distribution
	switch fmt.Sprint(cmp.Or(longNames[name], name), " ", len(p)) {
	case "fix 1", "fix 3":
		return models.Fixed(p[0]), nil
	case "uniform 2", "default 2":
		return models.Uniform(p[0], p[1]), nil
	case "uniform 4":
		result = models.Uniform(p[0], p[0]+p[1])
	case "norm 4":
		result = models.Normal(p[0], orElse(p[1], 0))
	case "expon 3":
		least, scale := orElse(p[1], 0), p[0]
		if p[0] >= least { // else Prosimos takes the mean for the scale
			scale -= least
		}
		result = models.Exponential(scale).Shift(least)
	case "expon 4":
		result = models.Exponential(p[1]).Shift(p[0])
	case "lognorm 4": // Prosimos uses only the square of the mean
		result = models.Lognormal(math.Abs(p[0]), math.Sqrt(orElse(p[1], 0)))
	case "lognorm 5":
		mean := p[2] * math.Exp(p[0]*p[0]/2)
		result = models.Lognormal(mean, mean*math.Sqrt(math.Expm1(p[0]*p[0]))).Shift(p[1])
	case "gamma 4":
		result = models.Gamma(p[0], math.Sqrt(orElse(p[1], 0)))
	case "gamma 5":
		result = models.Gamma(p[0]*p[2], math.Sqrt(p[0])*p[2]).Shift(p[1])
	case "triang 5":
		result = models.Triangular(p[1], p[1]+p[0]*p[2], p[1]+p[2])
	case "exponnorm 5":
		r.approximated.add("exponnorm is the shifted gamma distribution with the same mean, variance and skewness")
		result = exponentialPlusNormal(p[0]*p[2], p[1], p[2])
	default:
		return result, fmt.Errorf("the distribution %q with %d parameters cannot be simulated; use fix, uniform, norm, expon, lognorm or gamma as Prosimos writes them", d.Name, len(p))
	}
	return r.bound(result, orElse(p[len(p)-2], math.Inf(-1)), orElse(p[len(p)-1], math.Inf(1)))
}

// orElse returns x, or a stand-in if x is not a finite number.
func orElse(x, standIn float64) float64 {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return standIn
	}
	return x
}

// exponentialPlusNormal matches the first three cumulants of the sum.
func exponentialPlusNormal(tail, center, sd float64) models.Distribution {
	variance := sd*sd + tail*tail
	if tail < sd/20 { // the skewness is below 0.001
		return models.Normal(center+tail, math.Sqrt(variance))
	}
	mean := variance * variance / (tail * tail * tail)
	return models.Gamma(mean, math.Sqrt(variance)).Shift(center + tail - mean)
}

// trials is how many draws must miss the bounds for these to count as out of reach.
const trials = 1000

// bound limits d. Prosimos gives up on bounds that it misses 100 times, and
// takes the mean or, if that is outside them, their middle.
func (r *reader) bound(d models.Distribution, low, high float64) (models.Distribution, error) {
	limited := d.Limit(low, high)
	if err := limited.Validate(); err != nil {
		return d, err
	}
	random := rand.New(rand.NewPCG(0, 0))
	for range trials {
		if x := d.Sample(random); low <= x && x <= high {
			return limited, nil
		}
	}
	r.approximated.add("a distribution that hardly ever falls within its bounds is a fixed value within them")
	if mean := d.Mean(); low <= mean && mean <= high {
		return models.Fixed(mean), nil
	}
	return models.Fixed((orElse(low, high) + orElse(high, low)) / 2), nil
}

func (d distribution) histogram() (models.Distribution, error) {
	h := d.Histogram
	if len(h.CDF) != len(h.Midpoints) {
		return models.Distribution{}, errors.New("cdf and bin_midpoints differ in length; give one of each for every bin")
	}
	parts, below := make([]models.Part, len(h.CDF)), 0.0
	for i, total := range h.CDF {
		parts[i], below = models.Part{Weight: total - below, Distribution: models.Fixed(h.Midpoints[i])}, total
	}
	return models.Mixture(parts...), nil
}
