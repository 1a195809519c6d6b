package figure

import "fmt"

// A colour is 0xAARRGGBB, and is either opaque or none.
type colour uint32

const (
	none   colour = 0
	white  colour = 0xffffffff
	ink    colour = 0xff1f2933
	muted  colour = 0xff616e7c
	silver colour = 0xffb8c2cc
	faint  colour = 0xffe8ecf0

	// Okabe and Ito's colours, which stay apart in every common form of colour blindness.
	blue      colour = 0xff0072b2
	vermilion colour = 0xffd55e00
	green     colour = 0xff009e73
	purple    colour = 0xffcc79a7
	orange    colour = 0xffe69f00
	sky       colour = 0xff56b4e9

	paleBlue   colour = 0xffc5dcec
	paleOrange colour = 0xfffde3c0
)

func (c colour) rgb() (r, g, b int) { return int(c >> 16 & 0xff), int(c >> 8 & 0xff), int(c & 0xff) }

func (c colour) String() string {
	if c == none {
		return "none"
	}
	return fmt.Sprintf("#%06x", uint32(c&0xffffff))
}

var (
	gridPen  = pen{colour: faint, width: 1}
	axisPen  = pen{colour: muted, width: 1}
	truthPen = pen{colour: ink, width: 1, dashes: []float64{4, 4}}

	seriesColours = []colour{blue, vermilion, green, purple, orange, sky, ink}
	seriesDashes  = [][]float64{nil, {7, 4}, {1, 4}, {9, 4, 1, 4}}
)

// seriesPen returns the nth of 28 pens that differ in colour or dashes.
func seriesPen(n int) pen {
	return pen{seriesColours[n%len(seriesColours)], 1.8, seriesDashes[n/len(seriesColours)%len(seriesDashes)]}
}

// seriesMarker returns the nth series' marker, so that colour is never the only cue.
func seriesMarker(n int, at point) []point {
	switch n % 5 {
	case 1:
		return polygon(at, 4.2, 4, 0.125)
	case 2:
		return polygon(at, 4.8, 3, 0)
	case 3:
		return polygon(at, 4.4, 4, 0)
	case 4:
		return polygon(at, 4.8, 3, 0.5)
	}
	return polygon(at, 3.4, 12, 0)
}
