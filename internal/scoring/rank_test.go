package scoring_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

// job returns a job on a log with changes at 1,000, 2,000, 3,000 and 4,000.
func job(detector string, seed int, positions ...int) scoring.Job {
	return scoring.Job{
		LogID: scoring.LogID{Scenario: "s", Seed: uint64(seed)}, Detector: detector,
		Truth: drift.NewTruth(5000, drift.TimeOrder, changesAt(1000, 2000, 3000, 4000)), Detections: foundAt(positions...),
	}
}

// finding returns a job that finds the first few of those changes.
func finding(detector string, seed, hits int) scoring.Job {
	return job(detector, seed, []int{1000, 2000, 3000, 4000}[:hits]...)
}

func near(got scoring.Figure, want float64) bool { return math.Abs(float64(got)-want) < 1e-3 }

func ExampleRule_Rank() {
	var jobs []scoring.Job
	for seed := range 20 {
		jobs = append(jobs, finding("keen", seed, 3+seed%2), finding("dull", seed, seed%4))
	}
	for _, entry := range (scoring.Rule{Tolerance: 200}).Rank(jobs) {
		f1 := entry.Estimate(scoring.F1)
		fmt.Printf("%s %.2f [%.2f, %.2f]\n", entry.Name, f1.Value, f1.Low, f1.High)
	}
	// Output:
	// keen 0.93 [0.90, 0.96]
	// dull 0.55 [0.40, 0.67]
}

func TestAGridIsChosenOnItsTuningLogs(t *testing.T) {
	jobs := []scoring.Job{finding("d:k=1", 1, 2), finding("d:k=2", 1, 4), finding("d:k=1", 100, 4), finding("d:k=2", 100, 3)}
	for i := range jobs {
		jobs[i].Grid, jobs[i].Tuning = "d", jobs[i].Seed == 100
	}
	if e := rule.Rank(jobs)[0]; e.Detector != "d:k=1" || e.Choice != scoring.Tuned || e.Total.TP != 2 {
		t.Errorf("with tuning logs: %s, %s, %+v", e.Detector, e.Choice, e.Total)
	}
	if e := rule.Rank(jobs[:2])[0]; e.Detector != "d:k=2" || e.Choice != scoring.BestOfGrid {
		t.Errorf("without: %s, %s", e.Detector, e.Choice)
	}
	if ranking := rule.Rank(jobs[2:]); len(ranking) != 0 {
		t.Error("tuning logs are reported")
	}
}

func TestTheOrderOfJobsChangesNothing(t *testing.T) {
	var jobs []scoring.Job
	for seed := range 24 {
		for _, j := range []scoring.Job{job("a", seed, 1000+7*seed, 2000), job("twin", seed, 1000+7*seed, 2000), finding("b", seed, seed%5)} {
			j.Scenario = fmt.Sprint(seed % 6)
			jobs = append(jobs, j)
		}
	}
	describe := func() (lines []string) {
		ranking := rule.Rank(jobs)
		for _, e := range ranking {
			lines = append(lines, fmt.Sprint(e.Name, e.Estimate(scoring.LocationError), e.Breakdown(scoring.ByScenario), e.PerChange()))
		}
		return append(lines, fmt.Sprint(ranking.Friedman()), fmt.Sprint(ranking.Differences()[1].F1))
	}
	want := describe()
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(jobs), func(i, j int) { jobs[i], jobs[j] = jobs[j], jobs[i] })
	if diff := cmp.Diff(want, describe()); diff != "" {
		t.Error(diff)
	}
}

// A detector that finds all four changes of a log or none has a binomial recall
// over logs. Resampling changes instead of logs would cover only two times in three.
func TestIntervalsCoverTheTruth(t *testing.T) {
	random, covered := rand.New(rand.NewPCG(1, 1)), 0
	for range 300 {
		logs := make([]scoring.Tally, 60)
		for i := range logs {
			if logs[i].FN = 4; random.Float64() < 0.6 {
				logs[i] = scoring.Tally{TP: 4}
			}
		}
		if e := scoring.Recall.Estimate(logs); e.Low <= 0.6 && 0.6 <= e.High {
			covered++
		}
	}
	if covered < 273 || covered > 296 {
		t.Errorf("%d of 300 intervals hold the true recall", covered)
	}
}

func TestIntervalsSayWhenTheyAreWeak(t *testing.T) {
	perfect := slices.Repeat([]scoring.Tally{{TP: 1}}, 10)
	if e := scoring.F1.Estimate(perfect[:1]); e.Value != 1 || e.Low.Defined() {
		t.Errorf("one log: %+v", e)
	}
	if few, alike := scoring.F1.Estimate(perfect[:3]), scoring.F1.Estimate(perfect); few.Warning == "" || alike.Warning == "" || few.Warning == alike.Warning {
		t.Errorf("%+v and %+v", few, alike)
	}
	// Wilson's upper bound for none in n is z² / (n + z²).
	if e := scoring.FalseAlarmRate.Estimate(slices.Repeat([]scoring.Tally{{FalseAlarms: scoring.Mean{N: 1}}}, 10)); e.Low != 0 || !near(e.High, 3.8415/13.8415) {
		t.Errorf("no alarms in ten logs: %+v", e)
	}
}

