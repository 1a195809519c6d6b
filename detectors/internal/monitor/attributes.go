package monitor

import (
	"cmp"
	"math"
	"slices"

	"github.com/driftbench/driftbench/detectors/internal/adjust"
	"github.com/driftbench/driftbench/detectors/internal/features"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// tracks returns those that a series is made of.
func (s *series) tracks() (tracks []*track) {
	if s.joint == nil {
		return []*track{s.track}
	}
	for _, t := range s.joint.factors {
		tracks = append(tracks, t.track)
	}
	return tracks
}

func (t *track) isAttribute() bool { return t.Family.Perspective == drift.Data }

// isLeftOut reports whether a track has lately been found to be bookkeeping.
func (t *track) isLeftOut() bool { return t.count < t.leftOutUntil }

func (m *Monitor) leaveOut(t *track, until int, reason string) {
	t.leftOutUntil = until
	m.note(drift.IgnoredNote, "The attribute %s is left out: %s.", t.Name, reason)
}

// leaveOutVariants finds the attributes that only number the variants of the first
// cases, as far as those have surely ended.
func (m *Monitor) leaveOutVariants() {
	var traces eventlog.Log
	for _, c := range m.lesson {
		for _, e := range c.Events {
			traces.Activity = append(traces.Activity, e.Activity)
		}
		traces.Ends = append(traces.Ends, len(traces.Activity))
	}
	for i, a := range m.header.CaseAttributes {
		values := make([]float64, len(m.lesson))
		for n, c := range m.lesson {
			if values[n] = math.NaN(); len(c.Events) > 0 && m.cases.IsFinal(c.Events[len(c.Events)-1].Activity) {
				values[n] = c.Values[i]
			}
		}
		if !adjust.NumbersVariants(&traces, values) {
			continue
		}
		for s := range m.eachSeries {
			if s.track != nil && s.track.isAttribute() && s.track.Name == a.Name {
				m.leaveOut(s.track, math.MaxInt, "it only numbers the variants")
			}
		}
	}
}

// isBookkeeping reports whether a series is of an attribute that only counts the cases.
func (s *series) isBookkeeping() bool {
	return slices.ContainsFunc(s.tracks(), func(t *track) bool {
		if t.isLeftOut() || !t.isAttribute() {
			return t.isLeftOut()
		}
		history := t.appendHistory(nil, false)
		says := func() string {
			values := make([]float64, len(history))
			for i := range history {
				values[i] = float64(history[i].value) + t.origin
			}
			return adjust.BookkeepingSoFar(values, t.Kind == features.Label)
		}
		reason := says()
		if reason == "" {
			slices.SortStableFunc(history, func(a, b observation) int { return cmp.Compare(a.index, b.index) })
			reason = says()
		}
		if reason != "" {
			s.family.m.leaveOut(t, t.count+len(history), "so far it "+reason)
		}
		return reason != ""
	})
}
