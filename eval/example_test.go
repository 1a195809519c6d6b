package eval_test

import (
	"fmt"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
)

type jobs []eval.Job

func (j jobs) Jobs() []eval.Job  { return j }
func (jobs) Missing() []eval.Job { return nil }

func ExampleGate() {
	finding := func(position int) jobs {
		return jobs{{
			LogID: eval.LogID{Scenario: "step", Seed: 1}, Detector: "mine",
			Truth:      drift.NewTruth(2000, drift.TimeOrder, []drift.Change{{Position: 1000}}),
			Detections: []drift.Detection{{Position: position}},
		}}
	}
	verdict, err := eval.Gate{Rule: eval.Rule{Tolerance: 200}}.Check(finding(1010), finding(1500))
	if err != nil {
		panic(err)
	}
	fmt.Println(verdict.Regressions()[0])
	// Output: mine on step: F1 1.000 → 0.000, worse by half or more on every seed
}
