// Package gatetest runs the regression gate from `go test`:
//
//	func TestDetectionQuality(t *testing.T) {
//		gatetest.Check(t, "testdata/baseline", "smoke", experiments.Options{Detectors: []string{"mine"}}, "f1=0.8")
//	}
//
// Import the package that registers each detector, such as detectors/all. With
// DRIFTBENCH_UPDATE=1 in the environment, the test writes the baseline instead.
package gatetest

import (
	"os"
	"testing"

	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report"
)

// Check runs a suite or experiment file and compares it with the baseline
// folder. It reports each regression as a test error. Floors are written as
// [eval.ParseFloors] reads them, and add to those of [experiments.LoadFloors].
func Check(t testing.TB, baseline, experiment string, options experiments.Options, floors ...string) {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	options.Studies = append(report.Studies(), options.Studies...)
	plan, err := experiments.NewPlan(t.Context(), experiment, options)
	must(err)
	current, err := plan.Execute(t.Context(), experiments.Execution{Dir: t.TempDir()})
	must(err)
	if os.Getenv("DRIFTBENCH_UPDATE") == "1" {
		must(current.SaveBaseline(baseline))
	}
	earlier, err := experiments.Load(baseline)
	if err != nil {
		t.Fatalf("%v, or make the baseline with DRIFTBENCH_UPDATE=1", err)
	}
	stored, err := experiments.LoadFloors(baseline)
	must(err)
	given, err := eval.ParseFloors(floors...)
	must(err)
	gate := eval.Gate{Rule: earlier.Rule, Floors: append(stored, given...)}
	verdict, err := gate.Check(earlier, current)
	must(err)
	for _, regression := range verdict.Regressions() {
		t.Error(regression)
	}
}
