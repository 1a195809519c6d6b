package segment

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/detectors/internal/tuning"
)

// A Test says how to judge a series.
type Test struct {
	// Level is the chance of finding any change in a series that has none.
	Level float64
	// Dependent says that dependence is expected, so that less evidence shows it.
	Dependent bool
	// MaySlope says that the series is on the scale of its values, so that a trend in
	// those is a straight line in it.
	MaySlope bool
	// AtLeast is the dependence that is known already, or zero.
	AtLeast Threshold
	// Smear is how many positions a sudden change may be spread over.
	Smear int
	// Brief, unless it is nil, reports whether a state that lasts for a range of
	// positions is too short to count.
	Brief func(Span) bool
}

func (t Test) evidence() float64 {
	if t.Dependent {
		return tuning.QueueEvidence
	}
	return tuning.DependenceEvidence
}

// Threshold returns the test's threshold for a series that may change at some
// spans, in positions and in order, and is steady otherwise.
func (t Test) Threshold(s *Series, changes ...Span) Threshold {
	var spans []Span
	for _, c := range changes {
		if c.End > s.Start && c.Start < s.End {
			spans = append(spans, s.inCells(c))
		}
	}
	return s.allowing(NewThreshold(t.Level), spans, t.evidence())
}

// A Fit is the account of one series.
type Fit struct {
	*Series
	Threshold
	spans []Span // in cells
	// Slope is what the series gains in each cell between its changes. It is 0
	// unless that holds all along, and the changes are steps on top of it.
	Slope float64
}

// Fit finds the changes in a series. Changes and dependence hide each other, so it
// alternates: it fits changes, sees how much the rest wanders, raises the threshold
// to match, and fits again. True changes leave a quiet rest, and stand. The swings
// of a queue leave smaller swings, and fall one by one.
func (t Test) Fit(s *Series) Fit {
	f := Fit{Series: s, Threshold: NewThreshold(t.Level)}
	if f.Freedom = s.freedom(); t.AtLeast.Inflation > 1 {
		f.Threshold = t.AtLeast
	} else if t.Dependent { // this spares fitting every swing first
		f.Inflation = max(s.roughness(), 1)
	}
	for first := true; ; first = false {
		steps := s.steps(f.Threshold)
		if len(steps) == 0 {
			return f
		}
		spans := s.joinRamps(steps, f.Threshold, t.Smear/s.Size)
		if first {
			if sloped, ok := t.fitSlope(s, spans, len(steps), f.Threshold); ok {
				return sloped
			}
		}
		spans = t.withoutSpells(s, spans, f.Threshold)
		h := s.allowing(f.Threshold, spans, t.evidence())
		if h.needed(0) <= 1.05*f.needed(0) {
			f.spans = spans
			return f
		}
		f.Threshold = h
	}
}

// withoutSpells drops the steps into and out of states that are too brief, and
// then those that this leaves too weak.
func (t Test) withoutSpells(s *Series, spans []Span, h Threshold) []Span {
	if t.Brief == nil {
		return spans
	}
	// doubt is the gain of a change that cannot stay as it is, and else infinite.
	doubt := func(i int) float64 {
		c := spans[i]
		lo, hi := between(spans, i, i, s.cells())
		isBrief := t.Brief(s.inPositions(Span{lo, c.End})) || t.Brief(s.inPositions(Span{c.Start, hi})) ||
			c.Length() > 0 && t.Brief(s.inPositions(Span{lo, hi}))
		if gain := s.gainAt(lo, c.Middle(), hi); isBrief || gain < h.needed(0) {
			return gain
		}
		return math.Inf(1)
	}
	doubts := make([]float64, len(spans))
	for i := range spans {
		doubts[i] = doubt(i)
	}
	for len(spans) > 0 {
		i := floats.MinIdx(doubts)
		if math.IsInf(doubts[i], 1) {
			break
		}
		spans, doubts = slices.Delete(spans, i, i+1), slices.Delete(doubts, i, i+1)
		for j := max(i-1, 0); j <= i && j < len(spans); j++ {
			doubts[j] = doubt(j)
		}
	}
	return spans
}

// Changes returns them in positions, in order.
func (f Fit) Changes() []Span {
	changes := make([]Span, len(f.spans))
	for i, c := range f.spans {
		changes[i] = f.inPositions(c)
	}
	return changes
}

// Around returns the positions between the neighbours of change i.
func (f Fit) Around(i int) Span {
	lo, hi := between(f.spans, i, i, f.cells())
	return f.inPositions(Span{lo, hi})
}

// MayLieAt reports whether the series is fitted nearly as well with change i moved
// to another span of positions, or stretched to one of its ends: with at most some loss.
func (f Fit) MayLieAt(i int, other Span, loss float64) bool {
	lo, hi := between(f.spans, i, i, f.cells())
	own, to := f.spans[i], f.inCells(other)
	gain := f.advantage(lo, hi, own, Span{lo, lo})
	slack := min(loss*f.Inflation, tuning.Blur*gain)
	moves := []Span{to, {to.Start, to.Start + own.Length()}, {to.Start, max(to.Start, own.End)}, {min(to.End, own.Start), to.End}}
	return slices.ContainsFunc(moves, func(moved Span) bool {
		return moved.Length() <= max(2*own.Length(), to.Length()) && f.advantage(lo, hi, own, moved) < slack
	})
}

// Cost is the deviance that the fit leaves, plus a penalty for its parameters.
func (f Fit) Cost() float64 { return f.cost(f.spans) }

// Levels returns the mean of each cell of a series in the same grid, if that
// changes where the fit does.
func (f Fit) Levels(s *Series) []float64 {
	levels := s.tilted(f.Slope).levels(f.spans)
	for i := range levels {
		levels[i] += f.Slope * float64(i-len(levels)/2)
	}
	return levels
}
