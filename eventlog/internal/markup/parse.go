package markup

import (
	"context"
	"io"
	"strings"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

// A Tag is the start or the end of an element, or all of one that holds no other.
type Tag struct {
	Name          string // the local one
	Text          string // of an element that holds no other
	Offset        int    // for [chunks.At]
	Depth         uint8
	Opens, Closes bool

	start string // the start tag as it is written
}

// Field returns the value of one of the tag's attributes, or "".
func (t *Tag) Field(name string) (value string) {
	_, _, _, _ = ScanStart(t.start, func(field, text string) {
		if field == name {
			value = Unescape(text)
		}
	})
	return value
}

// Fields calls use with each attribute of the tag, whose value is as it is written.
func (t *Tag) Fields(use func(name, value string)) { _, _, _, _ = ScanStart(t.start, use) }

// Parse calls use with the tags of a document in UTF-8, some at a time. Their
// strings are valid only until it returns; see [chunks.Parse].
func Parse(ctx context.Context, r io.Reader, nesting Nesting, use func([]Tag) error) error {
	return chunks.Parse(ctx, r, nesting.split, func(tags *[]Tag) error { return use(*tags) })
}

func (n *Nesting) split(text string, last bool, tags *[]Tag) (used int, err error) {
	found := (*tags)[:0]
	for used = NextTag(text, 0); used < len(text); used = NextTag(text, used) {
		found = append(found, Tag{Offset: used})
		t := &found[len(found)-1]
		var length int
		if length, err = n.scan(text[used:], t); err != nil || t.Name == "" {
			found = found[:len(found)-1]
		}
		if err != nil {
			break
		}
		used += length
	}
	*tags = found
	return used, n.Stop(used, last, err)
}

// scan reads the markup at the front of text into t, and returns its length.
func (n *Nesting) scan(text string, t *Tag) (length int, err error) {
	var name string
	switch {
	case len(text) < 2:
		return 0, ErrShort
	case text[1] == '?' || text[1] == '!':
		return Skip(text)
	case text[1] == '/':
		name, t.Depth, length, err = n.Close(text)
		t.Name, t.Closes = Local(name), true
		return length, err
	}
	if name, length, t.Closes, err = ScanStart(text, nil); err != nil {
		return 0, err
	}
	t.Name, t.Opens, t.start = Local(name), true, text[:length]
	if t.Closes {
		t.Depth, err = n.Open(name, true)
		return length, err
	}
	content, rest, err := cutContent(text[length:])
	if err != nil {
		return 0, err
	}
	if t.Depth, err = n.Open(name, false); err != nil || rest[1] != '/' {
		return length, err
	}
	_, _, length, err = n.Close(rest)
	t.Text, t.Closes = content, true
	return len(text) - len(rest) + length, err
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// cutContent cuts the text before the next start tag, or the next whole end tag.
func cutContent(text string) (content, rest string, err error) {
	var pieces []string
	for {
		at := NextTag(text, 0)
		if content, rest = text[:at], text[at:]; len(rest) < 2 || rest[1] == '/' && strings.IndexByte(rest, '>') < 0 {
			return "", "", ErrShort
		}
		if rest[1] != '/' && rest[1] != '!' && rest[1] != '?' {
			return "", rest, nil
		}
		if strings.IndexByte(content, '\r') >= 0 {
			content = lineEnds.Replace(content)
		}
		if content = resolve(content); rest[1] == '/' {
			if pieces != nil {
				content = strings.Join(append(pieces, content), "")
			}
			return content, rest, nil
		}
		length, err := Skip(rest)
		if err != nil {
			return "", "", err
		}
		if pieces, text = append(pieces, content), rest[length:]; strings.HasPrefix(rest, "<![CDATA[") {
			pieces = append(pieces, lineEnds.Replace(rest[len("<![CDATA["):length-len("]]>")]))
		}
	}
}
