package scoring

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	// resamples is the size of a bootstrap.
	resamples = 1000
	// fewLogs is the number of logs under which an interval carries a warning.
	fewLogs = 10
)

// An Estimate is a figure with its 95% interval. Low and High are undefined
// where the figure rests on a single log.
type Estimate struct {
	Value, Low, High Figure
	// Warning says why the interval should not be taken at face value, if so.
	// It completes the sentence "Such intervals ...".
	Warning string
}

// Estimate pools the metric over logs. The interval is a percentile bootstrap
// that resamples whole logs. The false-alarm rate gets Wilson's interval
// instead, as resampling would say that no alarms in ten logs means none ever.
func (m *Metric) Estimate(logs []Tally) Estimate {
	var terms []Mean
	var total Mean
	for _, t := range logs {
		if term := m.terms(t); term.N > 0 {
			terms = append(terms, term)
			total.add(term)
		}
	}
	if m == FalseAlarmRate && total.N > 0 {
		return wilson(total)
	}
	resampled := []float64{float64(total.Value())}
	if slices.ContainsFunc(terms, func(term Mean) bool { return term != terms[0] }) { // or else every resample is the same
		resampled = bootstrap(terms)
	}
	return percentiles(total.Value(), resampled, len(terms))
}

// bootstrap returns the pooled figure of each resample. Lists of one length
// are resampled alike, so two results can be subtracted to give a paired one.
func bootstrap(terms []Mean) []float64 {
	random := rand.New(rand.NewPCG(1, 1))
	figures := make([]float64, resamples)
	for i := range figures {
		var total Mean
		for range terms {
			total.add(terms[random.IntN(len(terms))])
		}
		figures[i] = float64(total.Value())
	}
	return figures
}

func percentiles(value Figure, resampled []float64, logs int) Estimate {
	e := Estimate{Value: value, Low: undefined, High: undefined}
	resampled = slices.DeleteFunc(resampled, math.IsNaN)
	if logs < 2 || len(resampled) == 0 {
		return e
	}
	slices.Sort(resampled)
	e.Low = Figure(stat.Quantile(0.025, stat.Empirical, resampled, nil))
	e.High = Figure(stat.Quantile(0.975, stat.Empirical, resampled, nil))
	switch {
	case logs < fewLogs:
		e.Warning = fmt.Sprintf("rest on fewer than %d logs, and are likely too narrow", fewLogs)
	case e.Low == e.High:
		e.Warning = "have no width, as these logs all score alike; others may not"
	}
	return e
}

func wilson(share Mean) Estimate {
	const z = 1.959963984540054
	n, k := float64(share.N), share.Sum
	centre := (k + z*z/2) / (n + z*z)
	half := z * math.Sqrt(k*(n-k)/n+z*z/4) / (n + z*z)
	p := share.Value()
	e := Estimate{Value: p, Low: Figure(centre - half), High: Figure(centre + half)}
	switch p { // rounding would miss the ends by a hair
	case 0:
		e.Low = 0
	case 1:
		e.High = 1
	}
	return e
}
