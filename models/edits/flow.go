package edits

import (
	"slices"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// flowSections say which way tokens go, and how long they take.
type flowSections struct {
	Durations yamlfile.Map[[]duration]
	Timers    yamlfile.Map[[]duration]
	Branches  yamlfile.Map[[]rule]
}

func (s flowSections) apply(m *models.Model) (err error) {
	applyEach(&err, s.Durations, func(name string, d []duration) error { return setDurations(m, models.Task, name, d) })
	applyEach(&err, s.Timers, func(name string, d []duration) error { return setDurations(m, models.Catch, name, d) })
	applyEach(&err, s.Branches, newBranchSetter(m, m.Graph()).set)
	return err
}

func (s flowSections) hasHalfway() bool {
	return !slices.ContainsFunc(s.Timers, func(e yamlfile.Entry[[]duration]) bool {
		return slices.ContainsFunc(e.Value, func(d duration) bool { return d.Until != "" })
	})
}
