package modelfile

import (
	"embed"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/models"
)

//go:embed builtin
var builtin embed.FS

// Names returns the names of the built-in models, sorted.
func Names() []string {
	files, _ := fs.Glob(builtin, "builtin/*.bpmn") // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), ".bpmn")
	}
	return files
}

// BuiltinFile returns a file of a built-in model, such as "insurance.bpmn" or
// "insurance.yaml", for a user to copy and edit.
func BuiltinFile(name string) ([]byte, error) { return builtin.ReadFile("builtin/" + name) }

// loaded holds the built-in models that have been read, as most scenarios name one.
var loaded = struct {
	sync.Mutex
	byName map[string]*models.Model
}{byName: map[string]*models.Model{}}

// loadBuiltin returns a copy of a built-in model, which is read as a user's is.
func loadBuiltin(name string) (*models.Model, error) {
	if !slices.Contains(Names(), name) {
		return nil, suggest.Unknown("model", name, append(Names(), "random"))
	}
	loaded.Lock()
	defer loaded.Unlock()
	if loaded.byName[name] == nil {
		files := Source{BPMN: name + ".bpmn", Parameters: []Layer{{File: name + ".yaml"}}}
		m, err := files.Load(Options{ReadFile: BuiltinFile})
		if err != nil {
			return nil, err
		}
		loaded.byName[name] = m
	}
	return loaded.byName[name].Clone(), nil
}
