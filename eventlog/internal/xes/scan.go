package xes

import "github.com/driftbench/driftbench/eventlog/internal/markup"

// An element is what a tag's local name means in XES.
type element uint8

const (
	otherElement element = iota
	traceElement
	eventElement
	classifierElement
	nestedElement // a list or container
	textElement   // this and those below are attributes with a value
	floatElement
	typedElement // int, boolean or date
)

func elementOf(name string) element {
	switch name {
	case "string", "id":
		return textElement
	case "date", "int", "boolean", "long":
		return typedElement
	case "float", "double":
		return floatElement
	case "event":
		return eventElement
	case "trace":
		return traceElement
	case "list", "container":
		return nestedElement
	case "classifier":
		return classifierElement
	}
	if local := markup.Local(name); local != name {
		return elementOf(local)
	}
	return otherElement
}

// A token is the start or the end of an element, or both.
type token struct {
	key, value    string // a classifier's name and keys
	offset        int32
	element       element
	depth         uint8 // 0 for the root
	opens, closes bool
}

// A scanner finds the tags of an XML document, and checks that they nest. It is
// several times as fast as a general one, since it knows the shape of XES.
type scanner struct{ markup.Nesting }

func newScanner() *scanner { return &scanner{markup.Nesting{Root: "log", Format: "an XES"}} }

// split is a chunks.Splitter.
func (s *scanner) split(text string, last bool, tokens *[]token) (used int, err error) {
	found, n := (*tokens)[:cap(*tokens)], 0
	for used = markup.NextTag(text, 0); used < len(text); used = markup.NextTag(text, used) {
		if n == len(found) {
			found = append(found, make([]token, n+1)...)
		}
		t := &found[n] // filled in place, as appending a copy stalls the processor
		*t = token{}
		t.offset = int32(used)
		var length int
		if length, err = s.scan(text[used:], t); err != nil {
			break
		}
		if used += length; t.opens || t.closes {
			n++
		}
	}
	*tokens = found[:n]
	return used, s.Stop(used, last, err)
}

// scan reads the markup at the front of text into t, and returns its length.
func (s *scanner) scan(text string, t *token) (length int, err error) {
	if len(text) < 2 {
		return 0, markup.ErrShort
	}
	switch text[1] {
	case '/':
		t.closes = true
		_, t.depth, length, err = s.Close(text)
		return length, err
	case '?', '!':
		return markup.Skip(text)
	}
	name, length := scanUsual(text, t)
	if length == 0 {
		if name, length, err = scanStart(text, t); err != nil {
			return 0, err
		}
	}
	t.opens = true
	t.depth, err = s.Open(name, t.closes)
	return length, err
}
