package experiments

import (
	"embed"
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/driftbench/driftbench/internal/suggest"
)

//go:embed suites/*.yaml
var suiteFiles embed.FS

// A Suite is a built-in experiment. It is an ordinary experiment file, so a copy
// of its source is a starting point.
type Suite struct {
	Name, Description string
	Source            []byte
}

// SuiteNames returns the names of the built-in suites, sorted.
func SuiteNames() []string {
	names, _ := fs.Glob(suiteFiles, "suites/*.yaml") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".yaml")
	}
	return names
}

// LookupSuite returns the built-in suite of that name.
func LookupSuite(name string) (Suite, error) {
	source, err := suiteFiles.ReadFile("suites/" + name + ".yaml")
	if err != nil {
		return Suite{}, suggest.Unknown("suite", name, SuiteNames())
	}
	f, err := parseFile(name, source)
	return Suite{name, f.Description, source}, err
}

// shipped returns the names of the detectors that come with driftbench, as the
// benchmark lists them all. The registry also holds those of a user's program.
var shipped = sync.OnceValue(func() (names []string) {
	f, _ := readFile("benchmark") // it is built in, and tested
	for _, e := range f.Detectors {
		name, _, _ := strings.Cut(e.Detector, ":")
		names = append(names, name)
	}
	return names
})
