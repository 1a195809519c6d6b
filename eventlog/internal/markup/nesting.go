// Package markup scans the XML in which logs come, several times as fast as
// encoding/xml, with limits on size and depth, and with lines in its errors. XES
// uses its parts; MXML and sheets use [Parse].
package markup

import (
	"errors"
	"fmt"
	"strings"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

// MaxDepth is how deeply elements may nest.
const MaxDepth = 100

// ErrShort says that the text ends inside a tag.
var ErrShort = errors.New("the file ends inside a tag, so it is cut off; get the whole file")

// A Nesting checks that the tags of a document nest.
type Nesting struct {
	// Root is the local name of the outermost element, and Format what to call
	// such a document, with its article.
	Root, Format string

	names    []byte // of the open elements, end to end
	nameFrom []int  // where each begins
	done     bool   // the root has been closed
}

// Open takes an element's start, which may be its end too, and returns its depth: 0 for the root.
func (n *Nesting) Open(name string, closes bool) (depth uint8, err error) {
	switch depth = uint8(len(n.nameFrom)); {
	case n.done:
		return 0, fmt.Errorf("<%.40s> follows </%s>; keep one log in a file", name, n.Root)
	case depth == 0 && Local(name) != n.Root:
		return 0, fmt.Errorf("the document is a <%.40s>, not %s <%s>; check that this is the right file", name, n.Format, n.Root)
	case depth == MaxDepth:
		return 0, fmt.Errorf("elements nest more than the limit of %d deep; flatten the attributes", MaxDepth)
	}
	if !closes {
		n.nameFrom, n.names = append(n.nameFrom, len(n.names)), append(n.names, name...)
	}
	n.done = len(n.nameFrom) == 0
	return depth, nil
}

// Close reads the end tag at the front of text.
func (n *Nesting) Close(text string) (name string, depth uint8, length int, err error) {
	name, rest := cutName(text[2:])
	if rest = skipSpace(rest); rest == "" {
		return "", 0, 0, ErrShort
	}
	last := len(n.nameFrom) - 1
	if last < 0 {
		return "", 0, 0, fmt.Errorf("</%.40s> closes nothing; remove it", name)
	}
	if open := n.names[n.nameFrom[last]:]; rest[0] != '>' || string(open) != name {
		return "", 0, 0, fmt.Errorf("</%.40s> stands where <%.40s> should be closed; mend the tags", name, open)
	}
	n.names, n.nameFrom, n.done = n.names[:n.nameFrom[last]], n.nameFrom[:last], last == 0
	return name, uint8(last), len(text) - len(rest) + 1, nil
}

// Stop returns what a [chunks.Splitter] should that stopped at an offset with err, or nil.
func (n *Nesting) Stop(offset int, last bool, err error) error {
	if err != nil && (last || !errors.Is(err, ErrShort)) {
		return chunks.At(offset, err)
	}
	if last && !n.done {
		return chunks.At(offset, fmt.Errorf("the file ends before </%s>, so it is cut off or not %s document; get the whole file", n.Root, n.Format))
	}
	return nil
}

// Local returns a name without the prefix of its namespace.
func Local(name string) string {
	if prefix, local, ok := strings.Cut(name, ":"); ok && prefix != "" && !strings.Contains(local, ":") {
		return local
	}
	return name
}
