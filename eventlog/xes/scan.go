package xes

import (
	"errors"
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

// maxDepth is how deeply elements may nest.
const maxDepth = 100

// An element is what a tag's local name means in XES.
type element uint8

const (
	otherElement element = iota
	logElement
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
	case "log":
		return logElement
	}
	if prefix, local, ok := strings.Cut(name, ":"); ok && prefix != "" && !strings.Contains(local, ":") {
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
type scanner struct {
	names    []byte // of the open elements, end to end
	nameFrom []int  // where each begins
	done     bool   // the root has been closed
}

// errShort says that the text ends inside a tag.
var errShort = errors.New("the file ends inside a tag, so it is cut off; get the whole file")

// split is a [chunks.Splitter].
func (s *scanner) split(text string, last bool, tokens *[]token) (used int, err error) {
	found, n := (*tokens)[:cap(*tokens)], 0
	for used = nextTag(text, 0); used < len(text); used = nextTag(text, used) {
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
	if err != nil && (last || !errors.Is(err, errShort)) {
		return used, chunks.At(used, err)
	}
	if last && !s.done {
		return used, chunks.At(used, errors.New("the file ends before </log>, so it is cut off or not XES; get the whole file"))
	}
	return used, nil
}

// nextTag returns the index of the next '<', or the text's length.
func nextTag(text string, at int) int {
	for end := min(at+8, len(text)); at < end; at++ { // indentation is too short to pay for a call
		if text[at] == '<' {
			return at
		}
	}
	if i := strings.IndexByte(text[at:], '<'); i >= 0 {
		return at + i
	}
	return len(text)
}

// scan reads the markup at the front of text into t, and returns its length.
func (s *scanner) scan(text string, t *token) (length int, err error) {
	if len(text) < 2 {
		return 0, errShort
	}
	switch text[1] {
	case '/':
		return s.scanEnd(text, t)
	case '?', '!':
		return skipMarkup(text)
	}
	name, length := scanUsual(text, t)
	if length == 0 {
		if name, length, err = scanStart(text, t); err != nil {
			return 0, err
		}
	}
	switch depth := len(s.nameFrom); {
	case s.done:
		return 0, fmt.Errorf("<%.40s> follows </log>; keep one log in a file", name)
	case depth == 0 && t.element != logElement:
		return 0, fmt.Errorf("the document is a <%.40s>, not an XES <log>; check that this is the right file", name)
	case depth == maxDepth:
		return 0, fmt.Errorf("elements nest more than the limit of %d deep; flatten the attributes", maxDepth)
	}
	t.opens, t.depth = true, uint8(len(s.nameFrom))
	if !t.closes {
		s.nameFrom, s.names = append(s.nameFrom, len(s.names)), append(s.names, name...)
	}
	s.done = len(s.nameFrom) == 0
	return length, nil
}

func (s *scanner) scanEnd(text string, t *token) (length int, err error) {
	name, rest := cutName(text[2:])
	if rest = skipSpace(rest); rest == "" {
		return 0, errShort
	}
	depth := len(s.nameFrom) - 1
	if depth < 0 {
		return 0, fmt.Errorf("</%.40s> closes nothing; remove it", name)
	}
	if open := s.names[s.nameFrom[depth]:]; rest[0] != '>' || string(open) != name {
		return 0, fmt.Errorf("</%.40s> stands where <%.40s> should be closed; mend the tags", name, open)
	}
	s.names, s.nameFrom, s.done = s.names[:s.nameFrom[depth]], s.nameFrom[:depth], depth == 0
	t.closes, t.depth = true, uint8(depth)
	return len(text) - len(rest) + 1, nil
}
