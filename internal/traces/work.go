package traces

import (
	"errors"
	"math/rand/v2"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models/edits"
)

// duration returns the length that a step puts in the place of old.
func duration(s edits.Step, old eventlog.Time, r *rand.Rand) float64 {
	if s.Draw != nil {
		return s.Draw.Seconds(r) * 1000 * millisecond
	}
	return s.Factor * float64(old)
}

// slowDown changes how long an activity takes: from its start, or if it has
// none from the event before it. The rest of the case follows in working hours.
func (e *Editor) slowDown(s edits.Step, strength float64) (Edit, error) {
	is, activities, err := e.matcher(s.Names[0])
	what := effect(drift.Time, activities, "the duration of %s: %s", s.Names[0], amount(s, strength, " s"))
	return e.flow(what, func(t *Trace, strength float64, r *rand.Rand) (changed bool) {
		more := func(old eventlog.Time) eventlog.Time {
			return max(e.hours.round(strength*(duration(s, old, r)-float64(old)), r), -old)
		}
		// Each event moves once, by all the delays before it.
		var delay, previous eventlog.Time
		for i, old := range t.Events {
			event, longer := &t.Events[i], eventlog.Time(0)
			switch {
			case !is(old):
			case old.hasStart:
				longer = more(old.service())
			case i > 0:
				delay += more(max(e.hours.between(previous, old.Complete), 0))
			}
			event.moveTo(e.hours.after(old.Start, delay))
			event.Complete += longer
			changed = changed || *event != old
			delay, previous = min(delay+longer, eventlog.Time(longest)), old.Complete
		}
		return changed
	}), err
}

// reassign gives each event of an activity to one of the resources, by chance.
func (e *Editor) reassign(s edits.Step) (Edit, error) {
	if len(s.With) == 0 || e.log.Resources.Len() == 0 {
		return Edit{}, errors.New("who takes resources that the log has; name some, and if need be the log's resource_column")
	}
	is, activities, err := e.matcher(s.Names[0])
	if err != nil {
		return Edit{}, err
	}
	resources, err := codes("resource", &e.log.Resources, s.With...)
	what := effect(drift.Resource, activities, "%s is done by %s", s.Names[0], strings.Join(s.With, " or "))
	return Edit{Effect: what, Rewrite: func(t *Trace, _ float64, r *rand.Rand) {
		for i, event := range t.Events {
			if is(event) {
				t.Events[i].Resource = resources[r.IntN(len(resources))]
			}
		}
	}}, err
}
