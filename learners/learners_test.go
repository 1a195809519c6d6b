package learners_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/learners"
	"github.com/driftbench/driftbench/simulator/streams"
)

var (
	sea     = learners.Schema{Values: []int{learners.Numeric, learners.Numeric, learners.Numeric}, Classes: 2}
	stagger = learners.Schema{Values: []int{3, 3, 3}, Classes: 2}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// concepts draws length examples, without noise, at each level.
func concepts(seed uint64, source streams.Source, length int, levels ...float64) []drift.Example {
	plan := streams.Plan{Name: "test", Source: source}
	for _, level := range levels {
		plan.Phases = append(plan.Phases, streams.Phase{Length: length, Level: level})
	}
	return must(plan.Generate(seed)).Examples
}

func evaluate(l learners.Learner, examples []drift.Example) learners.Evaluation {
	return must(learners.TestThenTrain(context.Background(), l, examples))
}

// bayesByTheBook classifies by the weighted moments of the examples.
func bayesByTheBook(examples []drift.Example, weight func(age int) float64, features []float64) int {
	var scores [2]float64
	for class := range scores {
		var columns [3][]float64
		var weights []float64
		for i, e := range examples {
			if e.Label == class {
				weights = append(weights, weight(len(examples)-1-i))
				scores[class] += weights[len(weights)-1]
				for f, x := range e.Features {
					columns[f] = append(columns[f], x)
				}
			}
		}
		for f, column := range columns {
			mean, deviation := stat.PopMeanStdDev(column, weights)
			scores[class] *= distuv.Normal{Mu: mean, Sigma: deviation}.Prob(features[f])
		}
	}
	return slices.Index(scores[:], max(scores[0], scores[1]))
}

func TestBayesAgreesWithTheBook(t *testing.T) {
	past := concepts(1, streams.SEA, 150, 6, 12)
	for name, test := range map[string]struct {
		learner learners.Learner
		weight  func(age int) float64
	}{
		"full":   {learners.NewNaiveBayes(sea), func(int) float64 { return 1 }},
		"fading": {must(learners.NewFadingBayes(sea, 0.98)), func(age int) float64 { return math.Pow(0.98, float64(age)) }},
		"window": {must(learners.NewWindowBayes(sea, 40)), func(age int) float64 { return float64(1 - min(1, age/40)) }},
	} {
		evaluate(test.learner, past)
		for _, e := range concepts(2, streams.SEA, 300, 8) {
			if got, want := test.learner.Predict(e.Features), bayesByTheBook(past, test.weight, e.Features); got != want {
				t.Errorf("%s: %v gets label %d, want %d", name, e.Features, got, want)
			}
		}
	}
}

func TestEveryLearnerMastersEachSTAGGERConcept(t *testing.T) {
	for concept := 1.0; concept <= 3; concept++ {
		all := informed(stagger)
		all["flora"] = must(learners.NewFLORA(stagger, learners.FLORAOptions{}))
		for name, l := range all {
			if rate := evaluate(l, concepts(1, streams.STAGGER, 2000, concept)).ErrorRate(1500, 2000); rate > 0 {
				t.Errorf("%s on concept %g: error %g", name, concept, rate)
			}
		}
	}
}

func informed(s learners.Schema) map[string]learners.Learner {
	bayes := func() learners.Learner { return learners.NewNaiveBayes(s) }
	return map[string]learners.Learner{
		"spc":   must(learners.NewSPC(bayes, stream.DefaultSPC())),
		"adwin": must(learners.NewADWIN(bayes, stream.DefaultADWIN())),
		"dwm":   must(learners.NewDWM(bayes, learners.DefaultDWM())),
		"tree":  must(learners.NewTree(s, learners.DefaultTree())),
	}
}

func TestAdaptationsLieAtTheChange(t *testing.T) {
	all := informed(stagger)
	all["flora"] = must(learners.NewFLORA(stagger, learners.DefaultFLORA()))
	for name, l := range all {
		found := evaluate(l, concepts(1, streams.STAGGER, 1000, 3, 1)).Adaptations
		if len(found) != 1 || found[0].Position < 950 || found[0].Position > 1150 || found[0].Alarm <= 1000 {
			t.Errorf("%s: %+v", name, found)
		}
	}
}

// recorder notes the first feature of what it learns, and always predicts 0.
type recorder struct {
	learners.Learner
	learnt []float64
}

func (r *recorder) Predict([]float64) int { return 0 }

func (r *recorder) Learn(e drift.Example) int {
	r.learnt = append(r.learnt, e.Features[0])
	return 0
}

func TestSPCRelearnsFromTheStartOfTheWarningZone(t *testing.T) {
	var models []*recorder
	l := must(learners.NewSPC(func() learners.Learner {
		models = append(models, &recorder{Learner: learners.NewNaiveBayes(sea)})
		return models[len(models)-1]
	}, stream.DefaultSPC()))
	var examples []drift.Example
	var numbers []float64
	for i := range 600 {
		e := drift.Example{Features: []float64{float64(i), 0, 0}}
		if i%5 == 0 || i >= 500 {
			e.Label = 1
		}
		examples, numbers = append(examples, e), append(numbers, float64(i))
	}
	found := evaluate(l, examples).Adaptations
	if len(found) != 1 || found[0].Alarm-found[0].Position < 2 {
		t.Fatalf("adaptations %+v", found)
	}
	if at := found[0].Position; !slices.Equal(models[0].learnt, numbers[:at]) || !slices.Equal(models[1].learnt, numbers[at:]) {
		t.Errorf("the warning zone began at %d; the models learnt %v and %v", at, models[0].learnt, models[1].learnt)
	}
}

func TestTreeLearnsWhatBayesCannot(t *testing.T) {
	examples := concepts(1, streams.SEA, 20_000, 8)
	for i, e := range examples {
		examples[i].Label = 0
		if (e.Features[0] < 3) != (e.Features[1] < 7) {
			examples[i].Label = 1
		}
	}
	tree := evaluate(must(learners.NewTree(sea, learners.DefaultTree())), examples).ErrorRate(15_000, 20_000)
	if bayes := evaluate(learners.NewNaiveBayes(sea), examples).ErrorRate(15_000, 20_000); tree > 0.05 || bayes < 0.15 {
		t.Errorf("on exclusive or, the tree's error is %.3f and that of Bayes %.3f", tree, bayes)
	}
}

func TestFLORA3RecoversSoonerWhenConceptsRecur(t *testing.T) {
	var rates [2]float64
	for i, recall := range []bool{false, true} {
		o := learners.DefaultFLORA()
		o.Recall = recall
		for seed := range uint64(20) {
			examples := concepts(seed, streams.STAGGER, 100, 1, 2, 3, 1, 2, 3, 1, 2, 3)
			rates[i] += evaluate(must(learners.NewFLORA(stagger, o)), examples).ErrorRate(300, 900) / 20
		}
	}
	if rates[1] >= rates[0] {
		t.Errorf("FLORA2's error is %.3f, FLORA3's %.3f", rates[0], rates[1])
	}
}

func TestBadExamplesAreRefused(t *testing.T) {
	for want, e := range map[string]drift.Example{
		"it has 1 features": {Features: []float64{0}},
		"its label is 2":    {Features: []float64{0, 0, 0}, Label: 2},
		"feature 2 is NaN":  {Features: []float64{0, math.NaN(), 0}},
		"feature 3 is 3":    {Features: []float64{0, 0, 3}},
	} {
		_, err := learners.TestThenTrain(t.Context(), learners.NewNaiveBayes(stagger), []drift.Example{e})
		if err == nil || !strings.Contains(err.Error(), "example 1: "+want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := learners.TestThenTrain(ctx, learners.NewNaiveBayes(sea), concepts(1, streams.SEA, 10, 8)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func ExampleTestThenTrain() {
	plan := streams.Plan{Name: "sea", Source: streams.SEA, Noise: 0.1, Phases: []streams.Phase{
		{Length: 5000, Level: 7}, {Length: 5000, Level: 9.5},
	}}
	s, err := plan.Generate(1)
	if err != nil {
		log.Fatal(err)
	}
	schema := learners.Schema{Values: []int{learners.Numeric, learners.Numeric, learners.Numeric}, Classes: 2}
	bayes := func() learners.Learner { return learners.NewNaiveBayes(schema) }
	adaptive, err := learners.NewADWIN(bayes, stream.DefaultADWIN())
	if err != nil {
		log.Fatal(err)
	}
	for _, l := range []learners.Learner{bayes(), adaptive} {
		result, err := learners.TestThenTrain(context.Background(), l, s.Examples)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("error after the change: %.0f%%\n", 100*result.ErrorRate(5000, 10000))
		for _, a := range result.Adaptations {
			fmt.Println("relearnt from example", a.Position)
		}
	}
	// Output:
	// error after the change: 23%
	// error after the change: 11%
	// relearnt from example 4992
}
