package traces

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models/edits"
)

// An Edit changes what cases do, or else how often they come. A strength of 0
// is no change, and 1 is as written.
type Edit struct {
	edits.Effect
	// Rewrite, unless it is nil, changes a trace.
	Rewrite func(t *Trace, strength float64, r *rand.Rand)
	// Weight, unless it is nil, says how many times as often a case of the source comes.
	Weight func(c int, strength float64) float64
}

// An Editor makes the edits of one run, in the order in which they apply.
type Editor struct {
	*Source
	// Activities are those of the log, and those that the edits so far have added.
	Activities eventlog.Names
	// Earlier applies the drifts before the present one to a trace, and returns
	// the weight that they leave it with.
	Earlier func(t *Trace) float64
}

// NewEditor returns an editor that has made no edit.
func (s *Source) NewEditor() *Editor {
	e := &Editor{Source: s, Earlier: func(*Trace) float64 { return 1 }}
	for _, name := range s.log.Activities.All() {
		e.Activities.Intern(name)
	}
	return e
}

// Compile makes the edit of a step, which will be used up to a strength and is
// described at that. r decides a random step.
func (e *Editor) Compile(s edits.Step, strength float64, r *rand.Rand) (edit Edit, err error) {
	if len(s.Names) == 0 || s.Kind != "arrivals" && slices.Contains(slices.Concat(s.Names, s.With), "") {
		return edit, s.Errorf("%s lacks a name; say what it changes", s.Kind)
	}
	if s.Factor > 0 && towards(1, s.Factor, strength) <= 0 {
		return edit, s.Errorf("at magnitude %g, x%g leaves nothing; use a smaller magnitude", strength, s.Factor)
	}
	switch s.Kind {
	case "random":
		if s, err = e.pick(s, r); err == nil {
			return e.Compile(s, strength, r)
		}
	case "insert", "duplicate", "move":
		edit, err = e.place(s, strength)
	case "remove":
		edit, err = e.remove(s)
	case "skippable", "loopable":
		edit, err = e.skipOrRepeat(s, strength)
	case "swap":
		edit, err = e.swap(s)
	case "substitute":
		edit, err = e.substitute(s)
	case "durations":
		edit, err = e.slowDown(s, strength)
	case "who":
		edit, err = e.reassign(s)
	case "attributes":
		edit, err = e.shift(s, strength)
	case "branches":
		edit, err = e.mix(s, strength)
	case "arrivals":
		edit = volume(s, strength)
	default:
		err = errors.New("a log cannot take this edit")
	}
	edit.Kinds = []string{s.Kind}
	return edit, s.Wrap(err)
}

// towards goes from old to target as far as the strength says.
func towards(old, target, strength float64) float64 { return old + strength*(target-old) }

// codes looks names up. kind is their noun, for the error.
func codes(kind string, known *eventlog.Names, names ...string) ([]int32, error) {
	found := make([]int32, len(names))
	for i, name := range names {
		var ok bool
		if found[i], ok = known.Code(name); !ok {
			return nil, suggest.Unknown(kind, name, known.All())
		}
	}
	return found, nil
}

// matcher returns a test for the events of an activity, or for * of all.
func (e *Editor) matcher(name string) (is func(Event) bool, activities []string, err error) {
	if name == "*" {
		return func(Event) bool { return true }, e.Activities.All(), nil
	}
	found, err := codes("activity", &e.Activities, name)
	return func(event Event) bool { return event.Activity == found[0] }, []string{name}, err
}

func effect(p drift.Perspective, activities []string, format string, args ...any) edits.Effect {
	return edits.Combine(edits.Effect{
		Description: fmt.Sprintf(format, args...), Perspectives: []drift.Perspective{p}, Subject: drift.Subject{Activities: activities},
	})
}

func percent(share float64) string { return fmt.Sprintf("%.3g%%", 100*share) }

func listed(names []string) string { return strings.Join(names, " and ") }

// amount words the factor or the distribution of a step.
func amount(s edits.Step, strength float64, unit string) string {
	switch {
	case s.Draw == nil:
		return fmt.Sprintf("x%.3g", towards(1, s.Factor, strength))
	case strength == 1:
		return fmt.Sprintf("drawn anew, with a mean of %.4g%s", s.Draw.Mean(), unit)
	}
	return fmt.Sprintf("%s of the way to a mean of %.4g%s", percent(strength), s.Draw.Mean(), unit)
}
