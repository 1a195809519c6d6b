package edits

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// A Step is an edit, or one entry of a set, in terms that need no model. It is
// how an edit is applied to the traces of a real log.
type Step struct {
	yamlfile.Pos
	// Kind is the edit's key, or that of the section under set.
	Kind string
	// Names are the activities that the step changes, or its attribute, or the
	// patterns to pick from.
	Names []string
	// With is the substitute of an activity, or the resources that take it over.
	With []string
	// Place is after, before, parallel_to or instead_of, and Neighbour its activity.
	Place, Neighbour string
	// Probability is that of a conditional step or of a branch, and else nil.
	Probability *float64
	// A duration, a gap or a number is multiplied by Factor, or else drawn from Draw.
	Factor float64
	Draw   *models.Distribution
	// Shares are those of an attribute's texts.
	Shares []models.Share
}

// Steps returns what the edit does to a log. It fails if the edit needs a model.
func (e Edit) Steps() ([]Step, error) {
	s := Step{Pos: e.pos, Kind: kindsOf(e.change)[0]}
	var err error
	switch c := e.change.(type) {
	case set:
		steps, err := c.sections.steps()
		return steps, e.pos.Wrap(err)
	case insert:
		s.Names, err = []string{c.Activity}, c.describe(&s)
		if err == nil && c.Duration != "" {
			err = c.Duration.describe(&s, models.ParseDuration)
		}
	case duplicate:
		s.Names, err = []string{c.Activity}, c.describe(&s)
	case move:
		s.Names, err = []string{c.Activity}, c.describe(&s)
	case remove:
		s.Names = c
	case swap:
		s.Names = c
	case substitute:
		s.Names, s.With = []string{c.Activity}, []string{c.With}
	case skippable:
		s.Names, s.Probability = c.Activity, new(scaled(c.Probability, 1))
	case loopable:
		s.Names, s.Probability = c.Activity, new(scaled(c.Probability, 1))
	case pick:
		for _, p := range c {
			s.Names = append(s.Names, p.name)
		}
	default:
		err = needsModel(s.Kind)
	}
	return []Step{s}, e.pos.Wrap(err)
}

func needsModel(key string) error {
	return fmt.Errorf("%s needs a model; a log takes insert, remove, move, duplicate, swap, substitute, skippable, loopable, "+
		"random, and under set arrivals, attributes, branches, durations and who", key)
}

func (p place) describe(s *Step) error {
	keys := keysGiven(p)
	if p.Probability != nil {
		keys = keys[:len(keys)-1]
	}
	if len(keys) != 1 {
		return errNoPlace
	}
	s.Place, s.Neighbour = keys[0], cmp.Or(p.After, p.Before, p.ParallelTo, p.InsteadOf)
	if p.isConditional() {
		s.Probability = new(scaled(p.Probability, 1))
	}
	return nil
}

func (a amount) describe(s *Step, parse func(string) (models.Distribution, error)) (err error) {
	var isFactor bool
	if s.Factor, isFactor, err = a.factor(); isFactor {
		return err
	}
	if a.isRelative() {
		return fmt.Errorf("%s needs a model; for a log, write a factor such as x1.5, or a distribution", a)
	}
	draw, err := parse(string(a))
	s.Draw = &draw
	return err
}

func (s sections) steps() (steps []Step, err error) {
	add := func(kind, name string, pos yamlfile.Pos, describe func(*Step) error) {
		step := Step{Pos: pos, Kind: kind, Names: []string{name}}
		err, steps = cmp.Or(err, pos.Wrap(describe(&step))), append(steps, step)
	}
	for _, key := range keysGiven(s) {
		switch key {
		case "arrivals":
			add(key, "", s.Arrivals.Pos, s.Arrivals.describe)
		case "attributes":
			for _, e := range s.Attributes {
				add(key, e.Key, e.Pos, e.Value.describe)
			}
		case "who":
			for _, e := range s.Who {
				add(key, e.Key, e.Pos, func(step *Step) error { step.With = e.Value; return nil })
			}
		case "durations":
			for _, e := range s.Durations {
				add(key, e.Key, e.Pos, func(step *Step) error { return describeDuration(step, e.Value) })
			}
		case "branches":
			for _, e := range s.Branches {
				add(key, e.Key, e.Pos, func(step *Step) error { return describeBranch(step, e.Value) })
			}
		default:
			return nil, needsModel(key)
		}
	}
	if len(steps) == 0 {
		return nil, errors.New("set has no parameters; say what it changes")
	}
	return steps, err
}

func (a *arrivals) describe(s *Step) error {
	if _, isFactor, _ := a.Every.factor(); !isFactor || len(keysGiven(*a)) > 1 {
		return errors.New("a log keeps its own pattern of arrivals; write a factor for the time between them, such as arrivals: x0.5")
	}
	return a.Every.describe(s, nil)
}

func (a attribute) describe(s *Step) error {
	if len(keysGiven(a)) != 1 || a.Number == "" && len(a.Values) == 0 {
		return errors.New("an attribute of a log takes a number or values; write such as x1.2, or {values: {web: 60%}}")
	}
	for _, e := range a.Values {
		s.Shares = append(s.Shares, models.Share{Text: e.Key, Probability: float64(e.Value)})
	}
	if a.Number == "" {
		return nil
	}
	return a.Number.describe(s, models.ParseNumber)
}

func describeDuration(s *Step, lines []duration) error {
	if len(lines) != 1 || !lines[0].isDefault() || lines[0].Then == "" || lines[0].Until != "" {
		return errors.New("a duration in a log has no conditions; write such as x1.5 or 45m")
	}
	return lines[0].Then.describe(s, models.ParseDuration)
}

func describeBranch(s *Step, rules []rule) error {
	if len(rules) != 1 || rules[0].When != "" || rules[0].Then == nil || len(rules[0].Then.several) > 0 {
		return errors.New("a branch of a log is the share of the cases that have an activity; write such as 30%")
	}
	s.Probability = new(float64(rules[0].Then.one))
	return nil
}

// kindsOf returns the key of a change, or for a set those of its sections.
func kindsOf(c change) []string {
	if s, isSet := c.(set); isSet && len(keysGiven(s.sections)) > 0 {
		return keysGiven(s.sections)
	}
	for key, kind := range kinds {
		if kind.of == reflect.TypeOf(c) {
			return []string{key}
		}
	}
	panic("a change is missing from kinds")
}

// keysGiven returns the YAML keys for which a struct has a value, in its order.
func keysGiven[T any](keys T) (given []string) {
	value := reflect.ValueOf(keys)
	for _, field := range reflect.VisibleFields(value.Type()) {
		isKey := field.IsExported() && !field.Anonymous && field.Type != reflect.TypeFor[yamlfile.Pos]()
		if isKey && !value.FieldByIndex(field.Index).IsZero() {
			given = append(given, cmp.Or(field.Tag.Get("yaml"), strings.ToLower(field.Name)))
		}
	}
	return given
}
