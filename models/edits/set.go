package edits

import (
	"slices"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// set is the edit that replaces parameters.
type set struct{ Parameters }

// hasStrength is false if something is set that has no halfway: who does a
// task, a calendar, or the condition that an event waits for.
func (s set) hasStrength() bool {
	hasCalendar := func(e yamlfile.Entry[pool]) bool { return e.Value.Calendar != nil }
	hasUntil := func(e yamlfile.Entry[[]duration]) bool {
		return slices.ContainsFunc(e.Value, func(d duration) bool { return d.Until != "" })
	}
	return len(s.sections.Who) == 0 && (s.sections.Arrivals == nil || s.sections.Arrivals.Calendar == nil) &&
		!slices.ContainsFunc(s.sections.Pools, hasCalendar) && !slices.ContainsFunc(s.sections.Timers, hasUntil)
}

func (s set) apply(m *models.Model, options Options) (Effect, error) {
	before := m.Clone()
	if err := s.overlay(m, func(string, []string) bool { return false }); err != nil {
		return Effect{}, err
	}
	if options.Strength != 1 {
		blend(before, m, options.Strength)
	}
	return Compare(before, m), nil
}
