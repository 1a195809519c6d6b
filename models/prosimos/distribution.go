package prosimos

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"

	"github.com/driftbench/driftbench/models"
)

// A number is written bare, in quotes, or as {"value": 5}.
type number float64

// UnmarshalJSON reads any of the three forms.
func (n *number) UnmarshalJSON(data []byte) error {
	var wrapped struct{ Value json.RawMessage }
	if json.Unmarshal(data, &wrapped) == nil {
		data = wrapped.Value
	}
	x, err := strconv.ParseFloat(string(bytes.Trim(data, `"`)), 64)
	if err != nil || math.IsNaN(x) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.40s", data), Type: reflect.TypeFor[float64]()} // the decoder adds the field
	}
	*n = number(x)
	return nil
}

type distribution struct {
	Name      string   `json:"distribution_name"`
	Params    []number `json:"distribution_params"`
	Histogram struct {
		CDF       []float64
		Midpoints []float64 `json:"bin_midpoints"`
	} `json:"histogram_data"`
}

// convert reads both layouts of the parameters, which their count tells apart.
// Older files have SciPy's: any shape, then location, scale, minimum and
// maximum. Newer ones have the mean and any variance in place of the first three.
func (d distribution) convert() (models.Distribution, error) {
	if d.Name == "histogram_sampling" {
		return d.histogram()
	}
	p := make([]float64, len(d.Params))
	for i, x := range d.Params {
		p[i] = float64(x)
	}
	var result models.Distribution
	switch fmt.Sprint(d.Name, " ", len(p)) {
	case "fix 1", "fix 3":
		return models.Fixed(p[0]), nil
	case "uniform 2", "default 2":
		return models.Uniform(p[0], p[1]), nil
	case "uniform 4":
		result = models.Uniform(p[0], p[0]+p[1])
	case "norm 4":
		result = models.Normal(p[0], p[1])
	case "expon 3":
		result = models.Exponential(p[0] - p[1]).Shift(p[1])
	case "expon 4":
		result = models.Exponential(p[1]).Shift(p[0])
	case "lognorm 4":
		result = models.Lognormal(p[0], math.Sqrt(p[1]))
	case "lognorm 5":
		mean := p[2] * math.Exp(p[0]*p[0]/2)
		result = models.Lognormal(mean, mean*math.Sqrt(math.Expm1(p[0]*p[0]))).Shift(p[1])
	case "gamma 4":
		result = models.Gamma(p[0], math.Sqrt(p[1]))
	case "gamma 5":
		result = models.Gamma(p[0]*p[2], math.Sqrt(p[0])*p[2]).Shift(p[1])
	case "triang 5":
		result = models.Triangular(p[1], p[1]+p[0]*p[2], p[1]+p[2])
	default:
		return result, fmt.Errorf("the distribution %q with %d parameters cannot be simulated; use fix, uniform, norm, expon, lognorm or gamma as Prosimos writes them", d.Name, len(p))
	}
	return result.Limit(p[len(p)-2], p[len(p)-1]), nil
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
