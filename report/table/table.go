// Package table prints results in the five formats of the command line. Users'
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
	Title   string
	Notes   []string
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

// Narrowed deals the columns out over as few tables as keep to about width
// characters. Each has the first column; the last has the notes.
func (t *Table) Narrowed(width int) (parts []*Table) {
	widthOf := func(j int) int {
		widest := len(t.Columns[j].Heading)
		for _, row := range t.Rows {
			widest = max(widest, len(row[j].shown))
		}
		return widest + 2
	}
	for from, title := 1, t.Title; from < len(t.Columns); title = t.Title + ", continued" {
		to := from + 1
		for used := widthOf(0) + widthOf(from); to < len(t.Columns) && used+widthOf(to) <= width; to++ {
			used += widthOf(to)
		}
		part := &Table{Title: title, Columns: slices.Concat(t.Columns[:1], t.Columns[from:to])}
		for _, row := range t.Rows {
			part.Add(slices.Concat(row[:1], row[from:to])...)
		}
		if parts, from = append(parts, part), to; to == len(t.Columns) {
			part.Notes = t.Notes
		}
	}
	return parts
}

// A Cell is a text or a number.
type Cell struct {
	shown   string
	value   float64
	numeric bool
}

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
	return Cell{strconv.FormatFloat(x, 'f', decimals, 64), x, true}
}

// Undefined returns the cell of a figure that does not exist.
func Undefined() Cell { return Cell{"-", math.NaN(), true} }

// Shown returns the cell with another text for people, such as a figure with its
// interval. Programs still get the number.
func (c Cell) Shown(text string) Cell {
	c.shown = text
	return c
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
	LaTeX    Format = "latex"
)

// Formats names every format.
var Formats = []string{string(Plain), string(JSON), string(CSV), string(Markdown), string(LaTeX)}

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
		return t.writeLaTeX(w)
	}
	return fmt.Errorf("table: %w", suggest.Unknown("format", string(format), Formats))
}
