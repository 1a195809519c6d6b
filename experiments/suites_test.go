package experiments

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
)

func TestEverySuitePlans(t *testing.T) {
	logs := fourLogs(t)
	for _, name := range SuiteNames() {
		suite, err := LookupSuite(name)
		if err != nil || suite.Description == "" {
			t.Fatalf("%s: %q, %v", name, suite.Description, err)
		}
		var options Options
		if strings.Contains(string(suite.Source), "--data") {
			options.Data = logs
		}
		// A copy must work as the suite does.
		if _, err := NewPlan(t.Context(), write(t, filepath.Join(t.TempDir(), "copy.yaml"), string(suite.Source)), options); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestBenchmarkHasEveryDetectorAndKeepsItsSeedsApart(t *testing.T) {
	plan, err := NewPlan(t.Context(), "benchmark", Options{Seeds: 50, Only: []string{"bench-swap"}})
	if err != nil {
		t.Fatal(err)
	}
	run := plan.Run
	if len(run.TuningSeeds) == 0 || len(union(run.Seeds, run.TuningSeeds)) != 50+len(run.TuningSeeds) {
		t.Errorf("it reports on %v and tunes on %v", run.Seeds, run.TuningSeeds)
	}
	for _, name := range detectors.Names() {
		uses := func(e Entry) bool { return strings.HasPrefix(e.Detector+":", name+":") }
		if name != "probe" && !slices.ContainsFunc(run.Entries, uses) {
			t.Errorf("it lacks %s", name)
		}
	}
}
