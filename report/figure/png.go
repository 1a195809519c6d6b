package figure

import (
	"io"
	"math"
	"slices"

	"git.sr.ht/~sbinet/gg"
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
	p := &pngPainter{gg.NewContext(int(scale*f.width), int(scale*f.height)), scale}
	face, err := opentype.NewFace(typeface(), &opentype.FaceOptions{Size: scale * fontSize, DPI: 72})
	if err != nil {
		return err
	}
	p.SetFontFace(face)
	p.SetRGB255(white.rgb())
	p.Clear()
	paintAll(p, f.marks)
	return p.EncodePNG(w)
}

// A pngPainter scales by itself, as gg's transform would blur text and leave lines thin.
type pngPainter struct {
	*gg.Context
	scale float64
}

func (p *pngPainter) group(g group) { paintAll(p, g.marks) }

func (p *pngPainter) shape(s shape) {
	if s.fill != none {
		for _, line := range s.lines {
			p.follow(line)
			p.ClosePath()
		}
		p.SetRGB255(s.fill.rgb())
		p.Fill()
	}
	if s.colour == none {
		return
	}
	dashes := make([]float64, len(s.dashes))
	for i, length := range s.dashes {
		dashes[i] = p.scale * length
	}
	p.SetRGB255(s.colour.rgb())
	p.SetLineWidth(p.scale * s.width)
	p.SetDash(dashes...)
	for _, line := range s.lines {
		if s.fill != none {
			line = append(slices.Clip(line), line[0])
		}
		// The rasteriser's time grows with the square of a line's length.
		const piece = 48
		for from := 0; from < len(line)-1; from += piece {
			p.follow(line[from:min(from+piece+1, len(line))])
			p.Stroke()
		}
	}
}

func (p *pngPainter) follow(line []point) {
	p.NewSubPath()
	for _, at := range line {
		p.LineTo(p.scale*at.x, p.scale*at.y)
	}
}

func (p *pngPainter) label(l label) {
	p.SetRGB255(l.colour.rgb())
	p.Translate(math.Round(p.scale*l.at.x), math.Round(p.scale*l.at.y))
	if l.upright {
		p.Rotate(-math.Pi / 2)
	}
	shown, lead := l.drawable()
	p.DrawString(shown, -p.scale*lead, math.Round(p.scale*baseline))
	p.Identity()
}
