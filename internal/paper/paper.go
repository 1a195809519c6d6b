package paper

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/experiments"
)

// A Verdict is the outcome of one claim over the seeds of a run.
type Verdict struct {
	// Section is the part of the paper that makes the claim.
	Section, Claim string
	// Measured gives the claim's figures, each as its mean over the seeds.
	Measured string
	// Held counts the seeds on which the claim is true, out of Seeds.
	Held, Seeds int
}

// Holds reports whether the claim is true on at least four seeds in five.
func (v Verdict) Holds() bool { return 5*v.Held >= 4*v.Seeds }

// Check judges the claims, in the paper's order. It leaves out those whose jobs
// the run lacks, as when it was limited to other scenarios or detectors.
func Check(ctx context.Context, run *experiments.Run) ([]Verdict, error) {
	return judge(ctx, run, claims)
}

func judge(ctx context.Context, run *experiments.Run, claims []claim) ([]Verdict, error) {
	verdicts, sums := make([]Verdict, len(claims)), make([][]float64, len(claims))
	for _, seed := range run.Seeds {
		trials, err := trialsOf(ctx, run, claims, seed)
		if err != nil {
			return nil, err
		}
		for i, c := range claims {
			var needed []*trial
			for _, view := range c.on {
				needed = append(needed, trials[view])
			}
			if slices.Contains(needed, nil) {
				continue
			}
			figures, holds := c.judge(needed)
			if sums[i] == nil {
				sums[i] = make([]float64, len(figures))
			}
			floats.Add(sums[i], figures)
			if verdicts[i].Seeds++; holds {
				verdicts[i].Held++
			}
		}
	}
	var judged []Verdict
	for i, v := range verdicts {
		if v.Seeds > 0 {
			var means []any
			for _, sum := range sums[i] {
				means = append(means, sum/float64(v.Seeds))
			}
			v.Section, v.Claim, v.Measured = claims[i].section, claims[i].text, fmt.Sprintf(claims[i].figures, means...)
			judged = append(judged, v)
		}
	}
	return judged, nil
}
