// Package schema lists the JSON Schemas of driftbench's YAML files, from which an
// editor offers keys, explains them and marks mistakes. Each is derived from the
// types that the file is read into, as package yamlfile describes.
package schema

import (
	"maps"
	"slices"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/simulator"
)

var files = map[string]func() yamlfile.Schema{
	"scenario.schema.json":   simulator.Schema,
	"experiment.schema.json": experiments.Schema,
	"parameters.schema.json": func() yamlfile.Schema {
		return yamlfile.FileSchema[edits.Parameters]("A model's parameters. What is not given stays as it is.")
	},
}

// Names returns the file names of the schemas, sorted.
func Names() []string { return slices.Sorted(maps.Keys(files)) }

// Of returns the schema that has one of the [Names].
func Of(name string) yamlfile.Schema { return files[name]() }
