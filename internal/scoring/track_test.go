package scoring_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

func changeIn(p drift.Perspective, position int) drift.Change {
	return drift.Change{Position: position, Perspectives: []drift.Perspective{p}}
}

func jobOn(scenario, detector string, changes []drift.Change, positions ...int) scoring.Job {
	job := scoring.Job{LogID: scoring.LogID{Scenario: scenario}, Detector: detector, Truth: drift.NewTruth(5000, drift.TimeOrder, changes)}
	for _, position := range positions {
		job.Detections = append(job.Detections, drift.Detection{Position: position})
	}
	return job
}

func TestATrackNeitherRewardsNorPunishesOtherChanges(t *testing.T) {
	rule := scoring.Rule{Tolerance: 200, Track: drift.ControlFlow}
	changes := []drift.Change{changeIn(drift.ControlFlow, 1000), changeIn(drift.Time, 1150), changeIn(drift.Data, 3000)}
	for _, c := range []struct {
		name       string
		found      []int
		tp, fp, fn int
	}{
		{"sees control flow", []int{1000}, 1, 0, 0},
		{"sees all", []int{1000, 1150, 3000}, 1, 0, 0},
		{"sees data twice", []int{1000, 2990, 3010}, 1, 0, 0},
		{"sees only the change in time, which is near", []int{1150}, 0, 0, 1},
		{"cries wolf", []int{1000, 2000, 3201}, 1, 2, 0},
	} {
		if s := rule.ScoreJob(jobOn("s", "d", changes, c.found...)); s.TP != c.tp || s.FP != c.fp || s.FN != c.fn {
			t.Errorf("%s: TP %d, FP %d, FN %d", c.name, s.TP, s.FP, s.FN)
		}
	}
}

func TestATrackTunesOnItsOwnLogs(t *testing.T) {
	flow, time := []drift.Change{changeIn(drift.ControlFlow, 1000)}, []drift.Change{changeIn(drift.Time, 1000), changeIn(drift.Time, 2000)}
	var jobs []scoring.Job
	for seed, tuning := range []bool{false, true} {
		for _, job := range []scoring.Job{
			jobOn("flow", "d:on=flow", flow, 1000), jobOn("time", "d:on=flow", time, 4000), jobOn("none", "d:on=flow", nil, 500),
			jobOn("flow", "d:on=time", flow), jobOn("time", "d:on=time", time, 1000, 2000), jobOn("none", "d:on=time", nil),
		} {
			job.Grid, job.Seed, job.Tuning = "d:on=*", uint64(seed), tuning
			jobs = append(jobs, job)
		}
	}
	for track, want := range map[drift.Perspective]string{
		"":                "d:on=time 3 logs, TP 2 FP 0 FN 1, alarms 0, 2 perspectives",
		drift.Time:        "d:on=time 2 logs, TP 2 FP 0 FN 0, alarms 0, 1 perspectives",
		drift.ControlFlow: "d:on=flow 2 logs, TP 1 FP 1 FN 0, alarms 1, 1 perspectives",
	} {
		e := scoring.Rule{Tolerance: 200, Track: track}.Rank(jobs)[0]
		got := fmt.Sprintf("%s %d logs, TP %d FP %d FN %d, alarms %g, %d perspectives",
			e.Detector, e.Total.Logs, e.Total.TP, e.Total.FP, e.Total.FN, e.Total.FalseAlarms.Value(), len(e.Breakdown(scoring.ByPerspective)))
		if got != want {
			t.Errorf("track %q: got %s, want %s", track, got, want)
		}
	}
	if err := (scoring.Rule{Track: drift.Data}).CheckTrack(jobs); err == nil || !strings.Contains(err.Error(), "control-flow") {
		t.Errorf("a track with no changes: %v", err)
	}
}

func TestAScenarioKeepsItsOwnTolerance(t *testing.T) {
	rule := scoring.Rule{Tolerance: 200, Tolerances: map[string]int{"tight": 20}}
	changes := []drift.Change{{Position: 1000}}
	e := rule.Rank([]scoring.Job{jobOn("tight", "d", changes, 1030), jobOn("loose", "d", changes, 1030)})[0]
	if e.Total.TP != 1 || e.Total.FP != 1 {
		t.Errorf("got %+v", e.Total)
	}
	for _, p := range e.F1ByTolerance(rule) { // 30 cases are within 50 for the one, and within 300/10 for the other
		if want := map[bool]float64{true: 0.5}[p.X >= 50] + map[bool]float64{true: 0.5}[p.X >= 300]; p.Y != want {
			t.Errorf("F1 is %g at a tolerance of %g", p.Y, p.X)
		}
	}
}

func TestShapeAndOverlap(t *testing.T) {
	changes := []drift.Change{
		{Position: 1000, End: 1400, Shape: drift.Gradual}, {Position: 2000, End: 2400, Shape: drift.Incremental},
		{Position: 3000, Shape: drift.Recurring}, {Position: 4000, Shape: drift.Recurring}, {Position: 5000}, {Position: 6000, End: 6100, Shape: drift.Gradual},
	}
	found := []drift.Detection{
		{Position: 1100, End: 1500, Shape: drift.Gradual}, // right, and 300 of 500 cases
		{Position: 2200},                      // no shape, and no overlap
		{Position: 3000, Shape: drift.Sudden}, // right, as nothing has come back yet
		{Position: 4000, Shape: drift.Sudden}, // wrong
		{Position: 5000, Shape: drift.Sudden}, // the truth has no shape
	}
	rule := scoring.Rule{Tolerance: 200}
	s := rule.Score(changes, found)
	if s.Shape != (scoring.Mean{Sum: 2, N: 4}) || s.Overlap.N != 2 || math.Abs(s.Overlap.Sum-0.6) > 1e-12 {
		t.Errorf("shape %v, overlap %v", s.Shape, s.Overlap)
	}
	silent := rule.Rank([]scoring.Job{jobOn("s", "d", changes, 1200)})[0]
	if silent.Estimate(scoring.Shape).Value.Defined() || scoring.Overlap.Of(silent.Total).Defined() {
		t.Errorf("a detector that gives only positions has %+v", silent.Total)
	}
}

func TestLimitsAndStrengths(t *testing.T) {
	var jobs []scoring.Job
	add := func(scenario, strength string, magnitude float64, hits int) {
		for seed := range 5 {
			job := jobOn(scenario, "d", []drift.Change{{Position: 1000}}, []int{1000}[:min(max(hits-seed, 0), 1)]...)
			job.Seed, job.Strength, job.Magnitude = uint64(seed), strength, magnitude
			jobs = append(jobs, job)
		}
	}
	for i, name := range []string{"strong", "medium", "weak"} {
		magnitude := float64(3 - i)
		add("falls", name, magnitude, 5-i)
		add("lucky", name, 10*magnitude, []int{5, 0, 5}[i])
		add("blind", "", magnitude, 3)
	}
	add("single", "weak", 1, 5)
	ranking := scoring.Rule{Tolerance: 200}.Rank(jobs)
	got := fmt.Sprint(ranking.Strengths())
	for _, limit := range ranking[0].Limits() {
		got += fmt.Sprintf(" %s=%s", limit.Scenario, limit.Strength)
	}
	if want := "[{strong 0} {medium 0} {weak 0}] blind= falls=medium lucky=strong"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