func TestBreakdownsAndCurves(t *testing.T) {
	j := job("d", 1, 1010, 2100, 4500)
	j.Detections[0].Alarm = 1050
	j.Truth.Changes[2].Magnitude = 2
	j.Truth.Changes[0].Perspectives = []drift.Perspective{drift.Time, drift.Data}
	j.Truth.Changes[2].Perspectives = []drift.Perspective{drift.Time}
	e := rule.Rank([]scoring.Job{j})[0]

	var got []string
	for _, g := range e.Breakdown(scoring.ByPerspective) {
		got = append(got, fmt.Sprint(g.Label, " ", g.Total.TP, g.Total.FP, g.Total.FN))
	}
	for _, c := range e.PerChange() {
		got = append(got, fmt.Sprint(c.Number, c.Position, c.Recall(), c.LocationError.Value()))
	}
	if diff := cmp.Diff([]string{"data 1 1 0", "time 1 1 1", "1 1000 1 10", "2 2000 1 100", "3 3000 0 NaN", "4 4000 0 NaN"}, got); diff != "" {
		t.Error(diff)
	}
	byTolerance := e.F1ByTolerance(rule)
	for _, p := range []scoring.Point{{5, 0}, {10, 2.0 / 7}, {100, 4.0 / 7}, {500, 6.0 / 7}} {
		if !slices.Contains(byTolerance, p) {
			t.Errorf("no %v in %v", p, byTolerance)
		}
	}
	if diff := cmp.Diff([]scoring.Point{{1, 50}}, e.DelayByFalseAlarms()); diff != "" {
		t.Error(diff)
	}
}

func TestDifferencesArePaired(t *testing.T) {
	var jobs []scoring.Job
	for seed := range 12 { // b is always one change behind a, on logs that vary much more
		jobs = append(jobs, finding("a", seed, 1+seed%4), finding("b", seed, seed%4))
	}
	ranking := rule.Rank(append(jobs, finding("a", 99, 4)))
	a, b, d := ranking[0].Estimate(scoring.F1), ranking[1].Estimate(scoring.F1), ranking.Differences()[0]
	if a.Low > b.High || d.F1.Low <= 0 || !near(d.F1.Value, 20.0/26-12.0/22) || d.Logs != 12 || d.Wins != 12 || ranking.SameLogs() {
		t.Errorf("%+v against %+v gives %+v", a, b, d)
	}
}

func TestPairedDelaysCoverTheChangesThatBothFound(t *testing.T) {
	all, easy := finding("all", 1, 3), job("easy", 1, 1000, 4000)
	for i, delay := range []int{20, 500, 500} {
		all.Detections[i].Alarm = all.Detections[i].Position + delay
	}
	easy.Detections[0].Alarm, easy.Detections[1].Alarm = 1090, 4010
	d := rule.Rank([]scoring.Job{all, easy}).Differences()[0]
	if d.DelayA != (scoring.Mean{Sum: 20, N: 1}) || d.DelayB != (scoring.Mean{Sum: 90, N: 1}) {
		t.Errorf("got %v and %v", d.DelayA, d.DelayB)
	}
}

func TestFriedman(t *testing.T) {
	var jobs []scoring.Job
	for seed, hits := range [][]int{{4, 3, 1}, {4, 2, 2}, {3, 4, 0}, {4, 1, 0}} {
		jobs = append(jobs, finding("a", seed, hits[0]), finding("b", seed, hits[1]), finding("c", seed, hits[2]))
	}
	// Rank sums 5, 7.5 and 11.5 give 5.375, and one tie of two divides that by
	// 1 - 6/96. With two degrees of freedom, p is exp(-statistic/2).
	ranks, ok := rule.Rank(jobs).Friedman()
	if !ok || !slices.Equal(ranks.Mean, []float64{1.25, 1.875, 2.875}) || math.Abs(ranks.P-math.Exp(-5.375/0.9375/2)) > 1e-9 {
		t.Errorf("got %+v", ranks)
	}
}

// The 95% points of the studentised range, over the root of 2, are tabulated for Nemenyi's test.
func TestCriticalDifference(t *testing.T) {
	for k, q := range map[int]float64{2: 1.960, 3: 2.343, 5: 2.728, 10: 3.164, 20: 3.544} {
		var jobs []scoring.Job
		for i := range 6 * k {
			jobs = append(jobs, job(fmt.Sprint(i%k), i/k))
		}
		ranks, _ := rule.Rank(jobs).Friedman()
		if got := ranks.CriticalDifference / math.Sqrt(float64(k*(k+1))/36); !near(scoring.Figure(got), q) || ranks.P != 1 {
			t.Errorf("%d detectors: q is %v, want %v; p is %v", k, got, q, ranks.P)
		}
	}
}
