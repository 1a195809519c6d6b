// Package schema describes driftbench's YAML files as JSON Schemas, from which an
// editor offers keys, explains them and marks mistakes. driftbench itself reads
// the files with package yamlfile; tests hold the two to the same keys and words.
package schema

import (
	"maps"
	"slices"

	"github.com/driftbench/driftbench/internal/yamlfile"
)

// A Schema is the part of JSON Schema that the files need. It marshals as JSON.
type Schema struct {
	Dialect     string   `json:"$schema,omitempty"`
	Description string   `json:"description,omitempty"`
	Type        []string `json:"type,omitempty"`
	Enum        []string `json:"enum,omitempty"`
	Minimum     *float64 `json:"minimum,omitempty"`
	Maximum     *float64 `json:"maximum,omitempty"`
	Pattern     string   `json:"pattern,omitempty"`
	AnyOf       []Schema `json:"anyOf,omitempty"`
	Items       *Schema  `json:"items,omitempty"`
	Properties  keys     `json:"properties,omitempty"`
	Required    []string `json:"required,omitempty"`
	// Others is false, or the Schema of the keys that users name.
	Others        any `json:"additionalProperties,omitempty"`
	MaxProperties int `json:"maxProperties,omitempty"`
}

type keys map[string]Schema

var files = map[string]func() Schema{
	"scenario.schema.json":   scenario,
	"parameters.schema.json": parameters,
	"experiment.schema.json": experiment,
}

// Names returns the file names of the schemas, sorted.
func Names() []string { return slices.Sorted(maps.Keys(files)) }

// Of returns the schema that has one of the [Names].
func Of(name string) Schema {
	s := files[name]()
	s.Dialect = "http://json-schema.org/draft-07/schema#"
	s.Properties["format"] = whole(1, "The version of this layout.").upTo(yamlfile.Format)
	return s
}

// text is any single value, as a name may well look like a number.
func text(description string) Schema {
	return Schema{Description: description, Type: []string{"string", "number", "boolean"}}
}

func word(description string, words ...string) Schema {
	return Schema{Description: description, Enum: words}
}

func flag(description string) Schema {
	return Schema{Description: description, Type: []string{"boolean"}}
}

func whole(least float64, description string) Schema {
	return Schema{Description: description, Type: []string{"integer"}, Minimum: &least}
}

// number is 0 or more.
func number(description string) Schema {
	return Schema{Description: description, Type: []string{"number"}, Minimum: new(0.0)}
}

func (s Schema) upTo(most float64) Schema {
	s.Maximum = &most
	return s
}

// mapping has the keys of all the sets, and no others.
func mapping(description string, sets ...keys) Schema {
	s := Schema{Description: description, Type: []string{"object"}, Properties: keys{}, Others: false}
	for _, set := range sets {
		maps.Copy(s.Properties, set)
	}
	return s
}

func (s Schema) requiring(names ...string) Schema {
	s.Required = names
	return s
}

// byName is a mapping whose keys the user chooses.
func byName(description string, value Schema) Schema {
	return Schema{Description: description, Type: []string{"object"}, Others: value}
}

func either(description string, forms ...Schema) Schema {
	return Schema{Description: description, AnyOf: forms}
}

// list is a list, or one item that stands for a list of one.
func list(description string, item Schema) Schema {
	return either(description, item, Schema{Type: []string{"array"}, Items: &item})
}

// shortOr is a mapping in which the value of one key may stand for the whole.
func shortOr(key string, long Schema) Schema {
	return either(long.Description, long.Properties[key], long)
}
