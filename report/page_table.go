package report

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/driftbench/driftbench/report/table"
)

const (
	// mostRows is the length of the longest table on the page.
	mostRows = 500
	// mostOpenRows is the length of the longest table that does not start folded.
	mostOpenRows = 50
)

// breakable lets a long spec break between its settings.
var breakable = strings.NewReplacer(",", ",<wbr>", ":", ":<wbr>")

// markup is HTML in the making.
type markup struct{ strings.Builder }

// add writes text, escaped, between two pieces of our own markup.
func (m *markup) add(before, text, after string) {
	m.WriteString(before + html.EscapeString(isolate(text)) + after)
}

// tableHTML is not a template, as a report has tens of thousands of cells.
func tableHTML(t *table.Table) template.HTML {
	var m markup
	end := "</div>"
	if len(t.Rows) > mostOpenRows {
		m.add("<details><summary>", fmt.Sprintf("%s (%d rows)", t.Title, len(t.Rows)), "</summary>")
		end = "</details>"
	} else {
		m.add("<div><h3>", t.Title, "</h3>")
	}
	m.WriteString(`<div class="scroll"><table><thead><tr>`)
	sides := make([]string, len(t.Columns))
	for j, column := range t.Columns {
		if t.Numeric(j) {
			sides[j] = ` class="n"`
		}
		m.add("<th"+sides[j]+"><button>", column.Heading, "</button>")
	}
	m.WriteString("<tbody>")
	for _, row := range t.Rows[:min(len(t.Rows), mostRows)] {
		m.WriteString("\n<tr>")
		for j, cell := range row {
			m.cell(cell, sides[j])
		}
	}
	m.WriteString("</table></div>")
	if len(t.Rows) > mostRows {
		m.add(`<p class="note">`, fmt.Sprintf("These are the first %d rows; the CSV files hold all.", mostRows), "</p>")
	}
	for _, note := range t.NotesAndLegend() {
		m.add(`<p class="note">`, note, "</p>")
	}
	return template.HTML(m.String() + end)
}

// cell gives a number's value to the script and the style sheet as --v.
func (m *markup) cell(c table.Cell, side string) {
	value, numeric := c.Value()
	if !numeric {
		m.WriteString("<td" + side + ">")
		m.WriteString(breakable.Replace(html.EscapeString(isolate(c.String()))))
		return
	}
	shown, emphasis, interval := c.Parts()
	tags := [][2]string{table.Bold: {"<b>", "</b>"}, table.Underlined: {"<u>", "</u>"}}[emphasis]
	m.add(fmt.Sprintf(`<td class="n" style="--v:%.6g">`, value)+tags[0], shown, tags[1])
	if interval != "" {
		m.add("<small>", interval, "</small>")
	}
}
