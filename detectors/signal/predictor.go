package signal

import (
	"github.com/driftbench/driftbench/detectors/stream"
	"github.com/driftbench/driftbench/eventlog"
)

// A predictor guesses that each activity is followed by what has most often
// followed it so far. The start and the end of a case count as one more activity.
type predictor struct {
	log   *eventlog.Log
	after []successors // by activity
	// others counts each (activity, successor) but the favourites, which are the
	// most frequent and so are kept out of the map.
	others map[[2]int32]int32

	// Of the latest case: its guesses that were right and wrong, and the same as
	// decisions on whether to trust a guess. Each decision is positive to the
	// degree that the favourite has followed before, and should be if it does again.
	right, wrong float64
	outcome      stream.Outcome
}

type successors struct{ all, favourite, ofFavourite int32 }

// Both count sightings of an activity.
const (
	// Guesses count from fewestSeen on. Otherwise the error would fall at first,
	// which is no drift.
	fewestSeen = 10
	// After settled, a successor must be half as frequent again as the favourite
	// to replace it. Otherwise two equal ones would keep trading places, and each
	// trade would change the distribution of the errors.
	settled = 100
)

func newPredictor(log *eventlog.Log) *predictor {
	return &predictor{log: log, after: make([]successors, log.Activities.Len()+1), others: map[[2]int32]int32{}}
}

// testThenTrain guesses and learns each step of case c. It returns the share of
// wrong guesses, or NaN if none counted.
func (p *predictor) testThenTrain(c int) float64 {
	p.right, p.wrong, p.outcome = 0, 0, stream.Outcome{}
	edge := int32(len(p.after) - 1)
	previous := edge
	for _, activity := range p.log.Trace(c) {
		p.test(previous, activity)
		p.train(previous, activity)
		previous = activity
	}
	p.test(previous, edge)
	p.train(previous, edge)
	return p.wrong / (p.right + p.wrong)
}

func (p *predictor) test(from, to int32) {
	s := p.after[from]
	if s.all < fewestSeen {
		return
	}
	trust := float64(s.ofFavourite) / float64(s.all)
	if to == s.favourite {
		p.right++
		p.outcome.TruePositives += trust
		p.outcome.FalseNegatives += 1 - trust
	} else {
		p.wrong++
		p.outcome.FalsePositives += trust
		p.outcome.TrueNegatives += 1 - trust
	}
}

func (p *predictor) train(from, to int32) {
	s := &p.after[from]
	s.all++
	if to == s.favourite {
		s.ofFavourite++
		return
	}
	pair := [2]int32{from, to}
	count := p.others[pair] + 1
	p.others[pair] = count
	if lead := count - s.ofFavourite; lead > 0 && (s.all <= settled || lead > s.ofFavourite/2) {
		p.others[[2]int32{from, s.favourite}] = s.ofFavourite
		s.favourite, s.ofFavourite = to, count
	}
}
