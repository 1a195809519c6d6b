package experiments

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/scoring"
)

// How much of a log is kept for figures.
const (
	keptDates  = 101
	keptPoints = 4000 // of each curve
	keptDigits = 5
	keptMisses = 100
	// mostShownSettings is the size of the largest grid that keeps curves by default.
	mostShownSettings = 50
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
		if isFinite(curve.Threshold) {
			kept[c].Threshold = round(curve.Threshold)
		}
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
		if isFinite(value) && (best < 0 || value > values[best]) {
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

func isFinite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

// closest keeps, in order, the test that came closest in each stretch of the log.
func closest(tests []drift.NearMiss, cases int) []drift.NearMiss {
	kept := make([]drift.NearMiss, keptMisses)
	for _, t := range tests {
		if best := &kept[min(max(t.Position*keptMisses/max(cases, 1), 0), keptMisses-1)]; isFinite(t.Share) && t.Share > best.Share {
			*best = drift.NearMiss{Position: t.Position, Share: math.Floor(100*t.Share) / 100}
		}
	}
	return slices.DeleteFunc(kept, func(t drift.NearMiss) bool { return t.Share == 0 })
}

// dropUnchosen forgets the curves of the settings that their grid is not ranked at,
// overall or on a track. Which those are is known only once every job is done.
func (r *Run) dropUnchosen() {
	isCandidate := func(e Entry) bool { return e.Shown && e.Grid != "" }
	if !slices.ContainsFunc(r.Entries, isCandidate) || len(r.Missing()) > 0 {
		return
	}
	chosen, rule, jobs := map[string]bool{}, r.Rule, r.jobs(func(e *Entry) bool { return e.Grid != "" })
	for _, rule.Track = range append(scoring.TracksOf(jobs), "") {
		for _, e := range rule.Rank(jobs) {
			chosen[e.Detector] = true
		}
	}
	for i := range r.Entries {
		if e := &r.Entries[i]; isCandidate(*e) && !chosen[e.Detector] {
			e.Shown, e.Dates, e.Curves, e.NearMisses = false, nil, nil, nil
		}
	}
}
