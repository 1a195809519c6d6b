package table

import (
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// grid returns the headings and then the rows as people see them, each text on
// one line and passed through escape.
func (t *Table) grid(escape func(string) string) [][]string {
	lines := make([][]string, 1+len(t.Rows))
	for _, column := range t.Columns {
		lines[0] = append(lines[0], escape(oneLine(column.Heading)))
	}
	for i, row := range t.Rows {
		for _, cell := range row {
			lines[i+1] = append(lines[i+1], escape(oneLine(cell.shown)))
		}
	}
	return lines
}

// oneLine turns line breaks, terminal escapes and other control codes into spaces.
func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// perColumn returns numeric for each column of numbers, and text for the others.
func (t *Table) perColumn(text, numeric string) []string {
	marks := make([]string, len(t.Columns))
	for j := range marks {
		if marks[j] = text; t.Numeric(j) {
			marks[j] = numeric
		}
	}
	return marks
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

// headingLines returns the headings as a terminal shows them: in one row, or in
// two if any has a line break.
func (t *Table) headingLines() [][]string {
	above, below := make([]string, len(t.Columns)), make([]string, len(t.Columns))
	for j, column := range t.Columns {
		first, second, broken := strings.Cut(column.Heading, "\n")
		if !broken {
			first, second = "", first
		}
		above[j], below[j] = oneLine(first), oneLine(second)
	}
	if strings.Join(above, "") == "" {
		return [][]string{below}
	}
	return [][]string{above, below}
}

func (t *Table) writePlain(w io.Writer) error {
	headings, rule := t.headingLines(), make([]string, len(t.Columns))
	grid := slices.Concat(headings, [][]string{rule}, t.grid(strings.TrimSpace)[1:])
	for j := range t.Columns {
		width, fill := 0, runewidth.FillRight
		for _, row := range grid {
			width = max(width, runewidth.StringWidth(row[j]))
		}
		if t.Numeric(j) {
			fill = runewidth.FillLeft
		}
		for _, row := range grid {
			row[j] = fill(row[j], width)
		}
		rule[j] = strings.Repeat("─", width)
	}
	var lines []string
	if t.Title != "" {
		lines = append(lines, oneLine(t.Title), "")
	}
	if len(t.Rows) == 0 {
		grid = nil // headings over nothing say nothing
	}
	for _, row := range grid {
		lines = append(lines, strings.TrimRight(strings.Join(row, "  "), " "))
	}
	for _, note := range t.Notes {
		lines = append(lines, oneLine(note))
	}
	return writeLines(w, lines)
}

var markdownEscaper = strings.NewReplacer(
	`&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`, `\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`,
	`[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`, `$`, `\$`, `#`, `\#`)

func (t *Table) writeMarkdown(w io.Writer) error {
	var lines []string
	if t.Title != "" {
		lines = append(lines, "### "+markdownEscaper.Replace(oneLine(t.Title)), "")
	}
	grid := t.grid(markdownEscaper.Replace)
	for _, row := range append([][]string{grid[0], t.perColumn("---", "--:")}, grid[1:]...) {
		lines = append(lines, "| "+strings.Join(row, " | ")+" |")
	}
	for _, note := range t.Notes {
		lines = append(lines, "", markdownEscaper.Replace(oneLine(note)))
	}
	return writeLines(w, lines)
}

// The braces around [ and * keep a cell from being read as an argument of the
// rule or line break before it.
var latexEscaper = strings.NewReplacer(
	`\`, `\textbackslash{}`, `&`, `\&`, `%`, `\%`, `$`, `\$`, `#`, `\#`, `_`, `\_`, `{`, `\{`, `}`, `\}`,
	`~`, `\textasciitilde{}`, `^`, `\textasciicircum{}`, `<`, `\textless{}`, `>`, `\textgreater{}`,
	`|`, `\textbar{}`, `[`, `{[}`, `]`, `{]}`, `*`, `{*}`,
	`→`, `$\rightarrow$`, `±`, `$\pm$`, `≤`, `$\leq$`, `≥`, `$\geq$`, `−`, `$-$`, `–`, `--`, `†`, `\dag{}`)

func (t *Table) writeLaTeX(w io.Writer) error {
	lines := []string{`% Needs \usepackage{booktabs}.`}
	if t.Title != "" {
		lines = append(lines, "% "+latexEscaper.Replace(oneLine(t.Title)))
	}
	lines = append(lines, `\begin{tabular}{`+strings.Join(t.perColumn("l", "r"), "")+`}`, `\toprule`)
	for i, row := range t.grid(latexEscaper.Replace) {
		if lines = append(lines, strings.Join(row, " & ")+` \\`); i == 0 {
			lines = append(lines, `\midrule`)
		}
	}
	lines = append(lines, `\bottomrule`, `\end{tabular}`)
	for _, note := range t.Notes {
		lines = append(lines, "% "+latexEscaper.Replace(oneLine(note)))
	}
	return writeLines(w, lines)
}
