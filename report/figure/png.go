package figure

import (
	"io"
	"math"

	"git.sr.ht/~sbinet/gg"
	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
)

const (
	// pngScale is the number of PNG pixels to a CSS pixel, for sharp screens and print.
	pngScale = 2
	// mostPixels bounds a PNG's area. A larger figure is drawn at a smaller scale.
	mostPixels = 16e6
)

// WritePNG writes the figure as a PNG image.
func (f *Figure) WritePNG(w io.Writer) error {
	scale := min(pngScale, math.Sqrt(mostPixels/(f.width*f.height)))
	p := &pngPainter{gg.NewContext(int(scale*f.width), int(scale*f.height)), scale, map[float64]font.Face{}}
	p.SetRGB255(white.rgb())
	p.Clear()
	paintAll(p, f.marks)
	return p.EncodePNG(w)
}

// A pngPainter scales by itself, as gg's transform would blur text and leave lines thin.
type pngPainter struct {
	*gg.Context
	scale float64
	faces map[float64]font.Face
}

func (p *pngPainter) group(g group) { paintAll(p, g.marks) }

func (p *pngPainter) shape(s shape) {
	for _, line := range s.lines {
		p.NewSubPath()
		for _, at := range line {
			p.LineTo(p.scale*at.x, p.scale*at.y)
		}
		if s.fill != none {
			p.ClosePath()
		}
	}
	if s.fill != none {
		p.SetRGB255(s.fill.rgb())
		p.FillPreserve()
	}
	if s.colour != none {
		dashes := make([]float64, len(s.dashes))
		for i, length := range s.dashes {
			dashes[i] = p.scale * length
		}
		p.SetRGB255(s.colour.rgb())
		p.SetLineWidth(p.scale * s.width)
		p.SetDash(dashes...)
		p.StrokePreserve()
	}
	p.ClearPath()
}

func (p *pngPainter) label(l label) {
	if p.faces[l.size] == nil {
		p.faces[l.size], _ = opentype.NewFace(typeface(), &opentype.FaceOptions{Size: p.scale * l.size, DPI: 72}) // it never fails
	}
	p.SetFontFace(p.faces[l.size])
	p.SetRGB255(l.colour.rgb())
	p.Translate(math.Round(p.scale*l.at.x), math.Round(p.scale*l.at.y))
	if l.upright {
		p.Rotate(-math.Pi / 2)
	}
	shown, lead := l.drawable()
	p.DrawString(shown, -p.scale*lead, math.Round(p.scale*l.baseline()))
	p.Identity()
}
