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
}

type successors struct{ all, favourite, ofFavourite int32 }

// fewestSeen is how often an activity must have been seen before guesses after
// it count. Otherwise the error would fall at first, which is no drift.
const fewestSeen = 10

func newPredictor(log *eventlog.Log) *predictor {
	return &predictor{log, make([]successors, log.Activities.Len()+1), map[[2]int32]int32{}}
}

// testThenTrain guesses and learns each step of case c. In the outcome a guess
// is positive if it had a majority behind it, and it should be if it was right.
func (p *predictor) testThenTrain(c int) (o stream.Outcome) {
	edge := int32(len(p.after) - 1)
	previous := edge
	for _, activity := range p.log.Trace(c) {
		p.step(previous, activity, &o)
		previous = activity
	}
	p.step(previous, edge, &o)
	return o
}

func (p *predictor) step(from, to int32, o *stream.Outcome) {
	s := &p.after[from]
	right, sure := to == s.favourite, s.ofFavourite > s.all/2
	switch {
	case s.all < fewestSeen:
	case right && sure:
		o.TruePositives++
	case right:
		o.FalseNegatives++
	case sure:
		o.FalsePositives++
	default:
		o.TrueNegatives++
	}
	s.all++
	if right {
		s.ofFavourite++
		return
	}
	pair := [2]int32{from, to}
	count := p.others[pair] + 1
	p.others[pair] = count
	if count > s.ofFavourite {
		p.others[[2]int32{from, s.favourite}] = s.ofFavourite
		s.favourite, s.ofFavourite = to, count
	}
}

// errorShare returns the share of wrong guesses, or NaN if none counted.
func errorShare(o stream.Outcome) float64 {
	wrong := o.FalsePositives + o.TrueNegatives
	return wrong / (wrong + o.TruePositives + o.FalseNegatives)
}
