// Package edits changes a process model: it is the "what" of a drift, while
// the simulator has the "when" and the "how".
//
// An [Edit] is a change pattern on the control flow, a set of [Parameters], a
// dependency, or a seeded random pick of these. It is written in YAML, and names
// what it changes by activity. Edits keep a sound model sound, and keep the ids
// of all the nodes that they do not remove.
package edits

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
)

// An Edit is one change to a model. Make one with [Parse].
type Edit struct {
	change change
	pos    yamlfile.Pos
}

// Options say how an edit is applied.
type Options struct {
	// Strength is how far the edit goes: 0 is no change, 1 is as written, and
	// more goes further. It counts only if [Edit.HasStrength].
	Strength float64
	// Seed decides a random edit.
	Seed uint64
}

// An Effect is what an edit did, for the ground truth.
type Effect struct {
	Description  string
	Perspectives []drift.Perspective
	drift.Subject
	// Kinds are the keys of the edits, or for a set those of its sections.
	Kinds []string
}

// Combine returns the effect of several edits together.
func Combine(effects ...Effect) (all Effect) {
	var descriptions []string
	for _, e := range effects {
		if e.Description != "" {
			descriptions = append(descriptions, e.Description)
		}
		all.Perspectives = distinct(append(all.Perspectives, e.Perspectives...))
		all.Activities = distinct(append(all.Activities, e.Activities...))
		all.Attributes = distinct(append(all.Attributes, e.Attributes...))
		all.Kinds = distinct(append(all.Kinds, e.Kinds...))
		all.Arrivals = all.Arrivals || e.Arrivals
	}
	all.Description = strings.Join(descriptions, "; ")
	return all
}

// A change is one kind of edit. It works in place, on a valid model.
type change interface {
	apply(m *models.Model, options Options) (Effect, error)
	hasStrength() bool
}

// kinds holds each kind of change, by its key.
var kinds = map[string]kind{
	"set":        kindOf[set]("Changes parameters."),
	"insert":     kindOf[insert]("Adds an activity."),
	"remove":     kindOf[remove]("Takes activities out."),
	"move":       kindOf[move]("Takes an activity elsewhere."),
	"duplicate":  kindOf[duplicate]("Has an activity done in another place too."),
	"swap":       kindOf[swap]("Exchanges two activities."),
	"substitute": kindOf[substitute]("Puts one activity in the place of another."),
	"skippable":  kindOf[skippable]("Lets cases skip activities."),
	"loopable":   kindOf[loopable]("Lets cases repeat activities."),
	"sequence":   kindOf[toSequence]("Puts parallel or alternative activities in a row."),
	"parallel":   kindOf[toParallel]("Makes activities parallel."),
	"choice":     kindOf[toChoice]("Makes activities alternatives."),
	"depend":     kindOf[depend]("Makes a branch depend on something, and keeps every activity's frequency."),
	"random":     kindOf[pick]("Lets the seed pick an edit of one of these patterns."),
}

type kind struct {
	of     reflect.Type
	doc    string
	schema func() yamlfile.Schema
	decode func(yamlfile.Node) (change, error)
}

func kindOf[T change](doc string) kind {
	return kind{reflect.TypeFor[T](), doc, yamlfile.SchemaOf[T], func(n yamlfile.Node) (change, error) {
		var c T
		err := n.Decode(&c)
		return c, err
	}}
}

// Parse reads one edit, such as "swap: [Check, Approve]".
func Parse(text string) (Edit, error) {
	var e Edit
	if err := yamlfile.Decode("edit", []byte(text), &e); err != nil || e.change != nil {
		return e, err
	}
	return e, errOneKey
}

var errOneKey = errors.New("an edit has one key, such as swap: [A, B]; begin each further edit with a dash")

// UnmarshalNode reads an edit that stands inside another YAML file.
func (e *Edit) UnmarshalNode(n yamlfile.Node) error {
	var keys yamlfile.Map[yamlfile.Node]
	if err := n.Decode(&keys); err != nil {
		return err
	}
	if len(keys) != 1 {
		return errOneKey
	}
	key := keys[0]
	kind, ok := kinds[strings.ToLower(key.Key)]
	if _, isSection := reflect.TypeFor[sections]().FieldByNameFunc(func(name string) bool { return strings.EqualFold(name, key.Key) }); isSection {
		return key.Errorf("%[1]s is a parameter; put it under set, as in set: {%[1]s: ...}", key.Key)
	} else if !ok {
		return key.Wrap(suggest.Unknown("edit", key.Key, slices.Sorted(maps.Keys(kinds))))
	}
	if key.Value.IsZero() {
		return key.Errorf("%s has no value; say what it changes", key.Key)
	}
	var err error
	e.pos = key.Pos
	e.change, err = kind.decode(key.Value)
	return err
}

// Schema describes what UnmarshalNode reads.
func (*Edit) Schema() yamlfile.Schema {
	s := yamlfile.Mapping(map[string]yamlfile.Schema{})
	for key, kind := range kinds {
		value := kind.schema()
		value.Description = kind.doc
		s.Properties[key] = value
	}
	s.MaxProperties = 1
	return s
}

// HasStrength reports whether the edit can be made weaker or stronger. One that
// cannot, such as a swap, is weakened by giving it to fewer cases.
func (e Edit) HasStrength() bool { return e.change.hasStrength() }

// Apply returns a changed copy of m, which must be valid, and what changed. An
// error names the edit's file and line.
func (e Edit) Apply(m *models.Model, options Options) (*models.Model, Effect, error) {
	if !e.HasStrength() {
		options.Strength = 1
	}
	if !(options.Strength >= 0) {
		return nil, Effect{}, e.pos.Errorf("the strength is %g; use 0 or more", options.Strength)
	}
	changed := m.Clone()
	effect, err := applyNamed(e.change, changed, options)
	if err != nil {
		return nil, Effect{}, e.pos.Wrap(err)
	}
	if err := changed.Validate(); err != nil {
		return nil, Effect{}, e.pos.Wrap(fmt.Errorf("after this edit, at strength %g: %w", options.Strength, err))
	}
	return changed, effect, nil
}

// applyNamed applies a change, and names its kind unless it has picked another.
func applyNamed(c change, m *models.Model, options Options) (Effect, error) {
	effect, err := c.apply(m, options)
	if effect.Kinds == nil {
		effect.Kinds = kindsOf(c)
	}
	return effect, err
}

// controlFlow is the effect of a change pattern on the given activities.
func controlFlow(description string, activities ...string) Effect {
	return Effect{Description: description, Perspectives: []drift.Perspective{drift.ControlFlow}, Subject: drift.Subject{Activities: distinct(activities)}}
}
