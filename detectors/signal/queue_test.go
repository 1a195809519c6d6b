package signal_test

import (
	"fmt"
	"slices"
	"testing"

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

func checkFalseAlarms(t *testing.T, name string, s *simulator.Scenario, logs uint64) {
	alarmed := logsWith(t, s, logs, func(drift.Detection) bool { return true })
	t.Logf("%s: of %d logs, these alarmed: %v", name, logs, alarmed)
	for _, method := range []string{"adwin", "cusum", "page-hinkley", "kifer"} {
		if n := alarmed[method]; uint64(n) > logs/10 {
			t.Errorf("%s: %s alarmed on %d of %d logs", name, method, n, logs)
		}
	}
}

func steady(t *testing.T) *simulator.Scenario {
	s, err := scenarios.Load("steady")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestSteadyLogsAreQuiet(t *testing.T) { checkFalseAlarms(t, "steady", steady(t), 20) }

func TestFalseAlarmsUnderLoad(t *testing.T) {
	testenv.Long(t)
	checkFalseAlarms(t, "steady", steady(t), 200)
	for _, minutes := range []int{30, 25} {
		checkFalseAlarms(t, fmt.Sprint(minutes, " minutes"), insurance(t, minutes, ""), 200)
	}
}

func TestCongestionIsStillFound(t *testing.T) {
	s := insurance(t, 45, "drifts: [{at: 2000, change: {set: {arrivals: 25m}}}]")
	found := logsWith(t, s, 5, func(d drift.Detection) bool { return 1700 < d.Position && d.Position < 3000 })
	for _, method := range []string{"adwin", "cusum", "page-hinkley"} {
		if found[method] < 3 {
			t.Errorf("%s found the change in %d of 5 logs", method, found[method])
		}
	}
}
