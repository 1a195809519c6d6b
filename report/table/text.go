package table

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"

	"github.com/driftbench/driftbench/internal/bidi"
)

// oneLine turns line breaks, terminal escapes and other control codes into
// spaces, and keeps right-to-left names from reordering what is around them.
func oneLine(text string) string {
	return bidi.Isolate(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text))
}

// perColumn returns numeric for each column of numbers, and text for the others.
func perColumn[T any](t *Table, text, numeric T) []T {
	marks := make([]T, len(t.Columns))
	for j := range marks {
		if marks[j] = text; t.Numeric(j) {
			marks[j] = numeric
		}
	}
	return marks
}

func each[T, U any](items []T, f func(T) U) []U {
	mapped := make([]U, len(items))
	for i, item := range items {
		mapped[i] = f(item)
	}
	return mapped
}

func writeLines(w io.Writer, lines []string) error {
	_, err := io.WriteString(w, strings.Join(lines, "\n")+"\n")
	return err
}

func (t *Table) writePlain(w io.Writer) error {
	var lines []string
	if t.Title != "" {
		lines = append(lines, oneLine(t.Title), "")
	}
	if len(t.Rows) > 0 { // headings over nothing say nothing
		grid, err := t.grid()
		if err != nil {
			return err
		}
		for line := range strings.Lines(grid) {
			lines = append(lines, strings.TrimRight(line, " \n"))
		}
	}
	return writeLines(w, append(lines, each(t.Notes, oneLine)...))
}

// grid lays the columns out two spaces apart, with a rule under each heading.
func (t *Table) grid() (string, error) {
	var out strings.Builder
	cells := tw.CellConfig{
		Formatting: tw.CellFormatting{AutoWrap: tw.WrapNone, AutoFormat: tw.Off},
		Alignment:  tw.CellAlignment{PerColumn: perColumn(t, tw.AlignLeft, tw.AlignRight)},
		Padding:    tw.CellPadding{Global: tw.PaddingNone},
	}
	grid := tablewriter.NewTable(&out, tablewriter.WithHeaderConfig(cells), tablewriter.WithRowConfig(cells),
		tablewriter.WithTrimSpace(tw.Off), tablewriter.WithTrimLine(tw.Off),
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders: tw.BorderNone, Symbols: tw.NewSymbolCustom("ruled").WithRow("─").WithColumn("  ").WithCenter("  "),
		})))
	grid.Header(t.headings())
	for _, row := range t.Rows {
		if err := grid.Append(each(row, func(c Cell) string { return strings.TrimSpace(oneLine(c.shown)) })); err != nil {
			return "", err
		}
	}
	err := grid.Render()
	return out.String(), err
}

// headings gives them all two lines if any has a line break, so that each stands on the rule.
func (t *Table) headings() []string {
	anyBroken := slices.ContainsFunc(t.Columns, func(c Column) bool { return strings.Contains(c.Heading, "\n") })
	return each(t.Columns, func(c Column) string {
		if first, second, broken := strings.Cut(c.Heading, "\n"); broken {
			return oneLine(first) + "\n" + oneLine(second)
		} else if anyBroken {
			return "\n" + oneLine(first)
		}
		return oneLine(c.Heading)
	})
}

var markdownEscaper = strings.NewReplacer(
	`&`, `&amp;`, `<`, `&lt;`, `>`, `&gt;`, `\`, `\\`, "`", "\\`", `*`, `\*`, `_`, `\_`,
	`[`, `\[`, `]`, `\]`, `|`, `\|`, `~`, `\~`, `$`, `\$`, `#`, `\#`)

func markdown(text string) string { return markdownEscaper.Replace(oneLine(text)) }

func (c Cell) markdown() string {
	text, emphasis, interval := c.Parts()
	return fmt.Sprintf([]string{"%s", Bold: "**%s**", Underlined: "<ins>%s</ins>"}[emphasis], markdown(text)) + markdown(interval)
}

func (t *Table) writeMarkdown(w io.Writer) error {
	var lines []string
	if t.Title != "" {
		lines = append(lines, "### "+markdown(t.Title), "")
	}
	add := func(cells []string) { lines = append(lines, "| "+strings.Join(cells, " | ")+" |") }
	add(each(t.Columns, func(c Column) string { return markdown(c.Heading) }))
	add(perColumn(t, "---", "--:"))
	for _, row := range t.Rows {
		add(each(row, Cell.markdown))
	}
	for _, note := range t.NotesAndLegend() {
		lines = append(lines, "", markdown(note))
	}
	return writeLines(w, lines)
}
