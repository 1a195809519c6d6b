package schema_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"go.yaml.in/yaml/v4"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/schema"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/simulator"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// compiled holds the schemas as a validator that is not ours reads them.
var compiled = func() map[string]*jsonschema.Schema {
	all, compiler := map[string]*jsonschema.Schema{}, jsonschema.NewCompiler()
	for _, name := range schema.Names() {
		err := compiler.AddResource(name, must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(schema.Of(name)))))))
		all[strings.TrimSuffix(name, ".schema.json")] = must(must(compiler, err).Compile(name))
	}
	return all
}()

// withTextKeys makes text of a key such as true, as JSON needs and editors do.
func withTextKeys(n *yaml.Node) *yaml.Node {
	for i, inner := range n.Content {
		if withTextKeys(inner); n.Kind == yaml.MappingNode && i%2 == 0 && inner.Value != "<<" {
			inner.Tag = "!!str"
		}
	}
	return n
}

func validate(kind string, text []byte) error {
	var root yaml.Node
	var document any
	if err := errors.Join(yaml.Load(text, &root), withTextKeys(&root).Decode(&document)); err != nil {
		return err
	}
	return compiled[kind].Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(document))))))
}

func glob(t *testing.T, patterns ...string) (paths []string) {
	for _, pattern := range patterns {
		paths = append(paths, must(filepath.Glob("../../"+pattern))...)
	}
	if len(paths) == 0 {
		t.Fatalf("nothing matches %q", patterns)
	}
	return paths
}

func TestBuiltinFilesAreValid(t *testing.T) {
	for kind, folder := range map[string]string{
		"scenario": "experiments/scenarios", "parameters": "internal/models/loader/builtin", "experiment": "experiments/suites",
	} {
		for _, path := range glob(t, folder+"/*.yaml") {
			if err := validate(kind, must(os.ReadFile(path))); err != nil {
				t.Errorf("%s: %v", path, err)
			}
		}
	}
}

var yamlBlock = regexp.MustCompile("(?ms)^```yaml file=[^\n]*\n(.*?)^```$")

func TestExamplesAreValid(t *testing.T) {
	for _, path := range glob(t, "*.md", "docs/*.md", "docs/*/*.md", "examples/*.yaml") {
		text := must(os.ReadFile(path))
		examples := yamlBlock.FindAllSubmatch(text, -1)
		if filepath.Ext(path) == ".yaml" {
			examples = [][][]byte{{nil, text}}
		}
		for _, example := range examples {
			errs := []error{validate("scenario", example[1]), validate("parameters", example[1]), validate("experiment", example[1])}
			if !slices.Contains(errs, nil) {
				t.Errorf("%s: no schema fits\n%s%v", path, example[1], errors.Join(errs...))
			}
		}
	}
}

func TestMistakesAreInvalid(t *testing.T) {
	for _, c := range []struct{ kind, text, right, wrong string }{
		{"scenario", "{model: insurance, cases: 10}", "cases", "casse"},
		{"scenario", "{model: insurance, cases: 10}", "10", "many"},
		{"scenario", "{model: insurance, format: 1}", "1", "2"},
		{"scenario", "{model: insurance, drifts: [{at: 5, shape: gradual}]}", "gradual", "gradial"},
		{"scenario", "{model: insurance, drifts: {change: {insert: {activity: X, after: A}}}}", "after", "aftr"},
		{"parameters", "pools: {clerks: {size: 3}}", "size", "sise"},
		{"parameters", "branches: {A: [{when: x, then: 30%}]}", "when", "wen"},
		{"parameters", "branches: {A: 0.5}", "0.5", "1.5"},
		{"experiment", "detectors: [{detector: emd, grid: {k: [2, 3]}}]", "grid", "grids"},
	} {
		if err := validate(c.kind, []byte(c.text)); err != nil {
			t.Errorf("%s: %v", c.text, err)
		}
		if text := strings.Replace(c.text, c.right, c.wrong, 1); validate(c.kind, []byte(text)) == nil {
			t.Errorf("%s passes", text)
		}
	}
}

// unknown is neither a key nor a word of any file.
const unknown = "zzz"

// probe calls try for each set of keys or words in s, with a document that has
// an unknown one there. Within puts a value of s into the document.
func probe(s yamlfile.Schema, within func(any) any, try func(document any, valid []string)) {
	under := func(key string) func(any) any {
		return func(value any) any { return within(completed(s, key, value)) }
	}
	if s.Enum != nil {
		try(within(unknown), s.Enum)
	}
	if s.Properties != nil {
		try(under(unknown)(1), slices.Collect(maps.Keys(s.Properties)))
	}
	for key, value := range s.Properties {
		probe(value, under(key), try)
	}
	if value, ok := s.Others.(yamlfile.Schema); ok {
		probe(value, under("name"), try)
	}
	for _, form := range s.AnyOf { // an item stands for its list, so lists need no probe of their own
		probe(form, within, try)
	}
}

// completed returns a mapping with one key, and what it takes for a reader to get to it.
func completed(s yamlfile.Schema, key string, value any) map[string]any {
	m := map[string]any{}
	for _, required := range s.Required {
		m[required] = map[string]any{"model": "insurance", "name": "a", "when": "a"}[required]
	}
	m[key] = value
	return m
}

// TestKeysAndWordsAreTheReaders learns from a reader's refusal what it would have taken.
func TestKeysAndWordsAreTheReaders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file.yaml")
	for name, read := range map[string]func([]byte) error{
		"scenario.schema.json":   func(data []byte) error { _, err := simulator.Parse(path, data); return err },
		"parameters.schema.json": func(data []byte) error { _, err := edits.ParseParameters(path, data); return err },
		"experiment.schema.json": func(data []byte) error {
			_, err := experiments.NewPlan(t.Context(), must(path, os.WriteFile(path, data, 0o666)), experiments.Options{Studies: report.Studies()})
			return err
		},
	} {
		s := schema.Of(name)
		delete(s.Properties, "format") // which is read apart from the other keys
		probe(s, func(document any) any { return document }, func(document any, valid []string) {
			text := must(json.Marshal(document))
			err := read(text)
			refusal, ok := errors.AsType[*suggest.UnknownError](err)
			if !ok || refusal.Name != unknown {
				t.Errorf("%s: got %v, want a refusal of %s", text, err, unknown)
			} else if got, want := slices.Sorted(slices.Values(valid)), slices.Sorted(slices.Values(refusal.Valid)); !slices.Equal(got, want) {
				t.Errorf("%s: the schema has %q, and the reader takes %q", text, got, want)
			}
		})
	}
}

func TestEveryKeyIsDescribed(t *testing.T) {
	var check func(s yamlfile.Schema)
	check = func(s yamlfile.Schema) {
		for key, value := range s.Properties {
			if check(value); value.Description == "" {
				t.Errorf("%s has no description", key)
			}
		}
		if value, ok := s.Others.(yamlfile.Schema); ok {
			check(value)
		}
		for _, form := range s.AnyOf {
			check(form)
		}
	}
	for _, name := range schema.Names() {
		check(schema.Of(name))
	}
}
