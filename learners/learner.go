// Package learners holds classifiers that learn from a stream, one example at a
// time, and the ways in which they adapt when the concept drifts. Package
// simulator/streams makes the streams, and [TestThenTrain] runs a learner on one.
//
// A learner that notices a change says so, and its adaptations can be scored
// like any detector's detections. A blind one, which forgets at a steady pace
// whatever happens, reports none.
package learners

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// A Learner is an incremental classifier. Examples must fit the [Schema] that
// it was made with, and it may keep them. It is not safe for concurrent use.
type Learner interface {
	// Predict returns a label, which is 0 before anything has been learnt.
	Predict(features []float64) int
	// Learn takes the next example. If that makes the learner adapt to a change,
	// it returns how many of the latest examples it takes to come after the
	// change; otherwise it returns 0.
	Learn(example drift.Example) (sinceChange int)
	Schema() Schema
}

// A Schema describes the examples of a stream.
type Schema struct {
	// Values holds, for each feature, its number of values, or [Numeric].
	Values []int
	// Classes is the number of labels.
	Classes int
}

// Numeric marks a feature that is a number.
const Numeric = 0

// Check reports how an example does not fit the schema.
func (s Schema) Check(e drift.Example) error {
	if len(e.Features) != len(s.Values) {
		return fmt.Errorf("it has %d features; the schema has %d", len(e.Features), len(s.Values))
	}
	if e.Label < 0 || e.Label >= s.Classes {
		return fmt.Errorf("its label is %d; use 0 to %d", e.Label, s.Classes-1)
	}
	for i, x := range e.Features {
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("feature %d is %g; use a finite number", i+1, x)
		}
		if n := s.Values[i]; n != Numeric && (x < 0 || x >= float64(n) || x != math.Floor(x)) {
			return fmt.Errorf("feature %d is %g; use a whole number from 0 to %d", i+1, x, n-1)
		}
	}
	return nil
}

// An Evaluation is the record of a learner on a stream.
type Evaluation struct {
	// Mistakes says, for each example, whether the prediction was wrong.
	Mistakes    []bool
	Adaptations []drift.Detection
}

// TestThenTrain has the learner predict each example's label and then learn it.
func TestThenTrain(ctx context.Context, l Learner, examples []drift.Example) (Evaluation, error) {
	result := Evaluation{Mistakes: make([]bool, len(examples))}
	schema := l.Schema()
	for i, e := range examples {
		if i%1024 == 0 && ctx.Err() != nil {
			return Evaluation{}, ctx.Err()
		}
		if err := schema.Check(e); err != nil {
			return Evaluation{}, fmt.Errorf("example %d: %w", i+1, err)
		}
		result.Mistakes[i] = l.Predict(e.Features) != e.Label
		if since := l.Learn(e); since > 0 {
			result.Adaptations = append(result.Adaptations, drift.Detection{Position: i + 1 - since, Alarm: i + 1})
		}
	}
	return result, nil
}

// ErrorRate returns the share of mistakes on examples [from, to), or NaN if there are none.
func (e Evaluation) ErrorRate(from, to int) float64 {
	wrong := 0.0
	for _, mistake := range e.Mistakes[from:to] {
		wrong += oneIf(mistake)
	}
	return wrong / float64(to-from)
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}

// largest returns the index of the first of the largest values.
func largest(values []float64) int { return slices.Index(values, slices.Max(values)) }
