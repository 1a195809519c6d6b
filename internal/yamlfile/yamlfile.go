// Package yamlfile is the strict reader of every YAML file that driftbench
// takes. Each error begins with the file and line.
//
// Values decode into structs (by `yaml` tag, else lower-case field name;
// embedded structs are inlined), pointers, slices, maps with text keys, text,
// finite numbers and booleans. A key that is absent or has no value leaves its
// field as it was, so defaults are set beforehand. One value stands for a list
// of one. Field names match in any letter case, with - or _ alike. The value
// of a field tagged `yaml:",short"` may stand alone for its struct.
//
// A value remembers its line as an [At], in a [Map], or in a struct's field of
// type [Pos]. A type reads itself as an [Unmarshaler] or as an
// [encoding.TextUnmarshaler]; a [Node] puts the decoding off until later.
//
// [SchemaOf] derives a JSON Schema from the same types. It takes a key's description
// from the tag `doc`, and its limits from `words`, `least` (by default 0), `most` and
// the yaml option `required`; these advise an editor, and the reader checks for itself.
// A type that reads itself in other forms describes them with a method Schema.
package yamlfile

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"

	"github.com/driftbench/driftbench/internal/inputs"
)

// Format is the version of the YAML formats. A file states it under the key
// `format`, or leaves it out.
const Format = 1

// The limits of a file. Values are counted with every alias expanded.
const (
	maxBytes  = 2 << 20
	maxDepth  = 64
	maxValues = 1 << 20
)

// ReadFile returns the bytes of a file, reading no further than [Decode] needs
// to refuse one that is too large.
func ReadFile(path string) ([]byte, error) {
	file, err := inputs.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, maxBytes+1))
}

// Decode reads the one document in data, which must be a mapping, into the
// value that out points to. It checks the key `format` itself, so out has no
// field for it. An empty document leaves out as it is. Errors begin with name.
func Decode(name string, data []byte, out any) error {
	root, err := parse(name, data)
	if err != nil || root.isNull() {
		return err
	}
	entries, err := root.entries()
	if err != nil {
		return err
	}
	body := &yaml.Node{Kind: yaml.MappingNode, Line: root.Line}
	for _, e := range entries {
		if fold(e.key.Text()) != "format" {
			body.Content = append(body.Content, e.key.node, e.value.node)
		} else if err := checkFormat(e.value); err != nil {
			return err
		}
	}
	return root.child(body).Decode(out)
}

func checkFormat(n Node) error {
	version := Format
	if err := n.Decode(&version); err != nil || version < 1 {
		return n.Errorf("format is the version of the file's layout; write format: %d", Format)
	}
	if version > Format {
		return n.Errorf("format %d is newer than this driftbench reads; upgrade driftbench", version)
	}
	return nil
}

func parse(name string, data []byte) (Node, error) {
	file := Node{Pos: Pos{File: name}}
	if len(data) > maxBytes {
		return file, file.Errorf("the file is larger than %d MB, the limit for YAML; check that it is the right file", maxBytes>>20)
	}
	var documents []yaml.Node
	err := yaml.Load(data, &documents, yaml.WithAllDocuments(), yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(maxDepth))))
	if syntax, ok := errors.AsType[*yaml.LoadError](err); ok {
		return file, Pos{name, syntax.Mark.Line}.Errorf(
			"not valid YAML: %s; indent with spaces, close every bracket, and quote text that holds : or #", syntax.Message)
	} else if err != nil {
		return file, file.Wrap(err)
	}
	var roots []Node
	for i := range documents {
		roots = append(roots, file.child(&documents[i]))
	}
	switch roots = slices.DeleteFunc(roots, Node.isNull); len(roots) {
	case 0:
		return file, nil
	case 1:
		budget := maxValues
		return roots[0], roots[0].checkSize(maxDepth, &budget)
	}
	return file, roots[1].Errorf("a second document begins here; remove the --- line, or keep one document to a file")
}

// checkSize walks the tree as decoding would, so that an alias that contains
// itself, or aliases that multiply, are refused before anything is built.
func (n Node) checkSize(depth int, budget *int) error {
	if *budget--; *budget < 0 {
		return n.Errorf("with its aliases expanded, the file has more than %d values; use fewer aliases", maxValues)
	}
	if depth < 0 {
		return n.Errorf("values nest more than %d deep; check that no alias contains itself", maxDepth)
	}
	for _, inner := range n.node.Content {
		if err := n.child(inner).checkSize(depth-1, budget); err != nil {
			return err
		}
	}
	return nil
}

// A Pos is a line in a file. The zero Pos, which a value made in Go has, adds
// nothing to an error. It is left out of JSON, so that moving a value in its
// file does not change a hash of it.
type Pos struct {
	File string `json:"-"`
	Line int    `json:"-"`
}

// Errorf returns an error that begins with the file and line.
func (p Pos) Errorf(format string, args ...any) error { return p.Wrap(fmt.Errorf(format, args...)) }

// Wrap puts the file and line before err, unless err is nil or has its own.
func (p Pos) Wrap(err error) error {
	if _, placed := errors.AsType[placedError](err); placed || err == nil || p == (Pos{}) {
		return err
	}
	return placedError{p, err}
}

type placedError struct {
	pos Pos
	err error
}

func (e placedError) Unwrap() error { return e.err }

func (e placedError) Error() string {
	if e.pos.Line == 0 {
		return fmt.Sprintf("%s: %v", e.pos.File, e.err)
	}
	return fmt.Sprintf("%s:%d: %v", e.pos.File, e.pos.Line, e.err)
}
