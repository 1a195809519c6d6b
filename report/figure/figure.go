// Package figure draws the charts and diagrams of a report.
//
// Each kind of chart is a struct whose Draw method lays it out once, as lines
// and labels. The resulting [Figure] is then written as SVG, for files and for
// the report's page, as PNG or as PDF. The same figure gives the same bytes.
package figure

import (
	"io"
	"math"
	"strings"
	"unicode"

	"github.com/driftbench/driftbench/internal/bidi"
)

// A Figure is a finished drawing.
type Figure struct {
	// Name is the base of its file names, and Caption says what it shows.
	Name, Caption string
	// Sizes are in CSS pixels, with y running downwards.
	width, height float64
	marks         []mark
}

// A Format is a kind of file that a figure can be written as.
type Format struct {
	Extension string
	Write     func(*Figure, io.Writer) error
}

// Formats lists every format.
var Formats = []Format{{".svg", (*Figure).WriteSVG}, {".png", (*Figure).WritePNG}, {".pdf", (*Figure).WritePDF}}

// A mark is a shape, a label or a group of marks.
type mark interface{ paint(painter) }

// A painter puts marks on one kind of surface.
type painter interface {
	shape(shape)
	label(label)
	group(group)
}

type point struct{ x, y float64 }

// A shape is one or more polylines. They are closed if the shape has a fill.
type shape struct {
	lines [][]point
	pen
	fill colour
}

type pen struct {
	colour colour
	width  float64
	dashes []float64
}

// A label is one line of text, centred vertically on its point.
type label struct {
	text   string
	at     point
	anchor anchor
	colour colour
	// upright turns the text to read from the bottom up.
	upright bool
}

// An anchor is the share of a label's width that lies before its point.
type anchor float64

const (
	left   anchor = 0
	centre anchor = 0.5
	right  anchor = 1
)

// A group gives marks a class and a tooltip, which only SVG can use.
type group struct {
	class, tip string
	marks      []mark
}

func (s shape) paint(p painter) { p.shape(s) }
func (l label) paint(p painter) { p.label(l) }
func (g group) paint(p painter) { p.group(g) }

func paintAll(p painter, marks []mark) {
	for _, m := range marks {
		m.paint(p)
	}
}

func (f *Figure) add(marks ...mark) { f.marks = append(f.marks, marks...) }

func (p pen) line(points ...point) shape { return shape{lines: [][]point{points}, pen: p} }

func filled(fill colour, outline ...[]point) shape { return shape{lines: outline, fill: fill} }

func (s shape) outlined(p pen) shape {
	s.pen = p
	return s
}

func text(s string, x, y float64, a anchor) label {
	return label{text: printable(bidi.Strip(s)), at: point{x, y}, anchor: a, colour: ink}
}

func (l label) in(c colour) label {
	l.colour = c
	return l
}

// printable replaces what XML cannot hold and no font can draw.
func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == 0xFFFE || r == 0xFFFF {
			return ' '
		}
		return r
	}, s)
}

// A box is an upright rectangle.
type box struct{ left, top, right, bottom float64 }

func (b box) middle() point { return point{(b.left + b.right) / 2, (b.top + b.bottom) / 2} }

func (b box) corners() []point {
	return []point{{b.left, b.top}, {b.right, b.top}, {b.right, b.bottom}, {b.left, b.bottom}}
}

// polygon returns a regular polygon with a corner at the given share of a turn from the top.
func polygon(middle point, radius float64, sides int, turn float64) []point {
	corners := make([]point, sides)
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (turn + float64(i)/float64(sides)))
		corners[i] = point{middle.x + radius*sin, middle.y - radius*cos}
	}
	return corners
}
