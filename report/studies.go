package report

import (
	"context"

	"github.com/driftbench/driftbench/experiments"
)

// A study adds sections of its own to the report of a run that names it.
type study interface {
	experiments.Study
	sections(context.Context, *experiments.Run) ([]Section, error)
}

var studies = []study{paperStudy{}, lectureStudy{}}

// Studies returns the built-in ones, for [experiments.Options].
func Studies() (all []experiments.Study) {
	for _, s := range studies {
		all = append(all, s)
	}
	return all
}

// Analyse returns the sections of the study that a run names, for [New]. A study
// speaks of all its jobs and changes, so a part of a run or one track has none.
func Analyse(ctx context.Context, run *experiments.Run) ([]Section, error) {
	for _, s := range studies {
		if s.Name() == run.Study && run.Rule.Track == "" && len(run.Missing()) == 0 {
			return s.sections(ctx, run)
		}
	}
	return nil, nil
}
