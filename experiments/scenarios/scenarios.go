package scenarios

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/simulator"
)

//go:embed *.yaml hard/*.yaml
var files embed.FS

// sources holds the text of each scenario, by name. A file at the top is one
// scenario. A file in a folder is a series of documents, each of which opens with its name.
var sources = sync.OnceValue(func() map[string]string {
	byName := map[string]string{}
	singles, _ := fs.Glob(files, "*.yaml") // the patterns are valid
	series, _ := fs.Glob(files, "*/*.yaml")
	for _, file := range singles {
		byName[strings.TrimSuffix(file, ".yaml")] = text(file)
	}
	for _, file := range series {
		for _, document := range strings.Split(text(file), "---\n")[1:] {
			line, _, _ := strings.Cut(document, "\n")
			byName[strings.TrimPrefix(line, "name: ")] = "format: 1\n" + document
		}
	}
	return byName
})

func text(file string) string {
	data, _ := files.ReadFile(file) // it is embedded
	return string(data)
}

// Names returns the names of the built-in scenarios, sorted.
func Names() []string { return slices.Sorted(maps.Keys(sources())) }

// Source returns the YAML text of a built-in scenario.
func Source(name string) ([]byte, error) {
	source, ok := sources()[name]
	if !ok {
		return nil, suggest.Unknown("scenario", name, Names())
	}
	return []byte(source), nil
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
