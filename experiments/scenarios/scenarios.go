// Package scenarios holds the built-in scenarios. They are ordinary files in
// the format that [simulator] reads, so a copy of one is a starting point.
package scenarios

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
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
	slices.Sort(names)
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

// Load returns the built-in scenario of that name, or else the one in that file.
func Load(nameOrPath string) (*simulator.Scenario, error) {
	data, unknown := Source(nameOrPath)
	if unknown == nil {
		return simulator.Parse(nameOrPath+".yaml", data)
	}
	if strings.EqualFold(filepath.Ext(nameOrPath), ".bpmn") {
		return nil, fmt.Errorf("%s is a model; name it in a scenario, a YAML file with the line model: %s", nameOrPath, filepath.Base(nameOrPath))
	}
	data, err := yamlfile.ReadFile(nameOrPath)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(nameOrPath, `./\`) {
		return nil, unknown
	} else if err != nil {
		return nil, err
	}
	return simulator.Parse(nameOrPath, data)
}
