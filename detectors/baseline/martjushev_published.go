package baseline

import (
	"context"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
)

// asPublished moves the windows as the study does. They are [from, middle) and
// [middle, to), and differ by a case where their sum is odd.
func (d *martjushev) asPublished(ctx context.Context, tests *pairTests, least, cases int) (detectors.Result, error) {
	if cases <= 2*least {
		return detectors.TooShort(cases, 2*least+1), ctx.Err()
	}
	var found []drift.Detection
	curve := detectors.Curve{Name: evidenceName}
	for from, to := 0, 2*least; to-from >= 2 && ctx.Err() == nil; {
		middle, last := (from+to)/2, to == cases
		evidence := tests.meanEvidence(from, middle, to)
		curve.Positions, curve.Values = append(curve.Positions, middle), append(curve.Values, evidence)
		switch {
		case evidence > d.threshold():
			found = append(found, detection(d.bisectAsPublished(tests, from, middle, to), to, evidence))
			from, to = to+1, to+1+2*least
		case to-middle >= d.most:
			from = middle
		default:
			to += 2 * d.step
		}
		if last {
			break
		}
		if to >= cases-1 {
			to = cases
		}
	}
	return resultOf(found, curve, d.threshold()).Needing(least, least, cases), ctx.Err()
}

// bisectAsPublished is bisect with no case left out of the halves, and ties going to the earliest.
func (d *martjushev) bisectAsPublished(tests *pairTests, from, middle, to int) int {
	for min(middle-from, to-middle) >= 2 {
		cuts := [...]int{from, (from + middle) / 2, middle, (middle + to) / 2, to}
		best, strongest := 0, 0.0
		for i := range 3 {
			if evidence := tests.meanEvidence(cuts[i], cuts[i+1], cuts[i+2]); evidence > strongest {
				best, strongest = i, evidence
			}
		}
		if strongest < d.threshold() {
			break
		}
		from, middle, to = cuts[best], cuts[best+1], cuts[best+2]
	}
	return middle
}
