package experiments

import (
	"math"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eventlog"
)

// How much of a log is kept for figures.
const (
	keptDates  = 101
	keptPoints = 4000 // of each curve
	keptDigits = 5
)

// sampleDates returns when evenly spaced cases began, from the first to the last.
func sampleDates(log *eventlog.Log) []time.Time {
	if log.Len() == 0 || !log.HasTimes() {
		return nil
	}
	dates := make([]time.Time, keptDates)
	for i := range dates {
		dates[i] = log.Began(i * (log.Len() - 1) / (keptDates - 1)).UTC().Truncate(time.Second)
	}
	return dates
}

// compact rounds curves, drops the values that are not finite, and thins a long
// curve to the highest point of each stretch, so that no peak is lost.
func compact(curves []detectors.Curve) []detectors.Curve {
	kept := make([]detectors.Curve, len(curves))
	for c, curve := range curves {
		kept[c] = detectors.Curve{Name: curve.Name, Window: curve.Window}
		points := min(len(curve.Positions), len(curve.Values))
		stretch := (points + keptPoints - 1) / keptPoints
		for from := 0; from < points; from += stretch {
			if i := highest(curve.Values[from:min(from+stretch, points)]); i >= 0 {
				kept[c].Positions = append(kept[c].Positions, curve.Positions[from+i])
				kept[c].Values = append(kept[c].Values, round(curve.Values[from+i]))
			}
		}
	}
	return kept
}

// highest returns the index of the greatest finite value, or -1.
func highest(values []float64) int {
	best := -1
	for i, value := range values {
		if !math.IsNaN(value) && !math.IsInf(value, 0) && (best < 0 || value > values[best]) {
			best = i
		}
	}
	return best
}

func round(value float64) float64 {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'g', keptDigits, 64), 64)
	if err != nil {
		return value // rounding up would overflow
	}
	return rounded
}
