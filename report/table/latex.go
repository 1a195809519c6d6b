package table

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"
)

const latexNeeds = `% Needs \usepackage{booktabs,graphicx}.`

// Sizes in points. The column and the page are those of LaTeX's two-column
// article. In a class with less room, a table that is too wide is scaled down.
const (
	columnWidth  = 229
	pageWidth    = 469
	leastScale   = 0.92 // that is better than more room or another table
	columnGap    = 8
	widestCell   = 170
	headingWidth = 50 // at which a heading is wrapped, unless its cells are wider
)

// mostLines is how many lines of cells a float may have, to leave a page room for the notes.
const mostLines = 42

func (t *Table) forLaTeX() latexTable {
	l := latexTable{Table: t}
	for _, row := range t.Rows {
		for _, c := range row {
			if c.footnote != "" && !slices.Contains(l.footnotes, c.footnote) {
				l.footnotes = append(l.footnotes, c.footnote)
			}
		}
	}
	for j, column := range t.Columns {
		cells := 0.0
		for _, row := range t.Rows {
			cells = max(cells, min(points(cmp.Or(row[j].brief, row[j].shown))-points(row[j].interval)/10, widestCell)) // an interval is set smaller
		}
		heading := wrapped(column.Heading, max(cells, headingWidth))
		l.headings, l.widths = append(l.headings, heading), append(l.widths, max(cells, slices.Max(each(heading, points)))+columnGap)
	}
	return l
}

// A latexTable is a table with the lines of its headings, the estimated widths
// of its columns, and its footnotes in order.
type latexTable struct {
	*Table
	headings  [][]string
	widths    []float64
	footnotes []string
}

// writeFloats writes a float for one column if the table fits that, else one that
// spans the page, else as many as it takes.
func (t *Table) writeFloats(w io.Writer) error {
	var parts []*Table
	for _, narrow := range t.dealt(t.forLaTeX().widths, pageWidth/leastScale+columnGap) {
		parts = append(parts, narrow.paged()...)
	}
	lines := []string{latexNeeds}
	for i, part := range t.continuedIn(parts) {
		l, float := part.forLaTeX(), "table"
		if floats.Sum(l.widths) > columnWidth/leastScale+columnGap {
			float = "table*"
		}
		lines = append(lines, `\begin{`+float+`}[tp]`, `\centering`)
		if t.Title != "" {
			lines = append(lines, `\caption{`+latex(breakable(part.Title))+`}\smallskip`)
		}
		if subject, _, _ := strings.Cut(t.Title, ","); i == 0 && subject != "" {
			lines = append(lines, `\label{tab:`+strings.ReplaceAll(Columns(subject)[0].Key, "_", "-")+`}`)
		}
		lines = append(append(lines, l.body()...), `\end{`+float+`}`)
	}
	return writeLines(w, lines)
}

// paged cuts the rows into runs that fit a page.
func (t *Table) paged() (parts []*Table) {
	part, lines := *t, 0
	part.Rows = nil
	for _, row := range t.Rows {
		height := slices.Max(each(row, func(c Cell) int { return len(wrapped(c.shown, widestCell)) }))
		if lines += height; lines > mostLines && len(part.Rows) > 0 {
			parts, part.Rows, lines = append(parts, new(part)), nil, height
		}
		part.Rows = append(part.Rows, row)
	}
	return append(parts, &part)
}

// body returns the tabular, no wider than the line, and the notes below it.
func (l latexTable) body() []string {
	sides := perColumn(l.Table, "l", "r")
	headings := make([]string, len(sides))
	for j, lines := range l.headings {
		if headings[j] = strings.Join(each(lines, latex), `\\`); len(lines) > 1 {
			headings[j] = `\begin{tabular}[b]{@{}` + sides[j] + `@{}}` + headings[j] + `\end{tabular}`
		}
	}
	lines := []string{
		`{\footnotesize\setlength{\tabcolsep}{4pt}%`, `\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{%`,
		`\begin{tabular}{@{}` + strings.Join(sides, "") + `@{}}`, `\toprule`, strings.Join(headings, " & ") + ` \\`, `\midrule`,
	}
	for _, row := range l.Rows {
		lines = append(lines, strings.Join(each(row, l.cell), " & ")+` \\`)
	}
	lines = append(lines, `\bottomrule`, `\end{tabular}}\par\smallskip`, `\scriptsize\raggedright`)
	for _, note := range l.NotesAndLegend() {
		if !slices.Contains(l.footnotes, note) {
			lines = append(lines, latex(breakable(note)))
		}
	}
	for _, note := range l.footnotes {
		lines = append(lines, l.mark(note)+latex(breakable(note)))
	}
	return append(lines, `\par}`)
}

func (l latexTable) mark(footnote string) string {
	if footnote == "" {
		return ""
	}
	return fmt.Sprintf(`\textsuperscript{%c}`, 'a'+slices.Index(l.footnotes, footnote))
}

func (l latexTable) cell(c Cell) string {
	text, emphasis, interval := c.Parts()
	if text = cmp.Or(c.brief, text); points(text) > widestCell {
		return fmt.Sprintf(`\parbox[t]{%dpt}{\raggedright %s%s\strut}`, widestCell, latex(breakable(text)), l.mark(c.footnote))
	}
	if interval != "" {
		interval = `{\scriptsize\ ` + latex(interval[1:]) + `}`
	}
	return fmt.Sprintf([]string{"%s", Bold: `\textbf{%s}`, Underlined: `\underline{%s}`}[emphasis], latex(text)) + interval + l.mark(c.footnote)
}
