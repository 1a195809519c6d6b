package xes

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxName is the length in bytes of the longest name of an element.
const maxName = 1024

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
	name, rest := cutName(text[1:])
	if name == "" || len(name) > maxName {
		return "", 0, errors.New("a < begins no tag; write it as &lt;")
	}
	t.element = elementOf(name)
	keyName, valueName := "key", "value"
	if t.element == classifierElement {
		keyName, valueName = "name", "keys"
	}
	for {
		switch rest = skipSpace(rest); {
		case rest == "" || rest == "/":
			return "", 0, errShort
		case rest[0] == '>':
			return name, len(text) - len(rest) + 1, nil
		case strings.HasPrefix(rest, "/>"):
			t.closes = true
			return name, len(text) - len(rest) + 2, nil
		}
		var field, value string
		if field, value, rest, err = cutField(rest); err != nil {
			return "", 0, err
		}
		switch field {
		case keyName:
			t.key = unescape(value)
		case valueName:
			t.value = unescape(value)
		}
	}
}

// cutField cuts name="value" from the front of text.
func cutField(text string) (name, value, rest string, err error) {
	name, rest = cutName(text)
	rest, equals := strings.CutPrefix(skipSpace(rest), "=")
	if rest = skipSpace(rest); rest == "" {
		return "", "", "", errShort
	}
	if name == "" || !equals || rest[0] != '"' && rest[0] != '\'' {
		return "", "", "", fmt.Errorf(`a tag holds %.20q where name="value" belongs; inside a value, write " as &quot;`, text)
	}
	value, rest, closed := strings.Cut(rest[1:], rest[:1])
	if !closed {
		return "", "", "", errShort
	}
	return name, value, rest, nil
}

func cutName(text string) (name, rest string) {
	for i := range len(text) {
		if c := text[i]; c <= '>' && (c <= ' ' || c >= '<' || c == '/' || c == '"' || c == '\'') {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func skipSpace(text string) string {
	for text != "" && text[0] <= ' ' {
		text = text[1:]
	}
	return text
}

// skipMarkup returns the length of a comment, instruction, CDATA section or
// declaration. A DOCTYPE ends where the declarations inside it begin.
func skipMarkup(text string) (length int, err error) {
	for _, marks := range [...][2]string{{"<!--", "-->"}, {"<?", "?>"}, {"<![CDATA[", "]]>"}} {
		if strings.HasPrefix(marks[0], text) {
			return 0, errShort
		}
		if rest, ok := strings.CutPrefix(text, marks[0]); ok {
			if _, rest, closed := strings.Cut(rest, marks[1]); closed {
				return len(text) - len(rest), nil
			}
			return 0, errShort
		}
	}
	if strings.HasPrefix(text, "<!ENTITY") {
		return 0, errors.New("entity declarations are not read; put each entity's text in its place")
	}
	if end := strings.IndexAny(text, "[>"); end >= 0 {
		return end + 1, nil
	}
	return 0, errShort
}

var (
	entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}
	// lineBreaks does what XML asks for the white space in a value.
	lineBreaks = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
)

// unescape resolves references. A stray & stays, as exporters do write them.
func unescape(value string) string {
	if !strings.ContainsAny(value, "&\r\n\t") {
		return value
	}
	var text strings.Builder
	first, others, found := strings.Cut(lineBreaks.Replace(value), "&")
	if !found {
		return first
	}
	text.WriteString(first)
	for part := range strings.SplitSeq(others, "&") {
		name, rest, closed := strings.Cut(part, ";")
		if r := reference(name); closed && r != 0 {
			text.WriteRune(r)
			part = rest
		} else {
			text.WriteByte('&')
		}
		text.WriteString(part)
	}
	return text.String()
}

// reference returns the character that &name; stands for, or 0.
func reference(name string) rune {
	digits, numeric := strings.CutPrefix(name, "#")
	if !numeric {
		return entities[name]
	}
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	if n, err := strconv.ParseUint(digits, base, 32); err == nil && n <= utf8.MaxRune {
		return rune(n)
	}
	return 0
}
