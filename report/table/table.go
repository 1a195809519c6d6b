// Package table prints results in the formats of the command line. Users'
// text stays text in each: it cannot become a formula, markup or a terminal escape.
package table

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/internal/suggest"
)

// A Table is rows of cells under named columns.
type Table struct {
	// Title and Notes are shown to people, and left out of CSV and JSON.
	Title string
	Notes []string
	// Legend says what the cells' emphasis means. It follows the notes wherever that is shown.
	Legend  string
	Columns []Column
	Rows    [][]Cell
}

// A Column has a Key for programs (CSV, JSON) and a Heading for people. On a
// terminal a heading may take two lines; elsewhere its line break is a space.
type Column struct{ Key, Heading string }

// Columns makes a column of each heading, keyed by its words in snake case.
func Columns(headings ...string) []Column {
	columns := make([]Column, len(headings))
	for i, heading := range headings {
		words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool {
			return (r < 'a' || r > 'z') && (r < '0' || r > '9')
		})
		columns[i] = Column{strings.Join(words, "_"), heading}
	}
	return columns
}

// Add appends a row, which has one cell for each column.
func (t *Table) Add(cells ...Cell) { t.Rows = append(t.Rows, cells) }

// Numeric reports whether a column holds no text, and so is aligned to the right.
func (t *Table) Numeric(column int) bool {
	return !slices.ContainsFunc(t.Rows, func(row []Cell) bool { return !row[column].numeric && row[column].shown != "" })
}

// DropBlankColumns removes each column after the first that is empty or
// undefined in every row, and returns t. A table with no rows stays as it is.
func (t *Table) DropBlankColumns() *Table {
	for j := len(t.Columns) - 1; j > 0 && len(t.Rows) > 0; j-- {
		if slices.ContainsFunc(t.Rows, func(row []Cell) bool { return row[j].shown != "" && row[j].shown != Undefined().shown }) {
			continue
		}
		t.Columns = slices.Delete(t.Columns, j, j+1)
		for i, row := range t.Rows {
			t.Rows[i] = slices.Delete(row, j, j+1)
		}
	}
	return t
}

// Select returns a table of the columns with these keys, in their order. It
// passes over a key that no column has.
func (t *Table) Select(keys ...string) *Table {
	var columns []int
	for _, key := range keys {
		if j := slices.IndexFunc(t.Columns, func(c Column) bool { return c.Key == key }); j >= 0 && !slices.Contains(columns, j) {
			columns = append(columns, j)
		}
	}
	return t.of(columns)
}

func (t *Table) of(columns []int) *Table {
	part := &Table{Title: t.Title, Notes: t.Notes, Legend: t.Legend, Rows: make([][]Cell, len(t.Rows))}
	for _, j := range columns {
		part.Columns = append(part.Columns, t.Columns[j])
		for i, row := range t.Rows {
			part.Rows[i] = append(part.Rows[i], row[j])
		}
	}
	return part
}

// Narrowed deals the columns out over as few tables as keep to about width
// characters. Each has the first column; the last has the notes.
func (t *Table) Narrowed(width int) []*Table {
	widths := make([]float64, len(t.Columns))
	for j, column := range t.Columns {
		widest := len(column.Heading)
		for _, row := range t.Rows {
			widest = max(widest, len(row[j].shown))
		}
		widths[j] = float64(widest + 2)
	}
	return t.continuedIn(t.dealt(widths, float64(width)))
}

// dealt returns the first column with each run of the others that fits the room.
func (t *Table) dealt(widths []float64, room float64) (parts []*Table) {
	columns, used := []int{0}, widths[0]
	for j := 1; j < len(widths); j++ {
		if len(columns) > 1 && used+widths[j] > room {
			parts, columns, used = append(parts, t.of(columns)), []int{0}, widths[0]
		}
		columns, used = append(columns, j), used+widths[j]
	}
	return append(parts, t.of(columns))
}

// continuedIn titles the parts of the table, and leaves the notes to the last.
func (t *Table) continuedIn(parts []*Table) []*Table {
	for i := 1; i < len(parts); i++ {
		parts[i].Title, parts[i-1].Notes = t.Title+", continued", nil
	}
	return parts
}

