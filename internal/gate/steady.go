package gate

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/internal/scoring"
)

// A steadyLoss fails a scenario without the permutation test, which needs five
// logs that differ however plain the loss is on fewer.
type steadyLoss struct {
	metric *scoring.Metric
	why    string
}

// steadyLosses judges one detector, by scenario, on the logs that both runs
// read. A like gain on any log shows that results swing both ways, and leaves
// the verdict to the permutation test. A detector that has fallen silent on every
// log gains nothing by the false alarms that it no longer raises.
func steadyLosses(before, after side) map[string]steadyLoss {
	losses, metrics, greatestGain := map[string][]float64{}, map[string]*scoring.Metric{}, 0.0
	silent := true
	for _, id := range before.logs() {
		now, shared := after[id]
		if !shared {
			continue
		}
		silent = silent && now.TP+now.FP == 0
		loss := float64(before[id].Merit() - now.Merit())
		losses[id.Scenario], greatestGain = append(losses[id.Scenario], loss), max(greatestGain, -loss)
		if now.FalseAlarms.N == 0 {
			metrics[id.Scenario] = scoring.F1
		} else if metrics[id.Scenario] == nil {
			metrics[id.Scenario] = scoring.FalseAlarmRate
		}
	}
	if silent {
		greatestGain = 0
	}
	steady := map[string]steadyLoss{}
	for scenario, own := range losses {
		if slices.Min(own) >= 0.5 && greatestGain < 0.5 {
			steady[scenario] = steadyLoss{metrics[scenario], "worse by half or more on every seed"}
		} else if greatestGain == 0 && aboveZero(own) {
			steady[scenario] = steadyLoss{metrics[scenario], "steadily worse from seed to seed, and better on no log"}
		}
	}
	return steady
}

// aboveZero is Student's one-sided t test at the 1% level.
func aboveZero(values []float64) bool {
	n := float64(len(values))
	mean, deviation := stat.MeanStdDev(values, nil)
	return n > 1 && mean > distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.99)*deviation/math.Sqrt(n)
}
