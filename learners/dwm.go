package learners

import (
	"errors"
	"slices"

	"github.com/driftbench/driftbench/drift"
)

// DWMOptions configure a [DWM]. Start from [DefaultDWM].
type DWMOptions struct {
	// Beta multiplies the weight of an expert that is wrong.
	Beta float64
	// Theta is the weight, relative to the heaviest, below which an expert goes.
	Theta float64
	// Period is the number of examples from one review of the experts to the next.
	Period int
}

// DefaultDWM returns the usual options.
func DefaultDWM() DWMOptions { return DWMOptions{Beta: 0.5, Theta: 0.01, Period: 50} }

// mostExperts bounds the work per example, as noise adds experts without end.
const mostExperts = 20

// DWM is Dynamic Weighted Majority: experts of different ages vote by weight.
// At each review, those that are wrong lose weight and the lightest go, and if
// the vote itself is wrong a new expert joins. It counts as an adaptation when
// the oldest expert goes, and the change is put at the birth of the next oldest.
//
// Noise adds experts without end, so the lightest leaves when there are 20. It also
// retires the oldest from time to time: DWM predicts well, and is a poor detector.
//
// Kolter and Maloof, "Dynamic Weighted Majority: A New Ensemble Method for
// Tracking Concept Drift", ICDM 2003.
type DWM struct {
	options DWMOptions
	fresh   func() Learner
	experts []expert // oldest first
	votes   []float64
	seen    int
}

type expert struct {
	Learner
	weight float64
	born   int // the examples that came before its first
}

// NewDWM returns an ensemble whose experts come from fresh.
func NewDWM(fresh func() Learner, o DWMOptions) (*DWM, error) {
	if inRange := 0 < o.Beta && o.Beta < 1 && 0 <= o.Theta && o.Theta < 1; !inRange {
		return nil, errors.New("beta must be above 0 and below 1, and theta from 0 to below 1")
	}
	if o.Period < 1 {
		return nil, errors.New("period must be at least 1")
	}
	first := fresh()
	return &DWM{options: o, fresh: fresh, experts: []expert{{first, 1, 0}}, votes: make([]float64, first.Schema().Classes)}, nil
}

// Schema implements [Learner].
func (d *DWM) Schema() Schema { return d.experts[0].Schema() }

// Predict implements [Learner].
func (d *DWM) Predict(features []float64) int {
	clear(d.votes)
	for _, x := range d.experts {
		d.votes[x.Predict(features)] += x.weight
	}
	return largest(d.votes)
}

// Learn implements [Learner].
func (d *DWM) Learn(e drift.Example) (sinceChange int) {
	oldest := d.experts[0].born
	if (d.seen+1)%d.options.Period == 0 {
		d.review(e)
	}
	for _, x := range d.experts {
		x.Learn(e)
	}
	d.seen++
	if d.experts[0].born == oldest {
		return 0
	}
	return d.seen - d.experts[0].born
}

func (d *DWM) review(e drift.Example) {
	heaviest := 0.0
	for i := range d.experts {
		x := &d.experts[i]
		if x.Predict(e.Features) != e.Label {
			x.weight *= d.options.Beta
		}
		heaviest = max(heaviest, x.weight)
	}
	wrong := d.Predict(e.Features) != e.Label
	for i := range d.experts {
		d.experts[i].weight /= heaviest
	}
	d.experts = slices.DeleteFunc(d.experts, func(x expert) bool { return x.weight < d.options.Theta })
	if !wrong {
		return
	}
	if len(d.experts) == mostExperts {
		d.dropLightest()
	}
	d.experts = append(d.experts, expert{d.fresh(), 1, d.seen})
}

// dropLightest drops the youngest of the lightest experts.
func (d *DWM) dropLightest() {
	lightest := 0
	for i, x := range d.experts {
		if x.weight <= d.experts[lightest].weight {
			lightest = i
		}
	}
	d.experts = slices.Delete(d.experts, lightest, lightest+1)
}
