package figure

import (
	"io"
	"slices"
	"time"

	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-pdf/fpdf"
)

// WritePDF writes the figure as a one-page PDF of its own size, with the font embedded.
func (f *Figure) WritePDF(w io.Writer) error {
	p := pdfPainter{fpdf.NewCustom(&fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: f.width, Ht: f.height}})}
	// With no date of its own, an unchanged figure is an unchanged file.
	p.SetCreationDate(time.Unix(0, 0).UTC())
	p.SetModificationDate(time.Unix(0, 0).UTC())
	p.SetCatalogSort(true)
	p.AddUTF8FontFromBytes("sans", "", slices.Clone(liberationsansregular.TTF)) // subsetting writes to it
	p.AddPage()
	p.SetFont("sans", "", fontSize)
	p.SetLineJoinStyle("round")
	p.SetLineCapStyle("round")
	paintAll(p, f.marks)
	return p.Output(w)
}

type pdfPainter struct{ *fpdf.Fpdf }

func (p pdfPainter) group(g group) { paintAll(p, g.marks) }

func (p pdfPainter) shape(s shape) {
	style := ""
	if s.fill != none {
		style += "F"
		p.SetFillColor(s.fill.rgb())
	}
	if s.colour != none {
		style += "D"
		p.SetDrawColor(s.colour.rgb())
		p.SetLineWidth(s.width)
		p.SetDashPattern(s.dashes, 0)
	}
	if style == "" {
		return
	}
	for _, line := range s.lines {
		for i, at := range line {
			if i == 0 {
				p.MoveTo(at.x, at.y)
			} else {
				p.LineTo(at.x, at.y)
			}
		}
		if s.fill != none {
			p.ClosePath()
		}
	}
	p.DrawPath(style)
}

func (p pdfPainter) label(l label) {
	p.SetTextColor(l.colour.rgb())
	if l.upright {
		p.TransformBegin()
		defer p.TransformEnd()
		p.TransformRotate(90, l.at.x, l.at.y)
	}
	shown, lead := l.drawable()
	p.Text(l.at.x-lead, l.at.y+baseline, shown)
}
