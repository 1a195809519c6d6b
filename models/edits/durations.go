package edits

import (
	"errors"
	"fmt"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// A duration is one line of the durations of a task or of the delays of a timer.
type duration struct {
	When  models.Condition `doc:"The cases that it applies to. Such as amount > 1500."`
	Pool  string           `doc:"The pool that it applies to."`
	Then  amount           `yaml:",short" doc:"How long it takes. Such as 45m, exponential(45m), normal(30m, 5m), or a factor such as x1.5."`
	Until models.Condition `doc:"Fires an event as soon as it holds. Such as amount > 1500."`
	Pos   yamlfile.Pos
}

func setDurations(m *models.Model, kind models.Kind, name string, lines []duration) error {
	if len(lines) == 0 {
		return fmt.Errorf("%q has no duration; write such as 45m or normal(10m, 2m)", name)
	}
	nodes, err := nodesNamed(m, kind, name)
	if err != nil {
		return err
	}
	for _, n := range nodes {
		if name == everything && kind == models.Catch && n.Until == "" && len(n.Durations) == 0 && n.Duration.Mean() == 0 {
			continue // a link or a throwing event is no timer
		}
		if lines[0].Then.isRelative() && len(lines) == 1 && lines[0].isDefault() {
			if err := changeDurations(n, lines[0].Then); err != nil {
				return fmt.Errorf("%s: %w", label(n), err)
			}
			continue
		}
		n.Durations, n.Until = nil, ""
		for i, line := range lines {
			if line.isDefault() && i < len(lines)-1 {
				return line.Pos.Wrap(errDefaultNotLast)
			}
			if err := line.apply(m, n); err != nil {
				return line.Pos.Wrap(err)
			}
		}
	}
	return nil
}

var errDefaultNotLast = errors.New("a line with no condition applies to every case; put it last")

// changeDurations applies a relative amount to each duration of a node.
func changeDurations(n *models.Node, by amount) (err error) {
	n.Duration, err = by.resolve(n.Duration, models.ParseDuration)
	for i := 0; i < len(n.Durations) && err == nil; i++ {
		n.Durations[i].Duration, err = by.resolve(n.Durations[i].Duration, models.ParseDuration)
	}
	return err
}

func (d duration) isDefault() bool { return d.When == "" && d.Pool == "" }

func (d duration) apply(m *models.Model, n *models.Node) error {
	if d.Until != "" {
		if n.Kind == models.Task || d.Then != "" || !d.isDefault() {
			return errors.New("until stands alone, and only under timers")
		}
		n.Until = d.Until
		return d.Until.ValidateUntil(m)
	}
	if _, _, err := d.When.Names(m); err != nil {
		return err
	}
	if d.Pool != "" {
		if _, err := m.FindPool(d.Pool); err != nil {
			return err
		}
	}
	resolved, err := d.Then.resolve(n.Duration, models.ParseDuration)
	if d.isDefault() {
		n.Duration = resolved
	} else {
		n.Durations = append(n.Durations, models.DurationRule{When: d.When, Pool: d.Pool, Duration: resolved})
	}
	return err
}
