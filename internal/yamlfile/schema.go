package yamlfile

import (
	"encoding"
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// A Schema is the part of JSON Schema that the files need. It marshals as JSON.
type Schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Description string            `json:"description,omitempty"`
	Type        []string          `json:"type,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Minimum     *float64          `json:"minimum,omitempty"`
	Maximum     *float64          `json:"maximum,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
	AnyOf       []Schema          `json:"anyOf,omitempty"`
	Items       *Schema           `json:"items,omitempty"`
	Properties  map[string]Schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
	// Others is false, or the Schema of the keys that users name.
	Others        any `json:"additionalProperties,omitempty"`
	MaxProperties int `json:"maxProperties,omitempty"`
}

// A describer reads itself in forms that its Go type does not show.
type describer interface{ Schema() Schema }

// FileSchema returns the schema of a file that [Decode] reads into a T.
func FileSchema[T any](description string) Schema {
	s := SchemaOf[T]()
	s.Dialect, s.Description = "http://json-schema.org/draft-07/schema#", description
	s.Properties["format"] = Schema{Description: "The version of this layout.", Type: []string{"integer"}, Minimum: new(1.0), Maximum: new(float64(Format))}
	return s
}

// SchemaOf describes the values that decode into a T.
func SchemaOf[T any]() Schema { return schemaOf(reflect.TypeFor[T]()) }

// Either describes a value that has any of the forms.
func Either(forms ...Schema) Schema { return Schema{AnyOf: forms} }

// Words describes a text that is one of the words.
func Words(words ...string) Schema { return Schema{Enum: words} }

// Matching describes a text that the regular expression matches whole.
func Matching(pattern string) Schema {
	return Schema{Type: []string{"string"}, Pattern: "^" + pattern + "$"}
}

// ListOf describes a list, or one item that stands for a list of one.
func ListOf(item Schema) Schema { return Either(item, Schema{Type: []string{"array"}, Items: &item}) }

// Mapping describes a value that has only these keys.
func Mapping(keys map[string]Schema) Schema {
	return Schema{Type: []string{"object"}, Properties: keys, Others: false}
}

// Schema describes the value alone.
func (At[T]) Schema() Schema { return SchemaOf[T]() }

// Schema describes a mapping with any keys.
func (Map[T]) Schema() Schema { return SchemaOf[map[string]T]() }

// schemaOf follows [Node.decode].
func schemaOf(t reflect.Type) Schema {
	text := Schema{Type: []string{"string", "number", "boolean"}} // as a name may well look like a number
	value := reflect.New(t)
	switch custom := value.Interface().(type) {
	case describer:
		return custom.Schema()
	case encoding.TextUnmarshaler:
		return text
	}
	switch t.Kind() {
	case reflect.Pointer:
		return schemaOf(t.Elem())
	case reflect.Struct:
		return structSchema(value.Elem())
	case reflect.Map:
		return Schema{Type: []string{"object"}, Others: schemaOf(t.Elem())}
	case reflect.Slice:
		return ListOf(schemaOf(t.Elem()))
	case reflect.String:
		return text
	case reflect.Bool:
		return Schema{Type: []string{"boolean"}}
	case reflect.Float64:
		return Schema{Type: []string{"number"}, Minimum: new(0.0)}
	}
	return Schema{Type: []string{"integer"}, Minimum: new(0.0)}
}

func structSchema(value reflect.Value) Schema {
	long := Mapping(map[string]Schema{})
	var forms []Schema
	for _, f := range (Node{}).fields(value) {
		s := schemaOf(f.Type()).limited(f.tag)
		s.Description = f.tag.Get("doc")
		if long.Properties[f.key] = s; f.is("required") {
			long.Required = append(long.Required, f.key)
		}
		if f.is("short") {
			forms = append(forms, s)
		}
	}
	if forms == nil {
		return long
	}
	return Either(append(forms, long)...)
}

// limited applies a field's tags words, least and most to each single value in it.
func (s Schema) limited(tag reflect.StructTag) Schema {
	if words := tag.Get("words"); words != "" && slices.Contains(s.Type, "string") {
		return Words(strings.Fields(words)...)
	}
	for name, bound := range map[string]**float64{"least": &s.Minimum, "most": &s.Maximum} {
		if text, given := tag.Lookup(name); given && (slices.Equal(s.Type, []string{"number"}) || slices.Equal(s.Type, []string{"integer"})) {
			*bound = nil // which is what a word such as none asks for
			if x, err := strconv.ParseFloat(text, 64); err == nil {
				*bound = &x
			}
		}
	}
	s.AnyOf = slices.Clone(s.AnyOf)
	for i, form := range s.AnyOf {
		s.AnyOf[i] = form.limited(tag)
	}
	if s.Items != nil {
		s.Items = new(s.Items.limited(tag))
	}
	return s
}
