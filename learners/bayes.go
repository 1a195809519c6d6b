package learners

import (
	"errors"
	"math"

	"github.com/driftbench/driftbench/drift"
)

// NaiveBayes takes the features as independent within a class: numbers as
// normal, and nominal values by their counts plus one.
type NaiveBayes struct {
	schema  Schema
	fading  float64
	classes []float64 // the weight of each class
	tallies [][]tally // by class and feature
}

// A tally sums up one feature within one class.
type tally struct {
	counts        []float64 // of a nominal feature's values
	mean, squares float64   // of a number
}

// NewNaiveBayes returns a learner with full memory: it never adapts.
func NewNaiveBayes(s Schema) *NaiveBayes {
	b := &NaiveBayes{schema: s, fading: 1, classes: make([]float64, s.Classes), tallies: make([][]tally, s.Classes)}
	for class := range b.tallies {
		b.tallies[class] = make([]tally, len(s.Values))
		for i, n := range s.Values {
			b.tallies[class][i].counts = make([]float64, n)
		}
	}
	return b
}

// NewFadingBayes returns a blind learner that multiplies the weight of all it
// has learnt by factor before each example.
func NewFadingBayes(s Schema, factor float64) (*NaiveBayes, error) {
	if inRange := 0 < factor && factor <= 1; !inRange {
		return nil, errors.New("the fading factor must be above 0 and at most 1")
	}
	b := NewNaiveBayes(s)
	b.fading = factor
	return b, nil
}

// Schema implements [Learner].
func (b *NaiveBayes) Schema() Schema { return b.schema }

// Predict implements [Learner].
func (b *NaiveBayes) Predict(features []float64) int {
	best, highest := 0, math.Inf(-1)
	for class, weight := range b.classes {
		if weight == 0 {
			continue
		}
		if score := b.logLikelihood(class, features); score > highest {
			best, highest = class, score
		}
	}
	return best
}

// logLikelihood leaves out the terms that all classes share.
func (b *NaiveBayes) logLikelihood(class int, features []float64) float64 {
	weight := b.classes[class]
	// Logarithms are slow, so factors pile up in a product while that is safe.
	sum, product := 0.0, weight
	for i, x := range features {
		t := &b.tallies[class][i]
		if len(t.counts) > 0 {
			product *= (t.counts[int(x)] + 1) / (weight + float64(len(t.counts)))
		} else {
			scale := 1 / t.deviation(weight)
			z := (x - t.mean) * scale
			sum -= z * z / 2
			product *= scale
		}
		if product < 1e-100 || product > 1e100 {
			sum, product = sum+math.Log(product), 1
		}
	}
	return sum + math.Log(product)
}

// deviation is never 0, so that a feature that has been constant has a density.
func (t *tally) deviation(weight float64) float64 {
	return max(math.Sqrt(max(t.squares, 0)/weight), 1e-6*math.Abs(t.mean), 1e-50)
}

// Learn implements [Learner].
func (b *NaiveBayes) Learn(e drift.Example) int {
	if b.fading < 1 {
		b.fade()
	}
	b.add(e, 1)
	return 0
}

// add learns an example with weight 1, or forgets it with weight -1.
func (b *NaiveBayes) add(e drift.Example, weight float64) {
	b.classes[e.Label] += weight
	total := b.classes[e.Label]
	for i, x := range e.Features {
		switch t := &b.tallies[e.Label][i]; {
		case len(t.counts) > 0:
			t.counts[int(x)] += weight
		case total == 0:
			t.mean, t.squares = 0, 0
		default:
			step := weight * (x - t.mean)
			t.mean += step / total
			t.squares += step * (x - t.mean)
		}
	}
}

func (b *NaiveBayes) fade() {
	for class, tallies := range b.tallies {
		b.classes[class] *= b.fading
		for i := range tallies {
			tallies[i].squares *= b.fading
			for value := range tallies[i].counts {
				tallies[i].counts[value] *= b.fading
			}
		}
	}
}

// WindowBayes is a blind naive Bayes that knows only the latest examples.
type WindowBayes struct {
	bayes  *NaiveBayes
	size   int
	window []drift.Example
}

// NewWindowBayes returns a learner whose window holds size examples.
func NewWindowBayes(s Schema, size int) (*WindowBayes, error) {
	if size < 1 {
		return nil, errors.New("the window must hold at least 1 example")
	}
	return &WindowBayes{bayes: NewNaiveBayes(s), size: size}, nil
}

// Schema implements [Learner].
func (w *WindowBayes) Schema() Schema { return w.bayes.schema }

// Predict implements [Learner].
func (w *WindowBayes) Predict(features []float64) int { return w.bayes.Predict(features) }

// Learn implements [Learner].
func (w *WindowBayes) Learn(e drift.Example) int {
	w.bayes.add(e, 1)
	if w.window = append(w.window, e); len(w.window) > w.size {
		w.bayes.add(w.window[0], -1)
		w.window = w.window[1:]
	}
	return 0
}
