package experiments

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/internal/lecture"
)

// A namedStudy has the lecture's learners.
type namedStudy string

func (s namedStudy) Name() string               { return string(s) }
func (namedStudy) Learners() []detectors.Method { return lecture.Learners() }

func TestEverySuitePlans(t *testing.T) {
	logs := fourLogs(t)
	for _, name := range SuiteNames() {
		suite, err := LookupSuite(name)
		if err != nil || suite.Description == "" {
			t.Fatalf("%s: %q, %v", name, suite.Description, err)
		}
		options := Options{Studies: []Study{namedStudy(name)}}
		if strings.Contains(string(suite.Source), "--data") {
			options.Data = logs
		}
		if name == "planted" { // which needs logs of several weeks
			weeks := DataSet{Options: Options{Seeds: 1}, Dir: t.TempDir(), Ending: "csv", Cases: 1000}
			if _, _, err := weeks.Write(t.Context(), "steady"); err != nil {
				t.Fatal(err)
			}
			options.Data = filepath.Join(weeks.Dir, "steady")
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

func TestTheSmokeGateCatchesOneFalsePositive(t *testing.T) {
	const dir = "../results/smoke"
	floors, err := LoadFloors(dir)
	if err != nil {
		t.Fatal(err)
	}
	baseline, current := load(t, dir), load(t, dir)
	gate := eval.Gate{Rule: baseline.Rule, Floors: floors}
	for _, passes := range []bool{true, false} {
		if verdict, err := gate.Check(baseline, current); err != nil {
			t.Fatal(err)
		} else if (len(verdict.Regressions()) == 0) != passes {
			t.Errorf("got %v, want a pass: %v", verdict.Regressions(), passes)
		}
		e := &current.Entries[slices.IndexFunc(current.Entries, func(e Entry) bool { return e.Detector == "scan" })]
		e.Detections = append(e.Detections, drift.Detection{Position: e.Truth.Cases})
	}
}
