// Package bidi keeps right-to-left names from reordering the text around them.
// Unicode's bidirectional algorithm (UAX #9) takes the figures after a Hebrew or
// Arabic word for a part of it, and so shows "78% → 14%" as "14% → 78%".
package bidi

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"
)

// What stands between these two is laid out by itself. They take no room.
const (
	begin = "\u2068" // FIRST STRONG ISOLATE
	end   = "\u2069" // POP DIRECTIONAL ISOLATE
)

// separators end a name in the sentences that driftbench writes.
var separators = []string{": ", ", ", "; ", ". ", " (", ")", "→", "  ", "\n", `"`, "”"}

// Isolate returns text with each right-to-left part isolated: any of the names as
// a whole, and else from such a letter up to the next separator or left-to-right
// letter. It keeps the isolates that it made before, and drops every other control
// of direction. Text with no such letter or control comes back as it is.
func Isolate(text string, names ...string) string {
	if !strings.ContainsFunc(text, func(r rune) bool { return isRightToLeft(r) || isControl(r) }) {
		return text
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.ContainsFunc(name, isRightToLeft) })
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if length := partAt(text, names); length > 0 {
			size = length
			out.WriteString(begin + Strip(text[:size]) + end)
		} else if !isControl(r) {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

// partAt returns the length of the part to isolate that text begins with, or 0.
func partAt(text string, names []string) (length int) {
	if rest, isolated := strings.CutPrefix(text, begin); isolated {
		if i := strings.IndexFunc(rest, isControl); i >= 0 && strings.HasPrefix(rest[i:], end) {
			return len(begin) + i + len(end)
		}
	}
	for _, name := range names {
		if strings.HasPrefix(text, name) {
			length = max(length, len(name))
		}
	}
	if first, _ := utf8.DecodeRuneInString(text); length > 0 || !isRightToLeft(first) {
		return length
	}
	letters := 0 // the length without a number at the end
	for i, r := range text {
		if classOf(r) == bidi.L || slices.ContainsFunc(separators, func(s string) bool { return strings.HasPrefix(text[i:], s) }) {
			break
		}
		if isRightToLeft(r) || unicode.IsMark(r) {
			letters = i + utf8.RuneLen(r)
			length = letters
		} else if unicode.IsNumber(r) {
			length = i + utf8.RuneLen(r)
		}
	}
	if rest := text[length:]; strings.HasPrefix(rest, "%") || strings.HasPrefix(rest, " →") { // the number is a figure
		return letters
	}
	return length
}

// Strip returns text with no control of direction, for where none is understood.
func Strip(text string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return -1
		}
		return r
	}, text)
}

func isControl(r rune) bool { return r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r) }

func isRightToLeft(r rune) bool {
	return r >= utf8.RuneSelf && !isControl(r) && slices.Contains([]bidi.Class{bidi.R, bidi.AL, bidi.AN}, classOf(r))
}

func classOf(r rune) bidi.Class {
	properties, _ := bidi.LookupRune(r)
	return properties.Class()
}
