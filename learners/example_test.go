package learners_test

import (
	"context"
	"fmt"
	"log"

	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/learners"
	"github.com/driftbench/driftbench/simulator/streams"
)

// Every learner meets STAGGER's first concept and then its third.
func Example() {
	plan := streams.Plan{Name: "two", Source: streams.STAGGER, Phases: []streams.Phase{{Length: 2000, Level: 1}, {Length: 2000, Level: 3}}}
	s, err := plan.Generate(1)
	if err != nil {
		log.Fatal(err)
	}
	schema := learners.Schema{Values: []int{3, 3, 3}, Classes: 2}
	bayes := func() learners.Learner { return learners.NewNaiveBayes(schema) }
	try := func(l learners.Learner, err error) {
		if err != nil {
			log.Fatal(err)
		}
		result, err := learners.TestThenTrain(context.Background(), l, s.Examples)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%T: %.2f\n", l, result.ErrorRate(2000, 4000))
	}
	try(bayes(), nil)
	try(learners.NewFadingBayes(schema, 0.998))
	try(learners.NewWindowBayes(schema, 500))
	try(learners.NewADWIN(bayes, stream.DefaultADWIN()))
	try(learners.NewSPC(bayes, stream.DefaultSPC()))
	try(learners.NewDWM(bayes, learners.DefaultDWM()))
	try(learners.NewTree(schema, learners.DefaultTree()))
	try(learners.NewFLORA(schema, learners.DefaultFLORA()))
	// Output:
	// *learners.NaiveBayes: 0.58
	// *learners.NaiveBayes: 0.11
	// *learners.WindowBayes: 0.09
	// *learners.ADWIN: 0.01
	// *learners.SPC: 0.00
	// *learners.DWM: 0.03
	// *learners.Tree: 0.05
	// *learners.FLORA: 0.02
}
