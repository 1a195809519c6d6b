package figure

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/bidi"
)

// WriteSVG writes one svg element, which serves as a file and inside a page.
func (f *Figure) WriteSVG(w io.Writer) error {
	var s svgPainter
	fmt.Fprintf(&s, `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]s" height="%[2]s" viewBox="0 0 %[1]s %[2]s" role="img" aria-label="%s"`,
		tenths(f.width), tenths(f.height), html.EscapeString(printable(f.Caption)))
	fmt.Fprintf(&s, ` font-family="%s" font-size="%d" fill="%s" stroke-linejoin="round" stroke-linecap="round">`, fontFamily, fontSize, ink)
	s.shape(filled(white, box{0, 0, f.width, f.height}.corners()))
	paintAll(&s, f.marks)
	s.WriteString("</svg>\n")
	_, err := s.WriteTo(w)
	return err
}

type svgPainter struct{ bytes.Buffer }

// shape writes steps between rounded points, which are short and compress well.
func (s *svgPainter) shape(sh shape) {
	s.WriteString(`<path d="`)
	for _, line := range sh.lines {
		var last point
		for i, p := range line {
			p = point{math.Round(10*p.x) / 10, math.Round(10*p.y) / 10}
			s.WriteByte("Ml "[min(i, 2)])
			s.WriteString(tenths(p.x-last.x) + "," + tenths(p.y-last.y))
			last = p
		}
		if sh.fill != none {
			s.WriteByte('z')
		}
	}
	fmt.Fprintf(s, `" fill="%s"`, sh.fill)
	if sh.colour != none {
		fmt.Fprintf(s, ` stroke="%s" stroke-width="%g"`, sh.colour, sh.width)
	}
	if sh.dashes != nil {
		fmt.Fprintf(s, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(sh.dashes), "[]"))
	}
	s.WriteString("/>")
}

func (s *svgPainter) label(l label) {
	fmt.Fprintf(s, `<text x="%s" y="%s"`, tenths(l.at.x), tenths(l.at.y+baseline))
	switch l.anchor {
	case centre:
		s.WriteString(` text-anchor="middle"`)
	case right:
		s.WriteString(` text-anchor="end"`)
	}
	if l.colour != muted { // so that it fits its place in a wider font too; muted ticks have room
		fmt.Fprintf(s, ` textLength="%s" lengthAdjust="spacingAndGlyphs"`, tenths(textWidth(l.text)))
	}
	if l.colour != ink {
		fmt.Fprintf(s, ` fill="%s"`, l.colour)
	}
	if l.upright {
		fmt.Fprintf(s, ` transform="rotate(-90 %s %s)"`, tenths(l.at.x), tenths(l.at.y))
	}
	s.WriteString(">" + html.EscapeString(bidi.Isolate(l.text)) + "</text>")
}

func (s *svgPainter) group(g group) {
	s.WriteString(`<g class="` + g.class + `">`)
	if g.tip != "" {
		s.WriteString("<title>" + html.EscapeString(bidi.Isolate(printable(g.tip))) + "</title>")
	}
	paintAll(s, g.marks)
	s.WriteString("</g>")
}

func tenths(x float64) string {
	return strconv.FormatFloat(float64(int(math.Round(10*x)))/10, 'f', -1, 64) // through int, so never -0
}
