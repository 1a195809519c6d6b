package monitor

import (
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/explain"
	"github.com/driftbench/driftbench/detectors/internal/features"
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
	w := t.track.Words
	if t.track.Kind == features.Label {
		w = t.track.series[t.place].words()
	}
	holds, _ := t.track.Phrases(w)
	return holds
}

// figures returns what a finding tests, on either side of its change. For a joint
// that is the share of its last factor where the others hold.
func (f *finding) figures() explain.Figures {
	name, unit := f.words().Name, explain.Unit(explain.Shares)
	figure := func(history []observation) float64 { return stat.Mean(f.series.scores(nil, history), nil) }
	if rest, ok := strings.CutPrefix(name, "A case has work"); ok {
		name = "Work" + rest // it is a share of the events here
	} else if f.joint != nil && len(f.joint.factors) > 1 {
		figure = f.joint.lastWhereOthersHold
	} else if t := f.track; f.isNumber() {
		number := explain.Number{Name: name, Unit: t.Unit, Origin: t.origin, Scale: t.scale, Score: f.score}
		if f.score == adjust.Rank {
			number.Score = adjust.Mean
		}
		name, unit = number.Title()
		figure = func(history []observation) float64 { return number.Figure(valuesOf(history)) }
	}
	return explain.Figures{Name: name, Unit: unit, Before: figure(f.history[:f.split]), After: figure(f.history[f.split:])}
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

func valuesOf(history []observation) []float32 {
	values := make([]float32, len(history))
	for i := range history {
		values[i] = history[i].value
	}
	return values
}
