package signal

import (
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/stream"
)

// A predictor guesses that each activity is followed by what has most often
// followed it so far. The start and the end of a case count as one more activity.
type predictor struct {
	after []successors // by activity plus 1, after that of the edge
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

func newPredictor() *predictor {
	return &predictor{after: make([]successors, 1), others: map[[2]int32]int32{}}
}

// testThenTrain guesses and learns each step of a case. It returns the share of
// wrong guesses, or NaN if none counted.
func (p *predictor) testThenTrain(c *features.Case) float64 {
	p.right, p.wrong, p.outcome = 0, 0, stream.Outcome{}
	const edge = 0
	previous := int32(edge)
	for _, e := range c.Events {
		activity := e.Activity + 1
		if more := int(activity) + 1 - len(p.after); more > 0 {
			p.after = append(p.after, make([]successors, more)...)
		}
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
