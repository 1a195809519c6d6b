package markup

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// MaxName is the length in bytes of the longest name of an element.
const MaxName = 1024

// NextTag returns the index of the next '<', or the text's length.
func NextTag(text string, at int) int {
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

// ScanStart reads the start tag at the front of text. It calls use, which may be
// nil, with each attribute, whose value is as it is written.
func ScanStart(text string, use func(name, value string)) (name string, length int, closes bool, err error) {
	name, rest := cutName(strings.TrimPrefix(text, "<"))
	if name == "" || len(name) > MaxName {
		return "", 0, false, errNoTag
	}
	for {
		switch rest = skipSpace(rest); {
		case rest == "" || rest == "/":
			return "", 0, false, ErrShort
		case rest[0] == '>':
			return name, len(text) - len(rest) + 1, false, nil
		case strings.HasPrefix(rest, "/>"):
			return name, len(text) - len(rest) + 2, true, nil
		}
		var field, value string
		if field, value, rest, err = cutField(rest); err != nil {
			return "", 0, false, err
		}
		if use != nil {
			use(field, value)
		}
	}
}

var errNoTag = errors.New("a < begins no tag; write it as &lt;")

// cutField cuts name="value" from the front of text.
func cutField(text string) (name, value, rest string, err error) {
	name, rest = cutName(text)
	rest, equals := strings.CutPrefix(skipSpace(rest), "=")
	if rest = skipSpace(rest); rest == "" {
		return "", "", "", ErrShort
	}
	if name == "" || !equals || rest[0] != '"' && rest[0] != '\'' {
		return "", "", "", fmt.Errorf(`a tag holds %.20q where name="value" belongs; inside a value, write " as &quot;`, text)
	}
	value, rest, closed := strings.Cut(rest[1:], rest[:1])
	if !closed {
		return "", "", "", ErrShort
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

// Skip returns the length of a comment, instruction, CDATA section or
// declaration. A DOCTYPE ends where the declarations inside it begin.
func Skip(text string) (length int, err error) {
	for _, marks := range [...][2]string{{"<!--", "-->"}, {"<?", "?>"}, {"<![CDATA[", "]]>"}} {
		if strings.HasPrefix(marks[0], text) {
			return 0, ErrShort
		}
		if rest, ok := strings.CutPrefix(text, marks[0]); ok {
			if _, rest, closed := strings.Cut(rest, marks[1]); closed {
				return len(text) - len(rest), nil
			}
			return 0, ErrShort
		}
	}
	if strings.HasPrefix(text, "<!ENTITY") {
		return 0, errors.New("entity declarations are not read; put each entity's text in its place")
	}
	if end := strings.IndexAny(text, "[>"); end >= 0 {
		return end + 1, nil
	}
	return 0, ErrShort
}

var (
	entities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}
	// lineBreaks does what XML asks for the white space in a value.
	lineBreaks = strings.NewReplacer("\r\n", " ", "\r", " ", "\n", " ", "\t", " ")
)

// Unescape returns what the value of an attribute stands for.
func Unescape(value string) string {
	if !strings.ContainsAny(value, "&\r\n\t") {
		return value
	}
	return resolve(lineBreaks.Replace(value))
}

// resolve resolves references. A stray & stays, as exporters do write them.
func resolve(value string) string {
	first, others, found := strings.Cut(value, "&")
	if !found {
		return first
	}
	var text strings.Builder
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
