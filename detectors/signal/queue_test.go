package signal_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/driftbench/driftbench/detectors/signal"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// insurance returns the insurance model at some minutes between arrivals, with more YAML.
func insurance(t *testing.T, minutes int, more string) *simulator.Scenario {
	t.Helper()
	const source = "model: {builtin: insurance, parameters: {arrivals: exponential(%dm)}}\ncases: 5000\n%s"
	s, err := simulator.Parse("test.yaml", fmt.Appendf(nil, source, minutes, more))
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// logsWith counts, for each method, the logs on which it has a detection that counts.
func logsWith(t *testing.T, s *simulator.Scenario, logs uint64, counts func(drift.Detection) bool) map[string]int {
	t.Helper()
	tally := map[string]int{}
	for seed := range logs {
		result, err := s.Run(t.Context(), simulator.Options{Seed: seed + 1})
		if err != nil {
			t.Fatal(err)
		}
		for _, method := range methods {
			found, err := detect(method, result.Log)
			if err != nil {
				t.Fatal(err)
			}
			if slices.ContainsFunc(found, counts) {
				tally[method]++
			}
		}
	}
	return tally
}

func checkFalseAlarms(t *testing.T, name string, s *simulator.Scenario, logs int) {
	alarmed := logsWith(t, s, uint64(logs), func(drift.Detection) bool { return true })
	t.Logf("%s: of %d logs, these alarmed: %v", name, logs, alarmed)
	for _, method := range methods {
		if n := alarmed[method]; n > logs/10 {
			t.Errorf("%s: %s alarmed on %d of %d logs", name, method, n, logs)
		}
	}
}

func builtin(t *testing.T, name string) *simulator.Scenario {
	s, err := scenarios.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSteadyLogsAreQuiet(t *testing.T) { checkFalseAlarms(t, "steady", builtin(t, "steady"), 20) }

func TestASteadyColumnOfCycleTimesIsQuiet(t *testing.T) {
	s := builtin(t, "steady")
	for seed := range uint64(5) {
		result, err := s.Run(t.Context(), simulator.Options{Seed: seed + 1})
		if err != nil {
			t.Fatal(err)
		}
		cycles, err := signal.Signal{Kind: signal.CycleTime}.Values(result.Log)
		if err != nil {
			t.Fatal(err)
		}
		if found, err := detect("cusum", column(cycles)); err != nil || len(found) > 0 {
			t.Errorf("seed %d: %+v, %v", seed+1, found, err)
		}
	}
}

func TestLoadedLogsAreQuiet(t *testing.T) {
	checkFalseAlarms(t, "30 minutes", insurance(t, 30, ""), 10)
}

func TestFalseAlarmsUnderLoad(t *testing.T) {
	seeds := testenv.Seeds(t, 200)
	checkFalseAlarms(t, "steady", builtin(t, "steady"), seeds)
	checkFalseAlarms(t, "cut off", builtin(t, "bench-none-heavy-cut"), seeds)
	for _, minutes := range []int{30, 25} {
		checkFalseAlarms(t, fmt.Sprint(minutes, " minutes"), insurance(t, minutes, ""), seeds)
	}
}

func TestFasterArrivalsAreFound(t *testing.T) {
	s := insurance(t, 45, "drifts: [{at: 2000, change: {set: {arrivals: 30m}}}]")
	found := logsWith(t, s, 5, func(d drift.Detection) bool { return 1800 < d.Position && d.Position < 2500 })
	if found["adwin"] < 4 {
		t.Errorf("of 5 logs, these found the change: %v", found)
	}
}
