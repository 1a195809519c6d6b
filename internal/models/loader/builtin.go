package loader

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
func Names() []string { return stems(".bpmn") }

// Habits returns the names of the built-in parameter files that suit any model, sorted.
func Habits() []string {
	owned := Names()
	return slices.DeleteFunc(stems(".yaml"), func(name string) bool { return slices.Contains(owned, name) })
}

func stems(extension string) []string {
	files, _ := fs.Glob(builtin, "builtin/*"+extension) // the pattern is well formed
	for i, file := range files {
		files[i] = strings.TrimSuffix(path.Base(file), extension)
	}
	return files
}

// BuiltinFile returns a file of a built-in model or habit, such as
// "insurance.bpmn" or "office-hours.yaml", for a user to copy and edit.
func BuiltinFile(name string) ([]byte, error) { return builtin.ReadFile("builtin/" + name) }

// Describe returns what a built-in model or habit is: the first sentence of the
// comment that opens its parameters. It is empty for any other name.
func Describe(name string) string {
	data, _ := BuiltinFile(name + ".yaml")
	comment, _, _ := strings.Cut(strings.ReplaceAll(string(data), "\n# ", " "), "\n")
	sentence, _, _ := strings.Cut(strings.TrimPrefix(comment, "# "), ". ")
	return strings.TrimSuffix(sentence, ".")
}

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
