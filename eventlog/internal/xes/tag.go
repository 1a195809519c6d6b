package xes

import (
	"math/bits"
	"strings"

	"github.com/driftbench/driftbench/eventlog/internal/markup"
)

// scanUsual reads a tag that is written just like <string key="a" value="b"/>,
// as nearly all are. For any other it returns a length of 0.
func scanUsual(text string, t *token) (name string, length int) {
	var kind element
	switch {
	case strings.HasPrefix(text, `<string key="`):
		name, kind = "string", textElement
	case strings.HasPrefix(text, `<date key="`):
		name, kind = "date", typedElement
	case strings.HasPrefix(text, `<int key="`):
		name, kind = "int", typedElement
	case strings.HasPrefix(text, `<event>`):
		t.element = eventElement
		return "event", len(`<event>`)
	default:
		return "", 0
	}
	keyFrom := len(name) + len(`< key="`)
	keyTo := plainEnd(text, keyFrom)
	if !strings.HasPrefix(text[keyTo:], `" value="`) {
		return "", 0
	}
	valueFrom := keyTo + len(`" value="`)
	valueTo := plainEnd(text, valueFrom)
	switch {
	case strings.HasPrefix(text[valueTo:], `"/>`):
		length = valueTo + len(`"/>`)
	case strings.HasPrefix(text[valueTo:], `" />`):
		length = valueTo + len(`" />`)
	default:
		return "", 0
	}
	t.element, t.key, t.value, t.closes = kind, text[keyFrom:keyTo], text[valueFrom:valueTo], true
	return name, length
}

// plainEnd returns the index of the next quote, ampersand or control character,
// looking at eight bytes at a time. Near the end of text it gives up, and
// returns the text's length.
func plainEnd(text string, at int) int {
	const ones = 0x0101010101010101
	for ; at+8 <= len(text); at += 8 {
		b := text[at : at+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 |
			uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		marks := (word | 4*ones) ^ '&'*ones // a zero byte for '"' and '&', which differ in one bit
		if found := ((marks-ones)&^marks | (word-' '*ones)&^word) & (0x80 * ones); found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	return len(text)
}

// scanStart reads any start tag.
func scanStart(text string, t *token) (name string, length int, err error) {
	var listName, list string
	name, length, t.closes, err = markup.ScanStart(text, func(field, value string) {
		switch field {
		case "key":
			t.key = markup.Unescape(value)
		case "value":
			t.value = markup.Unescape(value)
		case "name":
			listName = value
		case "keys":
			list = value
		}
	})
	if t.element = elementOf(name); t.element == classifierElement {
		t.key, t.value = markup.Unescape(listName), markup.Unescape(list)
	}
	return name, length, err
}
