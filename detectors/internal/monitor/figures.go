package monitor

import (
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/detectors/internal/sample"
)

// words names a series.
func (s *series) words() features.Words {
	switch {
	case s.joint == nil && s.track.Kind == features.Label:
		return s.track.Label(s.code)
	case s.joint == nil:
		return s.track.Words
	}
	last := len(s.joint.factors) - 1
	outcome := s.joint.factors[last]
	w := features.Words{Name: outcome.phrase()}
	if outcome.isActivity() {
		w.Name = outcome.track.Name
	}
	var conditions []string
	for _, t := range slices.Concat(s.joint.factors[last:], s.joint.factors[:last]) {
		w.Subject.Activities = append(w.Subject.Activities, t.track.Subject.Activities...)
		w.Subject.Attributes = append(w.Subject.Attributes, t.track.Subject.Attributes...)
		conditions = append(conditions, t.phrase())
	}
	if last > 0 {
		w.Name += ", when " + strings.Join(conditions[1:], " and ")
	}
	return w
}

// phrase says that a trait holds.
func (t *trait) phrase() string {
	switch f := t.track; {
	case f.Kind == features.Mark:
		return f.Name + " occurs"
	case f.Kind == features.Label:
		return f.series[t.place].words().Name
	case f.Unit == features.Seconds:
		return f.Subject.Activities[0] + " is slow"
	}
	return t.track.Name + " is high"
}

// figures returns what a finding tests, on either side of its change. For a joint
// that is the share of its last factor where the others hold.
func (f *finding) figures() explain.Figures {
	figures := explain.Figures{Name: f.words().Name, Unit: explain.Shares}
	before, after := f.history[:f.split], f.history[f.split:]
	if f.joint != nil && len(f.joint.factors) > 1 {
		figures.Before, figures.After = f.joint.lastWhereOthersHold(before), f.joint.lastWhereOthersHold(after)
		return figures
	}
	figure := func(history []observation) (sum float64) {
		for _, score := range f.series.scores(nil, history) {
			sum += score
		}
		return sum / float64(len(history))
	}
	if t := f.track; f.isNumber() {
		unit := [...]explain.Unit{features.Plain: explain.Numbers, features.Seconds: explain.Seconds, features.LogRatio: explain.Multiples}[t.Unit]
		switch f.score {
		case adjust.Rank:
			figures.Unit, figure = unit, func(history []observation) float64 { return t.shown(moments(history).mean) }
		case adjust.Spread:
			if figures.Name, figures.Unit = figures.Name+", spread", unit; t.Unit == features.LogRatio {
				figures.Unit = explain.Numbers
			}
			figure = func(history []observation) float64 { return moments(history).spread }
		case adjust.Modes:
			figures.Name += ", share near its quartiles"
			figure = func(history []observation) (share float64) {
				for i := range history {
					share += float64(b2i(t.scale.IsNearQuartile(history[i].value))) / float64(len(history))
				}
				return share
			}
		default:
			top, _ := unit(t.shown(float64(t.scale.Top)), 0)
			figures.Name += ", share over " + top
		}
	} else if rest, ok := strings.CutPrefix(figures.Name, "A case has work"); ok {
		figures.Name = "Work" + rest // it is a share of the events here
	}
	figures.Before, figures.After = figure(before), figure(after)
	return figures
}

// lastWhereOthersHold returns the share of the last factor where the others hold, in the range of
// cases that some observations cover.
func (j *joint) lastWhereOthersHold(history []observation) float64 {
	var all, hits float64
	for c := history[0].index; c <= history[len(history)-1].index; c++ {
		w, among, holds := c/wordSize%words, uint32(1), uint32(1)
		for _, t := range j.factors {
			among, holds = among&holds&(t.known[w]>>(c%wordSize)), t.holds[w]>>(c%wordSize)
		}
		all, hits = all+float64(among), hits+float64(among&holds)
	}
	return hits / all
}

// shown returns a stored value in its own unit.
func (t *track) shown(x float64) float64 {
	if t.Unit == features.LogRatio {
		return math.Exp(x + t.origin)
	}
	return x + t.origin
}

// moments returns the mean within Tukey's far fences, and the mean distance from the
// median, scaled to a normal deviation.
func moments(history []observation) (m struct{ mean, spread float64 }) {
	values := valuesOf(history)
	sorted := sample.Sorted(values)
	least, most := sample.Fences(sorted)
	for _, x := range values {
		clipped := min(max(x, least), most)
		m.mean += float64(clipped) / float64(len(values))
		m.spread += math.Abs(float64(clipped-sample.Quantile(sorted, 0.5))) * math.Sqrt(math.Pi/2) / float64(len(values))
	}
	return m
}

func valuesOf(history []observation) []float32 {
	values := make([]float32, len(history))
	for i := range history {
		values[i] = history[i].value
	}
	return values
}
