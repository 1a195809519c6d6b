package scan_test

import (
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors/scan"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

func simulate(t *testing.T, name string, seed int) simulator.Result {
	t.Helper()
	return simulateWith(t, name, simulator.Options{Seed: uint64(seed), Unfiltered: true})
}

func simulateWith(t *testing.T, name string, options simulator.Options) simulator.Result {
	t.Helper()
	scenario, err := scenarios.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	result, err := scenario.Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

var rule = eval.Rule{Tolerance: eval.DefaultTolerance}

// firstLongSeed is far from the seeds that the detector was developed on.
const firstLongSeed = 40001

// paperDrifts gives, for each scenario, the words of a right first cause.
var paperDrifts = map[string][]string{
	"long-term":    {"Control Claim, when", "Check"},
	"time-induced": {"Send Notification by Phone, when Low Medical History Check is slow"},
	"arrival-rate": nil,
}

func findsPaperDrift(t *testing.T, name string, seed int) bool {
	run := simulate(t, name, seed)
	found := detect(t, scan.Detector{}, run.Log)
	score := rule.Score(run.Truth.Changes, found)
	return score.FN == 0 && !slices.ContainsFunc(paperDrifts[name], func(words string) bool {
		return !strings.Contains(found[score.Matches[0]].Causes[0].Text, words)
	})
}

func TestThePapersDriftsNeedNoFilter(t *testing.T) {
	for name := range paperDrifts {
		if !findsPaperDrift(t, name, 1) {
			t.Errorf("%s is missed or wrongly explained", name)
		}
	}
}

func TestAChangeToRunningCasesIsPlacedByEventTime(t *testing.T) {
	run := simulate(t, "bench-running", 1)
	expect(t, detect(t, scan.Detector{}, run.Log), 25, run.Truth.Changes[0].Position)
}

func TestQueuesAndCutOffCasesAreNoChange(t *testing.T) {
	for _, name := range []string{"bench-none-heavy-cut", "bench-none-cut", "bench-none-hours"} {
		log := simulate(t, name, 1).Log
		expect(t, detect(t, scan.Detector{}, log), 0)
		expect(t, detect(t, scan.Detector{Online: true}, log), 0)
	}
}

// The conformance suite's log has no queues, and so never makes a guard hold an alarm.
func TestHeldAlarmsAreTheSameOnAPrefix(t *testing.T) {
	log := simulate(t, "bench-frequent", 77).Log
	for i, d := range detect(t, scan.Detector{Online: true}, log) {
		if early := detect(t, scan.Detector{Online: true}, log.Slice(0, d.Alarm)); len(early) != i+1 || early[i].Position != d.Position {
			t.Errorf("the first %d cases give %+v, not the change at %d", d.Alarm, early, d.Position)
		}
	}
}

func TestBoseLog(t *testing.T) {
	path := testenv.Shared(t, "data", "cdrift", "Bose", "bose_log.xes.gz")
	for _, order := range []drift.Order{drift.TimeOrder, drift.FileOrder} {
		log, _, err := logfile.Read(t.Context(), path, logfile.Options{Order: order})
		if err != nil {
			t.Fatal(err)
		}
		expect(t, detect(t, scan.Detector{}, log), 25, 1200, 2400, 3600, 4800)
	}
}

func TestLongPaperDriftsOnManySeeds(t *testing.T) {
	seeds := testenv.Seeds(t, 50)
	for name := range paperDrifts {
		found := 0
		for seed := range seeds {
			if findsPaperDrift(t, name, firstLongSeed+seed) {
				found++
			}
		}
		if t.Logf("%s: %d of %d", name, found, seeds); 10*found < 9*seeds {
			t.Fail()
		}
	}
}

func TestLongFalseAlarms(t *testing.T) {
	seeds := testenv.Seeds(t, 200)
	for _, name := range scenarios.Names() {
		if name != "steady" && !strings.HasPrefix(name, "bench-none") {
			continue
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			alarms := map[bool]int{}
			for seed := range seeds {
				log := simulate(t, name, firstLongSeed+seed).Log
				for _, online := range []bool{false, true} {
					alarms[online] += min(len(detect(t, scan.Detector{Online: online}, log)), 1)
				}
			}
			t.Logf("of %d logs, %d alarm offline and %d online", seeds, alarms[false], alarms[true])
			// One in twenty of all 200. A part of them may have two standard errors more.
			if most := float64(seeds) / 20; float64(max(alarms[false], alarms[true])) > most+2*math.Sqrt(most*(1-float64(seeds)/200)) {
				t.Fail()
			}
		})
	}
}

func TestRealLogs(t *testing.T) {
	for name, test := range map[string]struct {
		// changes holds, for some days, the words of a cause of a change within a week of each.
		changes map[string][]string
		most    int
	}{
		"helpdesk":        {map[string][]string{"2012-08-15": {"Wait: ", "Require upgrade: "}}, 10},
		"bpic2012":        {map[string][]string{"2011-11-10": {"A_DECLINED: "}, "2011-11-23": {"A_DECLINED: "}}, 8},
		"bpic2013_closed": {},
		"sepsis":          {},
	} {
		log, _, err := logfile.Read(t.Context(), testenv.Shared(t, "data", "logs", name+".xes.gz"), logfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		found := detect(t, scan.Detector{}, log)
		if len(found) > test.most {
			t.Errorf("%s has %d changes", name, len(found))
		}
		for date, causes := range test.changes {
			day, _ := time.Parse(time.DateOnly, date)
			for _, words := range causes {
				if !slices.ContainsFunc(found, func(d drift.Detection) bool {
					return d.Time.Sub(day).Abs() < 7*24*time.Hour && slices.ContainsFunc(d.Causes, func(c drift.Cause) bool { return strings.HasPrefix(c.Text, words) })
				}) {
					t.Errorf("%s has no change in %s near %s", name, words, date)
				}
			}
		}
	}
}
