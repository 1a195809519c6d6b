package traces

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models/edits"
)

// mostRepeats caps the probability of a loop, which must end at any strength.
const mostRepeats = 0.95

// flow returns an edit of the control flow, which mends the traces that it changes.
func (e *Editor) flow(what edits.Effect, rewrite func(t *Trace, strength float64, r *rand.Rand) (changed bool)) Edit {
	return Edit{Effect: what, Rewrite: func(t *Trace, strength float64, r *rand.Rand) {
		if rewrite(t, strength, r) {
			e.hours.mend(t)
		}
	}}
}

// chance returns the probability of a step at a strength.
func chance(s edits.Step, strength float64) float64 {
	switch {
	case s.Probability == nil:
		return 1
	case s.Kind == "loopable":
		return min(*s.Probability*strength, mostRepeats)
	}
	return min(*s.Probability*strength, 1)
}

// remove spares a case that would be left with no event.
func (e *Editor) remove(s edits.Step) (Edit, error) {
	activities, err := codes("activity", &e.Activities, s.Names...)
	goes := func(event Event) bool { return slices.Contains(activities, event.Activity) }
	return e.flow(effect(drift.ControlFlow, s.Names, "the process loses %s", listed(s.Names)), func(t *Trace, _ float64, _ *rand.Rand) bool {
		events := len(t.Events)
		if slices.ContainsFunc(t.Events, func(event Event) bool { return !goes(event) }) {
			t.Events = slices.DeleteFunc(t.Events, goes)
		}
		return len(t.Events) < events
	}), err
}

// skipOrRepeat works on each stretch in which the activities directly follow each other.
func (e *Editor) skipOrRepeat(s edits.Step, strength float64) (Edit, error) {
	stretch, err := codes("activity", &e.Activities, s.Names...)
	verb, n := map[string]string{"skippable": "skip", "loopable": "repeat"}[s.Kind], len(stretch)
	what := effect(drift.ControlFlow, s.Names, "cases %s %s, %s of the time", verb, listed(s.Names), percent(chance(s, strength)))
	return e.flow(what, func(t *Trace, strength float64, r *rand.Rand) (changed bool) {
		for i := 0; i+n <= len(t.Events); i++ {
			matches := slices.EqualFunc(t.Events[i:i+n], stretch, func(event Event, a int32) bool { return event.Activity == a })
			switch {
			case !matches || r.Float64() >= chance(s, strength):
			case s.Kind == "loopable":
				for j := i; j < i+n; j++ {
					e.put(t, j+n, t.Events[j], e.wait(t, j), r)
				}
				i, changed = i+n-1, true // the copy may repeat too
			case n < len(t.Events):
				t.Events, i, changed = slices.Delete(t.Events, i, i+n), i-1, true
			}
		}
		return changed
	}), err
}

// wait returns the open time between an event and the one before it.
func (e *Editor) wait(t *Trace, i int) eventlog.Time {
	if i == 0 {
		return 0
	}
	return max(e.hours.between(t.Events[i-1].Complete, t.Events[i].Start), 0)
}

// put inserts an event at an index. It waits as long as it is told, but for at
// most half of the pause that it falls in, so that other events seldom move.
func (e *Editor) put(t *Trace, i int, event Event, wait eventlog.Time, r *rand.Rand) {
	start := t.began
	if i > 0 {
		if i < len(t.Events) {
			wait = min(wait, e.wait(t, i)/2)
		}
		start = e.hours.after(t.Events[i-1].Complete, e.hours.round(float64(wait), r))
	}
	event.moveTo(start)
	event.overlaps = false
	t.Events = slices.Insert(t.Events, i, event)
}

