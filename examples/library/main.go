// This program simulates a scenario, looks for its drifts, and scores the result.
package main

import (
	"context"
	"fmt"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments/scenarios"
	"github.com/driftbench/driftbench/simulator"
)

func main() {
	ctx := context.Background()
	simulated := must(must(scenarios.Load("bose")).Run(ctx, simulator.Options{Seed: 1}))
	found := must(must(detectors.New("scan")).Detect(ctx, simulated.Log))
	score := eval.Rule{Tolerance: 200}.Score(simulated.Truth.Changes, found.Detections)
	fmt.Printf("found %d of %d changes, F1 %.2f\n", score.TP, len(simulated.Truth.Changes), score.F1())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
