package report

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
)

// mostMisses is how many missed changes a view comments on.
const mostMisses = 5

// missesOf says of each missed change how near the detector came to its threshold,
// as far as the job tells.
func missesOf(job *experiments.Entry, score scoring.Score, rule scoring.Rule) (remarks []string) {
	for i, c := range job.Truth.Changes {
		if score.Changes[i].FN == 0 || len(remarks) == mostMisses {
			continue
		}
		from, to := c.Position-rule.Tolerance, max(c.End, c.Position)+rule.Tolerance
		if job.Timing == string(detectors.Online) { // it may gather evidence until the next change
			if to = job.Truth.Cases; i+1 < len(job.Truth.Changes) {
				to = job.Truth.Changes[i+1].Position
			}
		}
		isLate := func(d drift.Detection) bool { return c.Position < d.Position && d.Position < to-rule.Tolerance }
		if k := slices.IndexFunc(job.Detections, isLate); k >= 0 && !slices.Contains(score.Matches, k) {
			remarks = append(remarks, fmt.Sprintf("Change %d was missed. The detection at %d is too late to count.", i+1, job.Detections[k].Position))
		} else if value, threshold, at := nearest(job, from, to); threshold != 0 {
			remarks = append(remarks, fmt.Sprintf("Change %d was missed. %s", i+1, shortfall(value, threshold, at)))
		}
	}
	return remarks
}

// nearest returns the test between two positions that came nearest to its threshold,
// which is 0 if none is known.
func nearest(job *experiments.Entry, from, to int) (value, threshold float64, position int) {
	try := func(at int, v, needed float64) {
		if from <= at && at <= to && needed > 0 && (threshold == 0 || v/needed > value/threshold) {
			value, threshold, position = v, needed, at
		}
	}
	for _, t := range job.NearMisses {
		try(t.Position, t.Share, 1)
	}
	for _, c := range job.Curves {
		for k := range min(len(c.Positions), len(c.Values)) {
			try(c.Positions[k], c.Values[k], c.Threshold)
		}
	}
	return value, threshold, position
}

func shortfall(value, threshold float64, position int) string {
	switch {
	case value >= threshold:
		return fmt.Sprintf("The evidence reached its threshold at %d, but the detector rejected it by another rule, or placed the change elsewhere.", position)
	case threshold == 1:
		return fmt.Sprintf("The evidence reached %.0f%% of its threshold, at %d.", 100*value, position)
	}
	return fmt.Sprintf("The evidence reached %.3g at %d, short of its threshold of %.3g.", value, position, threshold)
}
