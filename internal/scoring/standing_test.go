package scoring_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/driftbench/driftbench/internal/scoring"
)

// With one term for each log, the test is Student's paired one. The differences
// are 1 + shift ± 1, twice each: t is √3 times their mean, against 3.182.
func TestStandingsAreAPairedTTest(t *testing.T) {
	delays := func(values ...float64) (logs []scoring.Tally) {
		for _, v := range values {
			logs = append(logs, scoring.Tally{Delay: scoring.Mean{Sum: v, N: 1}})
		}
		return logs
	}
	behindBy := func(mean float64) []scoring.Tally { return delays(10+mean-1, 200+mean+1, 30+mean-1, 400+mean+1) }
	got := scoring.Delay.Standings([][]scoring.Tally{behindBy(1.83), delays(10, 200, 30, 400), behindBy(1.84), make([]scoring.Tally, 4), nil})
	if want := []scoring.Standing{scoring.Tied, scoring.Best, scoring.Behind, scoring.Behind, scoring.Behind}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if got := scoring.Delay.Standings([][]scoring.Tally{delays(1), delays(900)}); got[1] != scoring.Tied {
		t.Errorf("one log tells two detectors apart: %v", got)
	}
}

func TestEqualDetectorsAreToldApartOneTimeInTwenty(t *testing.T) {
	const trials = 2000
	random, apart := rand.New(rand.NewPCG(1, 1)), 0
	for range trials {
		pair := make([][]scoring.Tally, 2)
		for range 20 {
			changes, ease := 1+random.IntN(4), random.Float64()
			for i := range pair {
				tp := min(changes, int(float64(changes+1)*(ease+random.Float64())/2))
				pair[i] = append(pair[i], scoring.Tally{TP: tp, FN: changes - tp, FP: random.IntN(2)})
			}
		}
		if slices.Contains(scoring.F1.Standings(pair), scoring.Behind) {
			apart++
		}
	}
	if share := float64(apart) / trials; share < 0.03 || share > 0.07 {
		t.Errorf("they are told apart in %.3f of the trials", share)
	}
}

func TestASweepLeavesOutScenariosWithOneLevel(t *testing.T) {
	jobs := []scoring.Job{finding("d", 1, 4), finding("d", 1, 1), finding("d", 1, 0)}
	jobs[1].Noise, jobs[2].Scenario = 0.1, "other"
	groups := rule.Rank(jobs)[0].Sweep(scoring.ByNoise)
	if len(groups) != 2 || groups[0].Total.Recall() != 1 || groups[1].Total.Recall() != 0.25 {
		t.Errorf("got %+v", groups)
	}
}

func TestCohortsShareTheirLogs(t *testing.T) {
	cohorts := rule.Rank([]scoring.Job{finding("all", 1, 4), finding("all", 2, 2), finding("all", 3, 0), finding("one", 3, 4)}).Cohorts()
	if len(cohorts) != 2 || len(cohorts[0]) == len(cohorts[1]) {
		t.Fatalf("got %v", cohorts)
	}
	for _, cohort := range cohorts {
		all := cohort[slices.IndexFunc(cohort, func(e *scoring.Entry) bool { return e.Name == "all" })]
		if want := []scoring.Figure{1: 0.75, 2: 0}[len(cohort)]; !cohort.SameLogs() || all.Total.Recall() != want {
			t.Errorf("among %d, the recall is %v, want %v", len(cohort), all.Total.Recall(), want)
		}
	}
}
