package figure

import (
	"sync"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
)

const (
	fontSize = 12
	// baseline is how far below a label's point its baseline lies.
	baseline = 0.35 * fontSize
	// fontFamily names fonts with the widths of the one that labels are measured in.
	fontFamily = "Liberation Sans,Arial,Helvetica,sans-serif"
)

var typeface = sync.OnceValue(func() *sfnt.Font {
	parsed, err := sfnt.Parse(liberationsansregular.TTF)
	if err != nil {
		panic(err) // the font is compiled in
	}
	return parsed
})

// glyphWidth returns the width of r in ems, and whether the font has it. A
// browser draws a missing glyph in another font, at about one em.
func glyphWidth(buffer *sfnt.Buffer, r rune) (float64, bool) {
	const em = 1024
	glyph, err := typeface().GlyphIndex(buffer, r)
	if err != nil || glyph == 0 {
		return 1, false
	}
	advance, err := typeface().GlyphAdvance(buffer, glyph, fixed.I(em), font.HintingNone)
	return float64(advance) / float64(fixed.I(em)), err == nil
}

// textWidth returns the width of s.
func textWidth(s string) float64 {
	var buffer sfnt.Buffer
	total := 0.0
	for _, r := range s {
		width, _ := glyphWidth(&buffer, r)
		total += width * fontSize
	}
	return total
}

// drawable returns the label's text with a question mark for each glyph that
// the font lacks, and how far before its point that text begins.
func (l label) drawable() (string, float64) {
	var buffer sfnt.Buffer
	runes := []rune(l.text)
	for i, r := range runes {
		if _, ok := glyphWidth(&buffer, r); !ok {
			runes[i] = '?'
		}
	}
	return string(runes), float64(l.anchor) * textWidth(string(runes))
}

// shorten cuts the middle out of s until it fits. Detector specs mostly differ
// at their ends.
func shorten(s string, width float64) string {
	runes := []rune(s)
	const narrowest = 2 // no glyph is narrower, which bounds the search
	for keep := min(len(runes)-1, int(width/narrowest)); keep > 0 && textWidth(s) > width; keep-- {
		s = string(runes[:keep-keep/2]) + "…" + string(runes[len(runes)-keep/2:])
	}
	return s
}

// shortenAll shortens each name to a width, and returns the width of the widest.
func shortenAll(names []string, most float64) (short []string, width float64) {
	for _, name := range names {
		name = shorten(name, most)
		short, width = append(short, name), max(width, textWidth(name))
	}
	return short, width
}
