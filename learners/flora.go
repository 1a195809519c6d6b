package learners

import (
	"errors"
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// FLORAOptions configure a [FLORA]. Start from [DefaultFLORA].
type FLORAOptions struct {
	// Adjust turns on FLORA2's window adjustment. Without it nothing is forgotten.
	Adjust bool
	// Recall adds FLORA3's reuse of stored concepts.
	Recall bool
	// Low and High are the coverages, in positive examples per condition, below
	// which a drift is suspected and above which the concept is stable.
	Low, High float64
	// Accuracy is the share of the last 20 predictions that should be right.
	Accuracy float64
}

// DefaultFLORA returns the options of FLORA3.
func DefaultFLORA() FLORAOptions {
	return FLORAOptions{Adjust: true, Recall: true, Low: 1.2, High: 4, Accuracy: 0.7}
}

const (
	lastPredictions = 20 // behind the accuracy
	shortestWindow  = 10 // that shrinks any further
	mostConcepts    = 50 // in the store
)

// FLORA learns rules for label 1 from a window of examples with nominal
// features. FLORA2 drops a fifth of the window while the rules cover little or
// predict badly, and stops its growth once they are stable. FLORA3 also stores
// each stable concept, and goes back to one that describes the window better.
// It counts as an adaptation when a stable concept falls under suspicion.
//
// The window shrinks below the coverage [FLORAOptions.Low], or on a mistake while the
// accuracy is too low. Above [FLORAOptions.High] it stops growing, and above twice
// that it shrinks. FLORA3 keeps 50 concepts. Neither allows for noise, and on noisy
// labels both report changes all the time.
//
// Widmer and Kubat, "Learning in the Presence of Concept Drift and Hidden
// Contexts", Machine Learning 23(1), 1996.
type FLORA struct {
	schema  Schema
	options FLORAOptions
	current hypothesis
	// mistakes has a bit for each prediction, the latest lowest.
	mistakes uint32
	stable   bool
	store    [][]description
}

// NewFLORA returns a learner with an empty window.
func NewFLORA(s Schema, o FLORAOptions) (*FLORA, error) {
	if s.Classes != 2 || slices.Contains(s.Values, Numeric) {
		return nil, errors.New("FLORA needs two classes and nominal features; use another learner for this stream")
	}
	if inRange := 0 <= o.Low && o.Low <= o.High && 0 <= o.Accuracy && o.Accuracy <= 1; !inRange {
		return nil, errors.New("low must be from 0 to high, and accuracy from 0 to 1")
	}
	return &FLORA{schema: s, options: o}, nil
}

// Schema implements [Learner].
func (f *FLORA) Schema() Schema { return f.schema }

// Predict implements [Learner].
func (f *FLORA) Predict(features []float64) int { return int(oneIf(f.current.accepts(features))) }

// Learn implements [Learner].
func (f *FLORA) Learn(e drift.Example) (sinceChange int) {
	wrong := f.Predict(e.Features) != e.Label
	f.mistakes = (f.mistakes<<1 | uint32(oneIf(wrong))) % (1 << lastPredictions)
	f.current.add(e)
	if !f.options.Adjust {
		return 0
	}
	accurate := 1-float64(bits.OnesCount32(f.mistakes))/lastPredictions >= f.options.Accuracy
	switch coverage := f.current.coverage(); {
	case coverage < f.options.Low || wrong && !accurate:
		return f.suspectDrift()
	case accurate && coverage > 2*f.options.High:
		f.settle(2)
	case accurate && coverage > f.options.High:
		f.settle(1)
	}
	return 0
}

// suspectDrift puts the change at the first of the recent mistakes.
func (f *FLORA) suspectDrift() (sinceChange int) {
	if n := len(f.current.window); n > shortestWindow {
		f.current.forget(n / 5)
	}
	if f.options.Recall {
		f.recall()
	}
	if !f.stable {
		return 0
	}
	f.stable = false
	return max(1, bits.Len32(f.mistakes))
}

// settle forgets n examples of a stable concept, and stores the concept.
func (f *FLORA) settle(n int) {
	f.current.forget(min(n, len(f.current.window)))
	if f.options.Recall && !f.stable {
		concept := f.current.accepted()
		f.store = slices.DeleteFunc(f.store, func(old []description) bool { return slices.EqualFunc(old, concept, slices.Equal) })
		f.store = append(f.store[max(0, len(f.store)+1-mostConcepts):], concept)
	}
	f.stable = true
}

// recall finds the stored concept that agrees with the most of the latest
// examples, and adopts it if, brought up to date with them, it covers more.
func (f *FLORA) recall() {
	var best []description
	longest := shortestWindow - 1
	for _, concept := range f.store {
		if n := agreement(concept, f.current.window); n > longest {
			best, longest = concept, n
		}
	}
	if best == nil {
		return
	}
	var recalled hypothesis
	for _, d := range best {
		recalled.items = append(recalled.items, item{description: d})
	}
	for _, e := range f.current.window[len(f.current.window)-longest:] {
		recalled.add(e)
	}
	if recalled.coverage() > f.current.coverage() {
		f.current = recalled
	}
}

// agreement returns how many of the latest examples in a row the concept gets right.
func agreement(concept []description, examples []drift.Example) (n int) {
	for _, e := range slices.Backward(examples) {
		if slices.ContainsFunc(concept, func(d description) bool { return d.covers(e.Features) }) != (e.Label == 1) {
			break
		}
		n++
	}
	return n
}
