package simulator_test

import (
	"context"
	"fmt"
	"log"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/models/modelfile"
	"github.com/driftbench/driftbench/simulator"
)

func ExampleParse() {
	scenario, err := simulator.Parse("busy.yaml", []byte(`
model: insurance
cases: 1000
drifts:
  - {at: 400, change: {set: {arrivals: 30m}}}`))
	if err != nil {
		log.Fatal(err)
	}
	result, err := scenario.Run(context.Background(), simulator.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	change := result.Truth.Changes[0]
	fmt.Println(result.Log.Len(), change.Position, change.Perspectives, change.Arrivals)
	// Output: 1000 400 [time] true
}

func ExampleScenario_Run() {
	model, err := modelfile.Load("insurance")
	if err != nil {
		log.Fatal(err)
	}
	swap, err := edits.Parse("swap: [Calculate Refund, Pay Refund]")
	if err != nil {
		log.Fatal(err)
	}
	scenario := simulator.Scenario{Model: model, Cases: 1000, Drifts: []simulator.Drift{{
		Edits: []edits.Edit{swap},
		Shape: drift.Gradual, At: simulator.Place{Case: 400}, Over: simulator.Length{Cases: 200},
	}}}
	result, err := scenario.Run(context.Background(), simulator.Options{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	change := result.Truth.Changes[0]
	fmt.Println(change.Position, change.End, change.Activities)
	// Output: 400 600 [Calculate Refund Pay Refund]
}
