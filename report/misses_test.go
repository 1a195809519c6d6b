package report

import (
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
)

func TestAMissSaysWhy(t *testing.T) {
	curve := func(values ...float64) []detectors.Curve {
		return []detectors.Curve{{Positions: []int{900, 1100, 1500}, Values: values, Threshold: 4}}
	}
	tests := []drift.NearMiss{{Position: 1100, Share: 0.5}, {Position: 1500, Share: 0.9}}
	for want, job := range map[string]experiments.Entry{
		"reached 3 at 1100, short of its threshold of 4": {Curves: curve(2, 3, 9)},
		"reached its threshold at 900, but":              {Curves: curve(5, 3, 9)},
		"50% of its threshold, at 1100":                  {NearMisses: tests},
		"90% of its threshold, at 1500":                  {NearMisses: tests, Job: scoring.Job{Timing: "online"}},
		"detection at 1600 is too late":                  {NearMisses: tests, Job: scoring.Job{Timing: "online", Detections: []drift.Detection{{Position: 1600}}}},
	} {
		job.Truth = drift.NewTruth(3000, drift.TimeOrder, []drift.Change{{Position: 1000}})
		rule := scoring.Rule{Tolerance: 200}
		if got := missesOf(&job, rule.ScoreJob(job.Job), rule); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
