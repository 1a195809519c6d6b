// Package loader turns the `model` of a scenario into a model that is ready
// to simulate: a graph from a BPMN file, a built-in model or a seed, with
// parameters laid over it and defaults for the rest.
package loader

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/inputs"
	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/internal/models/prosimos"
	"github.com/driftbench/driftbench/internal/models/random"
	"github.com/driftbench/driftbench/internal/yamlfile"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
)

// mostLayers is the limit on the sets of parameters of one model.
const mostLayers = 100

// ReadFile returns the bytes of a file, reading no further than it takes to
// refuse one that is too large for a model or its parameters.
func ReadFile(path string) ([]byte, error) {
	file, err := inputs.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, max(bpmn.MaxBytes, prosimos.MaxBytes)+1))
}

// A Source says where a model comes from. It has one of Builtin, BPMN and
// Random. In YAML, a built-in name, a file or the word random may stand alone.
type Source struct {
	Builtin string `doc:"A built-in model, such as insurance; driftbench list models has them."`
	BPMN    string `doc:"A BPMN file. Paths start from the scenario's folder."`
	// Process chooses among the processes of a BPMN file.
	Process    string  `doc:"One of the BPMN file's processes, by its name, its id or its pool's name."`
	Random     *Random `doc:"A random block-structured model."`
	Parameters []Layer `doc:"Each is laid over those before it."`
	pos        yamlfile.Pos
}

// Random asks for a random model.
type Random struct {
	random.Options
	// Seed fixes the model. Without it, each run's seed gives another.
	Seed *uint64 `doc:"Fixes the model. Without it, each run's seed gives another."`
}

// A Layer is one set of parameters: a file, one of the [Habits], or what stands in its place.
type Layer struct {
	File   string
	Inline edits.Parameters
}

// UnmarshalNode reads either form.
func (l *Layer) UnmarshalNode(n yamlfile.Node) error {
	if n.IsScalar() {
		return n.Decode(&l.File)
	}
	return n.Decode(&l.Inline)
}

// Schema describes what UnmarshalNode reads.
func (*Layer) Schema() yamlfile.Schema {
	return yamlfile.Either(yamlfile.SchemaOf[string](), yamlfile.SchemaOf[edits.Parameters]())
}

func (l Layer) isProsimos() bool { return strings.EqualFold(filepath.Ext(l.File), ".json") }

// Named returns the source that a built-in name, a file or the word random stands for.
func Named(name string) Source {
	switch {
	case name == "random":
		return Source{Random: &Random{}}
	case strings.ContainsAny(name, `./\`):
		return Source{BPMN: name}
	}
	return Source{Builtin: name}
}

// UnmarshalNode reads a source that stands inside a YAML file.
func (s *Source) UnmarshalNode(n yamlfile.Node) error {
	type long Source
	*s = Named(n.Text())
	if s.pos = n.Pos; n.IsScalar() {
		return nil
	}
	return n.Decode((*long)(s))
}

// Schema describes what UnmarshalNode reads.
func (*Source) Schema() yamlfile.Schema {
	type long Source
	return yamlfile.Either(yamlfile.SchemaOf[string](), yamlfile.SchemaOf[long]())
}

// VariesBySeed reports whether the model depends on [Options.Seed].
func (s Source) VariesBySeed() bool { return s.Random != nil && s.Random.Seed == nil }

// Options say how a source is loaded.
type Options struct {
	// Dir is the folder that relative paths start from.
	Dir string
	// Seed decides a random model that has no seed of its own.
	Seed uint64
	// ReadFile reads every file that is not built in. The default is [ReadFile].
	ReadFile func(path string) ([]byte, error)
}

func (o Options) read(file string) (path string, data []byte, err error) {
	if path = filepath.FromSlash(file); !filepath.IsAbs(path) {
		path = filepath.Join(o.Dir, path)
	}
	if o.ReadFile == nil {
		o.ReadFile = ReadFile
	}
	data, err = o.ReadFile(path)
	return path, data, err
}

// Load returns the model, which is valid. An error names the file and line.
func (s Source) Load(options Options) (*models.Model, error) {
	m, err := s.base(options)
	if err != nil {
		return nil, s.pos.Wrap(err)
	}
	for _, layer := range s.Parameters {
		if err := layer.apply(m, options); err != nil {
			return nil, s.pos.Wrap(err)
		}
	}
	noteDefaults(m)
	staff(m)
	if err := m.Validate(); err != nil {
		return nil, s.pos.Wrap(err)
	}
	return m, nil
}

func (s Source) base(options Options) (*models.Model, error) {
	given := slices.DeleteFunc([]bool{s.Builtin != "", s.BPMN != "", s.Random != nil}, func(b bool) bool { return !b })
	switch {
	case len(given) != 1:
		return nil, errors.New("a model has one of builtin, bpmn and random; write such as bpmn: process.bpmn")
	case len(s.Parameters) > mostLayers:
		return nil, fmt.Errorf("the model has more than %d sets of parameters; merge some", mostLayers)
	case s.Process != "" && s.BPMN == "":
		return nil, errors.New("process chooses within a BPMN file; remove it")
	case s.Random != nil:
		return random.Model(s.Random.Options, *cmp.Or(s.Random.Seed, &options.Seed))
	case s.Builtin != "":
		return loadBuiltin(s.Builtin)
	}
	path, data, err := options.read(s.BPMN)
	if err != nil {
		return nil, err
	}
	return bpmn.Read(path, data, bpmn.Options{Process: s.Process, Prosimos: slices.ContainsFunc(s.Parameters, Layer.isProsimos)})
}

func (l Layer) apply(m *models.Model, options Options) error {
	if l.File == "" {
		return l.Inline.Apply(m)
	}
	if slices.Contains(Habits(), l.File) {
		l.File, options = l.File+".yaml", Options{ReadFile: BuiltinFile}
	}
	path, data, err := options.read(l.File)
	if err != nil {
		return err
	}
	if l.isProsimos() {
		return prosimos.Apply(m, path, data)
	}
	parameters, err := edits.ParseParameters(path, data)
	if err != nil {
		return err
	}
	return parameters.Apply(m)
}
