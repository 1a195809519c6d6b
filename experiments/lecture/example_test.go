package lecture_test

import (
	"context"
	"fmt"
	"log"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments/lecture"
	"github.com/driftbench/driftbench/simulator/streams"
)

// A learner's adaptations are scored like any detections.
func Example() {
	phases := []streams.Phase{{Length: 500, Level: 1}, {Length: 500, Level: 2}, {Length: 500, Level: 3}}
	examples, truth, err := lecture.Generate(streams.Plan{Name: "stagger", Source: streams.STAGGER, Phases: phases}, 1)
	if err != nil {
		log.Fatal(err)
	}
	learner, err := lecture.NewLearner("bayes-adwin")
	if err != nil {
		log.Fatal(err)
	}
	found, _, err := detectors.Run(context.Background(), learner, examples)
	if err != nil {
		log.Fatal(err)
	}
	score := eval.Rule{Tolerance: 50}.Score(truth.Changes, found.Detections)
	fmt.Println(score.TP, "found,", score.FN, "missed,", score.FP, "false")
	// Output: 2 found, 0 missed, 0 false
}