// place puts an activity next to each event of its neighbour. A new activity is
// a copy of that event. A known one has the resource and the length of a real event
// of its own, and attributes from the same case.
func (e *Editor) place(s edits.Step, strength float64) (Edit, error) {
	if s.Kind == "insert" {
		e.Activities.Intern(s.Names[0])
	}
	found, err := codes("activity", &e.Activities, s.Names[0], s.Neighbour)
	if err != nil {
		return Edit{}, err
	}
	activity, neighbour := found[0], found[1]
	if s.Kind == "move" && activity == neighbour {
		return Edit{}, fmt.Errorf("%s cannot move next to itself; name another activity", s.Neighbour)
	}
	verb := map[string]string{"insert": "is inserted", "duplicate": "also happens", "move": "now happens"}[s.Kind]
	what := effect(drift.ControlFlow, s.Names, "%s %s %s %s", s.Names[0], verb, strings.NewReplacer("parallel_to", "in parallel with", "_", " ").Replace(s.Place), s.Neighbour)
	if s.Probability != nil {
		what.Description += ", " + percent(chance(s, strength)) + " of the time"
	}
	if s.Kind == "move" {
		return e.flow(what, func(t *Trace, _ float64, r *rand.Rand) bool { return e.move(t, s, activity, neighbour, r) }), nil
	}
	var rows []int
	for row, a := range e.log.Activity {
		if a == activity && e.log.Complete[row] != eventlog.NoTime {
			rows = append(rows, row)
		}
	}
	return e.flow(what, func(t *Trace, strength float64, r *rand.Rand) (changed bool) {
		for i := t.find(neighbour, 0); i >= 0; i = t.find(neighbour, i+1) {
			if r.Float64() >= chance(s, strength) {
				continue
			}
			event := t.Events[i]
			if len(rows) > 0 {
				event = e.event(rows[r.IntN(len(rows))], 0)
				if event.Row = t.Events[i].Row; t.Has(activity) {
					event.Row = t.Events[t.find(activity, 0)].Row
				}
			}
			if event.Activity = activity; event.hasStart && (s.Factor > 0 || s.Draw != nil) {
				event.Complete = event.Start + e.hours.round(duration(s, event.service(), r), r)
			}
			i, changed = e.putBeside(t, i, s.Place, event, e.wait(t, i), r), true
		}
		return changed
	}), nil
}

// putBeside puts an event in a place relative to event i, and returns the index of the later one.
func (e *Editor) putBeside(t *Trace, i int, place string, event Event, wait eventlog.Time, r *rand.Rand) int {
	switch {
	case place == "instead_of":
		t.Events[i].replace(event)
		return i
	case place == "before", place == "parallel_to" && r.IntN(2) == 0:
		e.put(t, i, event, wait, r)
	default:
		e.put(t, i+1, event, wait, r)
	}
	return i + 1
}

// replace puts another event in the place of e: it starts when e did.
func (e *Event) replace(other Event) {
	other.moveTo(e.Start)
	other.overlaps = e.overlaps
	*e = other
}

// move takes a case's first event of an activity to its first of the neighbour,
// unless it is there already.
func (e *Editor) move(t *Trace, s edits.Step, activity, neighbour int32, r *rand.Rand) bool {
	from, to := t.find(activity, 0), t.find(neighbour, 0)
	if from < 0 || to < 0 || s.Place == "after" && from == to+1 || s.Place == "before" && from == to-1 {
		return false
	}
	event, wait := t.Events[from], e.wait(t, from)
	if t.Events = slices.Delete(t.Events, from, from+1); r.Float64() < chance(s, 1) {
		e.putBeside(t, t.find(neighbour, 0), s.Place, event, wait, r)
	}
	return true
}

// swap exchanges the first events of the two activities, then the second, and so on.
func (e *Editor) swap(s edits.Step) (Edit, error) {
	if len(s.Names) != 2 || s.Names[0] == s.Names[1] {
		return Edit{}, errors.New("a swap takes two activities; write swap: [A, B]")
	}
	pair, err := codes("activity", &e.Activities, s.Names...)
	return e.flow(effect(drift.ControlFlow, s.Names, "%s change places", listed(s.Names)), func(t *Trace, _ float64, _ *rand.Rand) bool {
		var swaps [][2]int
		for i, j := t.find(pair[0], 0), t.find(pair[1], 0); i >= 0 && j >= 0; i, j = t.find(pair[0], i+1), t.find(pair[1], j+1) {
			swaps = append(swaps, [2]int{i, j})
		}
		for _, at := range swaps {
			first := t.Events[at[0]]
			t.Events[at[0]].replace(t.Events[at[1]])
			t.Events[at[1]].replace(first)
		}
		return len(swaps) > 0
	}), err
}

func (e *Editor) substitute(s edits.Step) (Edit, error) {
	is, _, err := e.matcher(s.Names[0])
	with := e.Activities.Intern(s.With[0])
	what := effect(drift.ControlFlow, slices.Concat(s.Names, s.With), "%s takes the place of %s", s.With[0], s.Names[0])
	return Edit{Effect: what, Rewrite: func(t *Trace, _ float64, _ *rand.Rand) {
		for i, event := range t.Events {
			if is(event) {
				t.Events[i].Activity = with
			}
		}
	}}, err
}
