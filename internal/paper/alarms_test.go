package paper

import (
	"fmt"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// These tests make the table in docs/detectors/emd.md. Nothing was tuned on their seeds.
const allLogs, firstSeed = 200, 9001

func TestFalseAlarms(t *testing.T) {
	logs := testenv.Seeds(t, allLogs)
	for _, test := range []struct {
		time, arrivals string
		most           int
	}{
		{"none", "45m", logs / 20},
		{"none", "30m", logs / 20},
		{"none", "26m", logs / 20},
		{"sojourn", "45m", logs / 20},
		{"sojourn", "30m", logs / 20},
		{"sojourn", "26m", logs / 3}, // a known limit: a long queue is a step in sojourn times
	} {
		t.Run(test.time+"-"+test.arrivals, func(t *testing.T) {
			source := fmt.Sprintf("model: {builtin: insurance, parameters: {arrivals: %s}}\ncases: 5000\n", test.arrivals)
			scenario, err := simulator.Parse("steady.yaml", []byte(source))
			if err != nil {
				t.Fatal(err)
			}
			checkAlarms(t, "emd:time="+test.time, scenario, test.most, logs)
		})
	}
}

// Random models have concurrent activities whose order a long queue decides.
func TestFalseAlarmsNearFullLoad(t *testing.T) {
	logs := testenv.Seeds(t, allLogs)
	scenario, err := simulator.Parse("heavy.yaml", []byte("salt: none-heavy-random\nmodel: {random: {load: 0.9}}\ncases: 3000\nwarm_up: 2000\n"))
	if err != nil {
		t.Fatal(err)
	}
	checkAlarms(t, "emd", scenario, logs/20, logs)
}

// checkAlarms fails if more than so many of a scenario's logs raise an alarm.
func checkAlarms(t *testing.T, spec string, scenario *simulator.Scenario, most, logs int) {
	t.Helper()
	alarmed := 0
	for seed := range uint64(logs) {
		if alarms(t, spec, scenario, firstSeed+seed) {
			alarmed++
		}
	}
	t.Logf("alarms on %d of %d logs", alarmed, logs)
	if alarmed > most {
		t.Errorf("want at most %d", most)
	}
}

func alarms(t *testing.T, spec string, scenario *simulator.Scenario, seed uint64) bool {
	t.Helper()
	detector, err := detectors.New(spec)
	if err != nil {
		t.Fatal(err)
	}
	simulated, err := scenario.Run(t.Context(), simulator.Options{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	result, err := detector.Detect(t.Context(), simulated.Log)
	if err != nil {
		t.Fatal(err)
	}
	return len(result.Detections) > 0
}