// NotesAndLegend returns the notes, and the legend if any cell needs it.
func (t *Table) NotesAndLegend() []string {
	emphasised := func(row []Cell) bool { return slices.ContainsFunc(row, func(c Cell) bool { return c.emphasis != 0 }) }
	if t.Legend == "" || !slices.ContainsFunc(t.Rows, emphasised) {
		return t.Notes
	}
	return append(slices.Clip(t.Notes), t.Legend)
}

// A Cell is a text or a number.
type Cell struct {
	shown   string
	value   float64
	numeric bool
	// interval is the end of shown that gives the number's bounds.
	interval string
	emphasis Emphasis
	// brief, with a mark for the footnote, stands for shown in LaTeX.
	brief, footnote string
}

// An Emphasis makes a number stand out, in every format for people but the terminal's.
type Emphasis uint8

// The kinds of emphasis.
const (
	Bold Emphasis = iota + 1
	Underlined
)

// Text returns a cell that holds text.
func Text(text string) Cell { return Cell{shown: text} }

// Int returns a cell that holds a whole number.
func Int(n int) Cell { return Number(float64(n), 0) }

// Number returns a cell that people see with the given decimals and programs
// get in full. NaN and infinities are undefined: a dash, an empty field or null.
func Number(x float64, decimals int) Cell {
	if math.IsNaN(x) || math.IsInf(x, 0) {
		return Undefined()
	}
	return Cell{shown: strconv.FormatFloat(x, 'f', decimals, 64), value: x, numeric: true}
}

// Undefined returns the cell of a figure that does not exist.
func Undefined() Cell { return Cell{shown: "-", value: math.NaN(), numeric: true} }

// Shown returns the cell with another text for people, such as a figure with its
// interval. Programs still get the number.
func (c Cell) Shown(text string) Cell {
	c.shown = text
	return c
}

// Within returns the cell with the bounds of an interval after its number.
func (c Cell) Within(low, high Cell) Cell {
	c.interval = " [" + low.shown + ", " + high.shown + "]"
	return c.Shown(c.shown + c.interval)
}

// Emphasised returns the cell with its number standing out.
func (c Cell) Emphasised(e Emphasis) Cell {
	c.emphasis = e
	return c
}

// Footnoted returns a cell that LaTeX shows as the brief text, with the mark of a footnote.
func (c Cell) Footnoted(brief, footnote string) Cell {
	c.brief, c.footnote = brief, footnote
	return c
}

// Parts returns what people see: the text, its emphasis, and the interval after it, if any.
func (c Cell) Parts() (text string, e Emphasis, interval string) {
	return strings.TrimSuffix(c.shown, c.interval), c.emphasis, c.interval
}

// String returns the cell as people see it.
func (c Cell) String() string { return c.shown }

// Value returns the cell's number, and whether it has one.
func (c Cell) Value() (float64, bool) { return c.value, c.numeric && !math.IsNaN(c.value) }

// A Format is a way to print a table. A *Format is a command-line flag value.
type Format string

// The formats.
const (
	Plain    Format = "table"
	JSON     Format = "json"
	CSV      Format = "csv"
	Markdown Format = "markdown"
	LaTeX    Format = "latex"   // floats with captions
	Tabular  Format = "tabular" // LaTeX for a float of the user's own
)

// Formats names every format.
var Formats = []string{string(Plain), string(JSON), string(CSV), string(Markdown), string(LaTeX), string(Tabular)}

// Set selects a format by name.
func (f *Format) Set(name string) error {
	if name = strings.ToLower(name); !slices.Contains(Formats, name) {
		return suggest.Unknown("format", name, Formats)
	}
	*f = Format(name)
	return nil
}

// String returns the format's name.
func (f *Format) String() string { return string(*f) }

// Type names the value in a flag's help.
func (f *Format) Type() string { return "format" }

// Write prints the table.
func (t *Table) Write(w io.Writer, format Format) error {
	switch format {
	case Plain:
		return t.writePlain(w)
	case JSON:
		return WriteJSON(w, t)
	case CSV:
		return t.writeCSV(w)
	case Markdown:
		return t.writeMarkdown(w)
	case LaTeX:
		return t.writeFloats(w)
	case Tabular:
		return writeLines(w, append([]string{latexNeeds}, t.forLaTeX().body()...))
	}
	return fmt.Errorf("table: %w", suggest.Unknown("format", string(format), Formats))
}
