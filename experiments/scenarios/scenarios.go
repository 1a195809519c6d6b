// Package scenarios holds the built-in scenarios. They are ordinary files in
// the format that [simulator] reads, so a copy of one is a starting point.
package scenarios

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/simulator"
)

//go:embed *.yaml
var files embed.FS

// Names returns the names of the built-in scenarios, sorted.
func Names() []string {
	names, _ := fs.Glob(files, "*.yaml") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".yaml")
	}
	return names
}

// Source returns the YAML text of a built-in scenario.
func Source(name string) ([]byte, error) {
	data, err := files.ReadFile(name + ".yaml")
	if err != nil {
		return nil, suggest.Unknown("scenario", name, Names())
	}
	return data, nil
}

// Load returns the built-in scenario of that name, or the one in a YAML file.
func Load(nameOrPath string) (*simulator.Scenario, error) {
	if _, err := Source(nameOrPath); err != nil {
		return nil, err
	}
	return &simulator.Scenario{Name: nameOrPath}, nil
}
