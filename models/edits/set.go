package edits

import (
	"slices"

	"github.com/driftbench/driftbench/models"
)

// set is the edit that replaces parameters.
type set struct{ Parameters }

// hasStrength is false if something is set that has no halfway, such as who
// does a task, or a calendar.
func (s set) hasStrength() bool {
	return !slices.ContainsFunc(s.sections.parts(), func(p part) bool { return !p.hasHalfway() })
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
