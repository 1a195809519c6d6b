package paper

import (
	"fmt"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/simulator"
)

// TestFalseAlarms makes the table in docs/detectors/emd.md. Nothing was tuned on its seeds.
func TestFalseAlarms(t *testing.T) {
	testenv.Long(t)
	const logs, firstSeed = 200, 9001
	for _, test := range []struct {
		time, arrivals string
		most           int
	}{
		{"none", "45m", logs / 20},
		{"none", "30m", logs / 20},
		{"none", "26m", logs / 20},
		{"sojourn", "45m", logs / 20},
		{"sojourn", "30m", logs / 20},
		{"sojourn", "26m", logs * 2 / 3}, // a known limit: a long queue is a step in sojourn times
	} {
		t.Run(test.time+"-"+test.arrivals, func(t *testing.T) {
			source := fmt.Sprintf("model: {builtin: insurance, parameters: {arrivals: %s}}\ncases: 5000\n", test.arrivals)
			scenario, err := simulator.Parse("steady.yaml", []byte(source))
			if err != nil {
				t.Fatal(err)
			}
			alarmed := 0
			for seed := range uint64(logs) {
				if alarms(t, "emd:time="+test.time, scenario, firstSeed+seed) {
					alarmed++
				}
			}
			t.Logf("alarms on %d of %d logs", alarmed, logs)
			if alarmed > test.most {
				t.Errorf("want at most %d", test.most)
			}
		})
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
