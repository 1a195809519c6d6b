package cli

import (
	"context"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report"
)

func init() {
	studies["lecture"] = func(_ context.Context, run *experiments.Run) ([]report.Section, error) {
		return report.Lecture(run), nil
	}
}
