package scan

import (
	"math/bits"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/segment"
	"github.com/driftbench/driftbench/detectors/internal/tuning"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A probe is one series to test: a share, a product, or one score of a number.
type probe struct {
	*subject
	score adjust.Score
	// coarse is the series as it was screened, and excess how far its strongest
	// change was above the threshold there.
	coarse *segment.Series
	excess float64
	// pattern is what the calendar explains of it, once it has been fitted.
	pattern *adjust.Pattern
	own     *segment.Fit
}

// A subject is a variable, as it is tested.
type subject struct {
	*features.Variable
	// judged holds the cases that were observed for long enough.
	judged segment.Span
	test   segment.Test
	// nearest is the best step in those of its series that did not pass the screen.
	nearest drift.NearMiss

	// For a number: its observations, and what scores them.
	cases  []int32
	values []float32
	scale  *adjust.Scale
	// fitted holds its series in the grid of a fit, which one pass gives for all scores.
	fitted []*segment.Series
	// For a product: its score in each combination of the factors.
	weights []float64
}

// newSubject takes the false-alarm level of the variable's family.
func (s *scanner) newSubject(v *features.Variable, level float64) *subject {
	sub := &subject{Variable: v, judged: s.judged(v)}
	sub.test = segment.Test{Level: level * v.Weight, Dependent: v.Family.Queues == features.IsQueue, Smear: s.horizons[v.Feature].Smear}
	for _, part := range v.Parts {
		sub.test.Smear = max(sub.test.Smear, s.subjects[part].test.Smear)
	}
	switch v.Family.Spells {
	case features.Days:
		sub.test.Brief = func(r segment.Span) bool { return s.period.IsDays(r) || s.period.IsWithin(r, v.Cycle) }
	case features.Absences:
		sub.test.Brief = func(r segment.Span) bool { return s.isAbsence(v, r) }
	}
	return sub
}

// isAbsence reports whether an absence could account for some cases. Handovers and delays
// hang on anyone's, and all else on those of the people whom it concerns.
func (s *scanner) isAbsence(v *features.Variable, r segment.Span) bool {
	switch {
	case v.Family.Spells != features.Absences:
		return s.period.IsAbsenceOf(v.Subject.Activities, eventlog.NoName, r)
	case v.Kind == features.Label:
		return s.period.IsAbsenceOf(v.Subject.Activities, v.Code, r)
	}
	return s.period.IsAbsence(r)
}

// prepare readies the subject for its series, and reports whether it has enough
// observations for any.
func (sub *subject) prepare() bool {
	if sub.Factors != nil {
		sub.weights = productWeights(sub.Variable, sub.judged)
	} else if sub.Kind == features.Number {
		if sub.cases, sub.values = sub.Numbers(); len(sub.values) < 2*tuning.FewestCases {
			return false
		}
		sub.scale = adjust.NewScale(sub.values)
		sub.test.Level /= float64(sub.scores())
	}
	return sub.judged.Length() >= 2*tuning.FewestCases
}

// scores returns how many of the scores are tested. A derived number has few
// observations, and is one of many, so only its level is.
func (sub *subject) scores() adjust.Score {
	switch {
	case sub.scale == nil:
		return 1
	case sub.Parts != nil:
		return adjust.Spread
	}
	return adjust.Scores
}

func (sub *subject) allSeries(g segment.Grid) []*segment.Series {
	if sub.fitted != nil && g.Span == sub.judged && g.Size%sub.fitted[0].Size == 0 {
		all := make([]*segment.Series, len(sub.fitted))
		for i, s := range sub.fitted {
			all[i] = s.Coarser(g.Size / s.Size)
		}
		return all
	} else if sub.scale != nil {
		all := sub.scale.Series(sub.cases, sub.values, g)
		return all[:sub.scores()]
	}
	cells := make([]segment.Tally, g.Cells()+1)
	for i := range g.Cells() {
		if sub.Factors != nil {
			cells[i+1] = sub.product(g.Position(i), g.Position(i+1))
		} else {
			all, hits := sub.Among.Count(sub.Hits, g.Position(i), g.Position(i+1))
			cells[i+1] = segment.Tally{N: float64(all), Sum: float64(hits)}
		}
	}
	return []*segment.Series{segment.NewSeries(g, sub.Factors == nil, cells)}
}

// series returns the probe's, less the calendar's pattern if that is known.
func (p *probe) series(g segment.Grid) *segment.Series {
	s := p.allSeries(g)[p.score]
	if p.pattern != nil {
		return p.pattern.Remove(s)
	}
	return s
}

// clip returns the part of a range in which the subject is judged.
func (sub *subject) clip(r segment.Span) segment.Span {
	start := min(max(r.Start, sub.judged.Start), sub.judged.End)
	return segment.Span{Start: start, End: max(min(r.End, sub.judged.End), start)}
}

// productWeights returns the product of the centred factors in each of their
// combinations, scaled to lie within a half of 0.
func productWeights(v *features.Variable, r segment.Span) []float64 {
	weights := []float64{0.5}
	for _, factor := range v.Factors {
		all, hits := v.Among.Count(factor, r.Start, r.End)
		share := float64(hits) / float64(max(all, 1))
		unit := max(share, 1-share)
		weights = slices.Repeat(weights, 2)
		for i := range len(weights) / 2 {
			weights[i] *= -share / unit
			weights[i+len(weights)/2] *= (1 - share) / unit
		}
	}
	return weights
}

// product tallies the product over the cases [from, to).
func (sub *subject) product(from, to int) (t segment.Tally) {
	var counts [8]int
	a, b, c := sub.Factors[0], sub.Factors[1], sub.Factors[len(sub.Factors)-1]
	for word, mask := range features.Words64(from, to) {
		rest := sub.Among[word] & mask
		for half := 0; half < len(sub.weights); half += 4 {
			some := rest
			if len(sub.weights) > 4 {
				some &^= c[word]
			}
			rest &^= some
			counts[half] += bits.OnesCount64(some &^ a[word] &^ b[word])
			counts[half+1] += bits.OnesCount64(some & a[word] &^ b[word])
			counts[half+2] += bits.OnesCount64(some &^ a[word] & b[word])
			counts[half+3] += bits.OnesCount64(some & a[word] & b[word])
		}
	}
	for i, w := range sub.weights {
		n := float64(counts[i])
		t = t.Plus(segment.Tally{N: n, Sum: n * (0.5 + w), Noise: n * w * w})
	}
	return t
}

// tellsMore reports whether a probe says more about a change than its outcome does
// alone. A dependency changes whenever its outcome does, which is no news.
func (s *scanner) tellsMore(p *probe, gain float64, c, within segment.Span) bool {
	if p.Parts == nil {
		return true
	}
	plain := 0.0
	for i, part := range p.Parts {
		if sub := s.subjects[part]; i == 0 || p.Factors != nil {
			plain = max(plain, sub.gain(c, p.clip(within), adjust.Score(min(int(p.score), int(sub.scores())-1))))
		}
	}
	return gain > tuning.QueueMargin*plain
}

// gain returns the statistic for a change at the middle of c or, if c is an
// episode, at either end of it.
func (sub *subject) gain(c, within segment.Span, score adjust.Score) float64 {
	if within.Length() == 0 {
		return 0
	}
	return sub.allSeries(segment.NewGrid(within, tuning.Cells/16))[score].Gain(c, within)
}
