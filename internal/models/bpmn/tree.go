package bpmn

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/internal/yamlfile"
)

// The limits of a file.
const (
	MaxBytes      = 32 << 20
	maxDepth      = 100
	maxElements   = 1_000_000
	maxAttributes = 2_000_000
)

// An element is a piece of the XML file. Tools differ in their prefixes, so
// elements and attributes are known by their local names.
type element struct {
	yamlfile.Pos
	tag      string
	attrs    []xml.Attr
	text     []byte
	children []*element
}

func parseXML(name string, data []byte) (*element, error) {
	root := &element{Pos: yamlfile.Pos{File: name}}
	if len(data) > MaxBytes {
		return nil, root.Errorf("the file is larger than %d MB, the limit for BPMN; save it without pictures", MaxBytes>>20)
	}
	if bytes.Count(data, []byte("=")) > maxAttributes { // the decoder would hold all of an element's at once
		return nil, root.Errorf("the file has more than %d attributes; simulate a part of it", maxAttributes)
	}
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, r io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf") { // it is UTF-8 by now, or the label was not readable
			return r, nil
		}
		return charset.NewReaderLabel(label, r)
	}
	open, count := []*element{root}, 0
	for {
		line, _ := decoder.InputPos()
		here, parent := yamlfile.Pos{File: name, Line: line}, open[len(open)-1]
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, here.Errorf("%w; save the model again as BPMN 2.0 XML", err)
		}
		switch t := token.(type) {
		case xml.StartElement:
			if count++; count > maxElements || len(open) > maxDepth {
				return nil, here.Errorf("the file has more than %d elements, or nests them more than %d deep; simulate a part of it", maxElements, maxDepth)
			}
			e := &element{Pos: here, tag: t.Name.Local, attrs: t.Attr}
			parent.children, open = append(parent.children, e), append(open, e)
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, bytes.TrimSpace(t)...)
		}
	}
}

// attr leaves out the attributes that tools add under their own prefixes.
func (e *element) attr(name string) string {
	for _, a := range e.attrs {
		if a.Name.Local == name && a.Name.Space == "" {
			return strings.TrimSpace(a.Value)
		}
	}
	return ""
}

// ref returns the id in an attribute that may have a prefix before it.
func (e *element) ref(name string) string { return unprefixed(e.attr(name)) }

func unprefixed(id string) string { return id[strings.LastIndex(id, ":")+1:] }

// flag reads a boolean attribute.
func (e *element) flag(name string, absent bool) bool {
	if value, err := strconv.ParseBool(e.attr(name)); err == nil {
		return value
	}
	return absent
}

// textOf returns the text in a child, or "".
func (e *element) textOf(tag string) string { return string(cmp.Or(e.first(tag), &element{}).text) }

// descendants yields all the elements within e.
func (e *element) descendants() iter.Seq[*element] {
	return func(yield func(*element) bool) {
		for found := slices.Clone(e.children); len(found) > 0 && yield(found[0]); {
			found = append(found[1:], found[0].children...)
		}
	}
}

func (e *element) number(name string) (float64, error) {
	x, err := strconv.ParseFloat(e.attr(name), 64)
	if err != nil || x-x != 0 { // NaN or infinite
		return 0, e.Errorf("%s has %s=%q; give a number", e, name, e.attr(name))
	}
	return x, nil
}

func (e *element) id() string { return e.attr("id") }

// name joins the lines that a modeller broke a label into.
func (e *element) name() string { return strings.Join(strings.Fields(e.attr("name")), " ") }

// all returns the elements that a path of tags leads to.
func (e *element) all(path ...string) []*element {
	if len(path) == 0 {
		return []*element{e}
	}
	var found []*element
	for _, child := range e.children {
		if child.tag == path[0] {
			found = append(found, child.all(path[1:]...)...)
		}
	}
	return found
}

// first returns the first element that a path of tags leads to, or nil.
func (e *element) first(path ...string) *element {
	if found := e.all(path...); len(found) > 0 {
		return found[0]
	}
	return nil
}

// String names the element for a message, by tag, name and id.
func (e *element) String() string {
	text := e.tag
	if e.name() != "" {
		text += fmt.Sprintf(" %q", e.name())
	}
	if e.id() != "" {
		text += " (" + e.id() + ")"
	}
	return text
}

func (e *element) refuse(what, remedy string) error {
	return e.Errorf("%s: %s cannot be simulated; %s", e, what, remedy)
}
