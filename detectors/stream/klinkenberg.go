package stream

import (
	"errors"
	"math"
)

// KlinkenbergOptions configure a [Klinkenberg]. Start from [DefaultKlinkenberg].
type KlinkenbergOptions struct {
	// Batch is the number of items in a batch.
	Batch int
	// History is the number of earlier batches behind the band.
	History int
	// Band is how far below their mean the band ends, in standard errors.
	Band float64
}

// DefaultKlinkenberg returns the usual options.
func DefaultKlinkenberg() KlinkenbergOptions {
	return KlinkenbergOptions{Batch: 50, History: 10, Band: 5}
}

// Klinkenberg watches the accuracy, precision and recall of a classifier, batch
// by batch. It raises an alarm when one of them falls below a confidence band
// around its mean over the last batches. The position is the start of the batch.
//
// Klinkenberg, "Learning drifting concepts: Example selection vs. example
// weighting", IDA 2004.
type Klinkenberg struct {
	progress
	options KlinkenbergOptions
	batch   Outcome
	history []Outcome // oldest first
	share   float64   // of its band, by which the latest batch fell
}

// An Outcome counts a classifier's decisions about one item, or about several.
type Outcome struct{ TruePositives, FalsePositives, FalseNegatives, TrueNegatives float64 }

// An indicator is a share of an outcome's decisions.
type indicator func(o Outcome) (right, all float64)

func accuracy(o Outcome) (right, all float64) {
	right = o.TruePositives + o.TrueNegatives
	return right, right + o.FalsePositives + o.FalseNegatives
}

func precision(o Outcome) (right, all float64) {
	return o.TruePositives, o.TruePositives + o.FalsePositives
}

func recall(o Outcome) (right, all float64) {
	return o.TruePositives, o.TruePositives + o.FalseNegatives
}

// fewestBatches is the shortest history that gives a band.
const fewestBatches = 3

// NewKlinkenberg returns a detector that has seen nothing.
func NewKlinkenberg(o KlinkenbergOptions) (*Klinkenberg, error) {
	switch {
	case o.Batch < 1:
		return nil, errors.New("batch must be at least 1")
	case o.History < fewestBatches || o.History > 1000:
		return nil, errors.New("history must be from 3 to 1000")
	case !finite(o.Band) || o.Band <= 0:
		return nil, errors.New("band must be above 0")
	}
	return &Klinkenberg{options: o, history: make([]Outcome, 0, o.History)}, nil
}

// Add implements [Detector] for a stream of errors, where 1 is an error and 0 a
// success. That gives accuracy alone; see [Klinkenberg.AddOutcome].
func (k *Klinkenberg) Add(x float64) (alarm bool, err error) {
	if !isShare(x) {
		return false, ErrNotShare
	}
	return k.AddOutcome(Outcome{TruePositives: 1 - x, FalseNegatives: x})
}

// AddOutcome is [Klinkenberg.Add] for the decisions about the next item.
func (k *Klinkenberg) AddOutcome(o Outcome) (alarm bool, err error) {
	if _, all := accuracy(o); !finite(all) || min(o.TruePositives, o.FalsePositives, o.FalseNegatives, o.TrueNegatives) < 0 {
		return false, errors.New("the counts of an outcome must be numbers from 0 up")
	}
	k.batch.TruePositives += o.TruePositives
	k.batch.FalsePositives += o.FalsePositives
	k.batch.FalseNegatives += o.FalseNegatives
	k.batch.TrueNegatives += o.TrueNegatives
	if k.seen++; k.seen%k.options.Batch != 0 {
		return false, nil
	}
	k.share = max(k.fall(accuracy), k.fall(precision), k.fall(recall))
	alarm = k.share > 1
	switch {
	case alarm:
		k.position, k.history = k.seen-k.options.Batch, k.history[:0]
	case len(k.history) == k.options.History:
		copy(k.history, k.history[1:])
		k.history[len(k.history)-1] = k.batch
	default:
		k.history = append(k.history, k.batch)
	}
	k.batch = Outcome{}
	return alarm, nil
}

// fall returns how far the indicator of the finished batch is below its mean, as a share of its band.
func (k *Klinkenberg) fall(measure indicator) float64 {
	var past moments
	for _, batch := range k.history {
		if right, all := measure(batch); all > 0 {
			past.add(right / all)
		}
	}
	right, all := measure(k.batch)
	if past.n < fewestBatches || all == 0 {
		return 0
	}
	// A few batches often agree by chance, so the binomial variance is a floor.
	// One more success and failure keep it above 0 for a faultless classifier.
	p := (past.mean*all + 1) / (all + 2)
	variance := max(past.squares/(past.n-1), p*(1-p)/all)
	return (past.mean - right/all) / (k.options.Band * math.Sqrt(variance*(1+1/past.n)))
}
