package schema

import (
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
)

// A Key is one key of a YAML file, described for people.
type Key struct {
	Name    string `json:"name"`
	Meaning string `json:"meaning"`
	HasKeys bool   `json:"has_keys"`
}

// Keys returns the keys of a kind of file, such as scenario, or those under a key,
// sorted. The path is names joined by dots. It may skip levels: each name stands
// for the nearest key so called that has keys of its own.
func Keys(path string) ([]Key, error) {
	at := yamlfile.Mapping(map[string]yamlfile.Schema{})
	for _, name := range Names() {
		at.Properties[strings.TrimSuffix(name, ".schema.json")] = Of(name)
	}
	for name := range strings.SplitSeq(strings.ToLower(path), ".") {
		below, found := sections(at), false
		if at, found = below[name]; !found {
			return nil, suggest.Unknown("section", name, slices.Sorted(maps.Keys(below)))
		}
	}
	var keys []Key
	for name, s := range under(at) {
		meaning := s.Description
		if words := wordsOf(s); words != nil {
			meaning += " One of: " + strings.Join(words, ", ") + "."
		}
		keys = append(keys, Key{name, meaning, len(under(s)) > 0})
	}
	slices.SortFunc(keys, func(a, b Key) int { return strings.Compare(a.Name, b.Name) })
	return keys, nil
}

// sections returns the keys at any depth that have keys; of namesakes, the nearest.
func sections(top yamlfile.Schema) map[string]yamlfile.Schema {
	found := map[string]yamlfile.Schema{}
	for queue := []yamlfile.Schema{top}; len(queue) > 0; queue = queue[1:] {
		keys := under(queue[0])
		for _, name := range slices.Sorted(maps.Keys(keys)) {
			if _, taken := found[name]; !taken && len(under(keys[name])) > 0 {
				found[name] = keys[name]
			}
			queue = append(queue, keys[name])
		}
	}
	return found
}

// under returns the keys of a value in any of its forms, looking through lists and
// the names that users give.
func under(s yamlfile.Schema) map[string]yamlfile.Schema {
	inner := slices.Clone(s.AnyOf)
	if s.Items != nil {
		inner = append(inner, *s.Items)
	}
	if named, ok := s.Others.(yamlfile.Schema); ok {
		inner = append(inner, named)
	}
	keys := map[string]yamlfile.Schema{}
	for _, form := range inner {
		maps.Copy(keys, under(form))
	}
	maps.Copy(keys, s.Properties)
	return keys
}

// wordsOf returns the words that a value, or each item of it, is limited to.
func wordsOf(s yamlfile.Schema) []string {
	if len(s.AnyOf) == 2 && s.AnyOf[1].Items != nil {
		return s.AnyOf[0].Enum
	}
	return s.Enum
}
