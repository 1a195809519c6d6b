package scenarios_test

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// firstCheckSeed is far from the seeds that the suite runs, and from those on
// which its magnitudes were calibrated, which begin at 500,001.
const firstCheckSeed = 700_001

// A level is a scenario of the suite hard at one strength, which is 0 if it has no drift.
type level struct {
	name      string
	scenario  *simulator.Scenario
	strength  float64
	tolerance int
}

func hardLevels(t *testing.T) (levels []level) {
	t.Helper()
	plan, err := experiments.NewPlan(t.Context(), "hard", experiments.Options{Seeds: 1, Detectors: []string{"never"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, e := range plan.Run.Entries {
		file := e.Scenario
		if !slices.Contains(scenarios.Names(), file) {
			file += "-" + e.Strength
		}
		s := load(t, file)
		for i := range s.Drifts {
			s.Drifts[i].Magnitude = e.Magnitude
		}
		strength, _ := strconv.ParseFloat(e.Strength, 64)
		levels = append(levels, level{e.Scenario, s, strength, cmp.Or(plan.Run.Rule.Tolerances[e.Scenario], plan.Run.Rule.Tolerance)})
	}
	return levels
}

// scores applies the level's statistic. Where wear is the habit, it takes off the
// slope that the stretches between the resets have in common.
func (l level) scores(result simulator.Result) []float64 {
	scores := statistics[l.name](result.Log)
	if !l.scenario.Drifts[0].Habit {
		return scores
	}
	bounds := []int{0}
	for _, change := range result.Truth.Changes {
		bounds = append(bounds, change.Position)
	}
	var fromMiddle []float64
	for i, to := range append(bounds[1:], len(scores)) {
		for c := bounds[i]; c < to; c++ {
			fromMiddle = append(fromMiddle, float64(c)-float64(bounds[i]+to-1)/2)
		}
	}
	_, slope := stat.LinearRegression(fromMiddle, scores, nil, false)
	for c := range scores {
		scores[c] -= slope * float64(c)
	}
	return scores
}

// A stretch holds the cases that show one change: those up to the next change on each side.
type stretch struct {
	from, to int
	change   drift.Change
}

func stretches(truth drift.Truth) []stretch {
	var all []stretch
	for i, change := range truth.Changes {
		all = append(all, stretch{0, truth.Cases, change})
		if i > 0 {
			all[i].from, all[i-1].to = truth.Changes[i-1].End, change.Position
		}
	}
	return all
}

// fit regresses the scores on how far the change has come, from 0 to 1. The
// shift of a sudden change is thus the difference of the means on its sides.
// naive is the standard error that it would have if the scores were independent.
func (s stretch) fit(scores []float64) (before, shift, naive float64) {
	var xs, ys []float64
	for c := s.from; c < s.to; c++ {
		if !math.IsNaN(scores[c]) {
			come := float64(c+1-s.change.Position) / float64(s.change.End+1-s.change.Position)
			xs, ys = append(xs, min(max(come, 0), 1)), append(ys, scores[c])
		}
	}
	before, shift = stat.LinearRegression(xs, ys, nil, false)
	mean, squares := stat.Mean(xs, nil), 0.0
	for i, x := range xs {
		term := (x - mean) * (ys[i] - before - shift*x)
		squares += term * term
	}
	return before, shift, math.Sqrt(squares) / (stat.PopVariance(xs, nil) * float64(len(xs)))
}

// placed reports whether least squares, given the two levels, puts the change
// within the tolerance.
func (s stretch) placed(scores []float64, tolerance int) bool {
	before, shift, _ := s.fit(scores)
	sum, lowest, best := 0.0, 0.0, s.from
	for c := s.from; c < s.to; c++ {
		if !math.IsNaN(scores[c]) {
			if sum += (scores[c]-before)/shift - 0.5; sum < lowest {
				lowest, best = sum, c+1
			}
		}
	}
	return s.change.Distance(best) <= tolerance
}

// standardErrors returns the mean of one shift over many seeds, in units of its spread.
func standardErrors(shifts []float64) float64 {
	mean, spread := stat.MeanStdDev(shifts, nil)
	return math.Abs(mean) / spread
}

func TestHardChangesShow(t *testing.T) {
	strengths, free, all := map[string][]float64{}, 0, hardLevels(t)
	for _, l := range all {
		if l.strength == 0 {
			free++
			continue
		}
		if strengths[l.name] = append(strengths[l.name], l.strength); l.strength != 12 {
			continue
		}
		result := run(t, l.scenario, firstCheckSeed)
		scores := l.scores(result)
		for _, s := range stretches(result.Truth) {
			if _, shift, naive := s.fit(scores); !(math.Abs(shift) > 7*naive) || !s.placed(scores, l.tolerance) {
				t.Errorf("%s: %q shows by only %.1f standard errors, or elsewhere", l.name, s.change.Description, math.Abs(shift)/naive)
			}
		}
	}
	for name := range statistics {
		if slices.Sort(strengths[name]); !slices.Equal(strengths[name], []float64{5, 8, 12}) {
			t.Errorf("%s has the strengths %v", name, strengths[name])
		}
	}
	if share := float64(free) / float64(len(all)); share < 0.35 || share > 0.45 {
		t.Errorf("%d of %d logs are drift-free", free, len(all))
	}
}

// The spread over 200 seeds is itself uncertain by 5%, and some 140 changes are checked.
func TestHardChangesHaveTheirStrengths(t *testing.T) {
	testenv.Long(t)
	const seeds, slack, leastPlaced = 200, 0.22, 0.85
	for _, l := range hardLevels(t) {
		if l.strength == 0 {
			continue
		}
		t.Run(l.name+"/"+strconv.Itoa(int(l.strength)), func(t *testing.T) {
			t.Parallel()
			shifts, placed := map[int][]float64{}, map[int]float64{}
			for seed := range uint64(seeds) {
				result := run(t, l.scenario, firstCheckSeed+seed)
				scores := l.scores(result)
				for i, s := range stretches(result.Truth) {
					_, shift, _ := s.fit(scores)
					shifts[i] = append(shifts[i], shift)
					placed[i] += indicator(s.placed(scores, l.tolerance)) / seeds
				}
			}
			for i := range max(len(shifts), 1) {
				strength := standardErrors(shifts[i])
				t.Logf("change %d: %.1f standard errors, placed in %.0f%% of the logs", i+1, strength, 100*placed[i])
				if len(shifts[i]) != seeds || !(math.Abs(strength/l.strength-1) <= slack) || placed[i] < leastPlaced {
					t.Errorf("change %d, which %d logs have, is not as the suite says", i+1, len(shifts[i]))
				}
			}
		})
	}
}

// plainStatistics returns the means and frequencies that anyone would try first.
func plainStatistics(l *eventlog.Log) map[string]statistic {
	plain := map[string]statistic{"cycle time": cycleTime, "arrival gap": gaps(allMinutes)}
	for _, activity := range l.Activities.All() {
		plain["count of "+activity] = count(activity)
		plain["service of "+activity] = service(activity)
		plain["sojourn of "+activity] = sojourn(activity)
	}
	return plain
}

func TestNoPlainStatisticShowsAHardChangeBetter(t *testing.T) {
	testenv.Long(t)
	const seeds = 60
	keepMeans := []string{"hard-spread", "hard-tail", "hard-modes", "hard-xor", "hard-order", "hard-loops", "hard-queue", "hard-handovers"}
	for _, l := range hardLevels(t) {
		if l.strength != 12 {
			continue
		}
		t.Run(l.name, func(t *testing.T) {
			t.Parallel()
			var named []float64
			shifts := map[string][]float64{}
			for seed := range uint64(seeds) {
				result := run(t, l.scenario, firstCheckSeed+seed)
				first := stretches(result.Truth)[0]
				_, shift, _ := first.fit(l.scores(result))
				named = append(named, shift)
				for name, plain := range plainStatistics(result.Log) {
					_, shift, _ := first.fit(plain(result.Log))
					shifts[name] = append(shifts[name], shift)
				}
			}
			for name, shift := range shifts {
				most := 1.3 * standardErrors(named)
				if slices.Contains(keepMeans, l.name) && !strings.HasPrefix(name, "sojourn") {
					most = 0.6
				}
				if got := standardErrors(shift); got > most {
					t.Errorf("the %s moves by %.1f standard errors, and may by %.1f", name, got, most)
				}
			}
		})
	}
}

func TestHardWearIsAHabitAndItsResetsAreChanges(t *testing.T) {
	result := run(t, load(t, "hard-wear-12"), firstCheckSeed)
	changes := result.Truth.Changes
	if len(changes) != 3 || slices.ContainsFunc(changes, func(c drift.Change) bool { return c.Shape != drift.Sudden }) {
		t.Fatalf("the truth is %v", changes)
	}
	minutes, reset := service("Admit")(result.Log), changes[0].Position
	if fresh, worn := stat.Mean(minutes[:100], nil), stat.Mean(minutes[reset-100:reset], nil); worn < fresh+2 {
		t.Errorf("Admit goes from %.1f to only %.1f minutes", fresh, worn)
	}
}
