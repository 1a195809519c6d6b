package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"html/template"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

//go:embed page
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"svg": inlineSVG, "table": tableHTML, "span": span}).ParseFS(assets, "page/*"))
})

// A page is one HTML file that needs nothing else.
type page struct {
	Title, Text string
	// Before and After are the sections around the views of logs.
	Before, After []Section
	Logs          []*shownLog
	Facts         []fact
}

// A fact is one item of provenance. One with no value is not shown.
type fact struct{ Name, Value string }

func (p *page) write(w io.Writer) error { return templates().ExecuteTemplate(w, "page.html", p) }

// A pageSection is a section that has something to show, with its place in the menu.
type pageSection struct {
	Section
	ID     string
	Shaded bool
}

// Sections returns the sections before or after the logs, for the template.
func (p *page) Sections(place string, sections []Section) (shown []pageSection) {
	for i, s := range sections {
		if len(s.Tables)+len(s.Figures) > 0 {
			shown = append(shown, pageSection{s, fmt.Sprint(place, i), s.shaded})
		}
	}
	return shown
}

// Archive returns every view of every log as compressed JSON, for the page's
// script. Only the view that the reader picks enters the document, so hundreds
// cost little space and no time. It is empty if there is nothing to pick.
func (p *page) Archive() (string, error) {
	type part struct {
		Name  string `json:"name"`
		HTML  string `json:"html"`
		Views []part `json:"views,omitempty"`
	}
	if len(p.Logs) == 1 && len(p.Logs[0].Views) == 1 {
		return "", nil
	}
	var failures []error
	render := func(name string, execute func(io.Writer) error) part {
		var markup strings.Builder
		failures = append(failures, execute(&markup))
		return part{Name: name, HTML: markup.String()}
	}
	logs := make([]part, len(p.Logs))
	for i, log := range p.Logs {
		logs[i] = render(log.Name, func(w io.Writer) error { return templates().ExecuteTemplate(w, "truth", log) })
		for _, v := range log.Views {
			logs[i].Views = append(logs[i].Views, render(v.Detector, func(w io.Writer) error { return templates().ExecuteTemplate(w, "view", v) }))
		}
	}
	var packed bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&packed, 7) // a valid level, so there is no error
	encoder := json.NewEncoder(zipper)
	encoder.SetEscapeHTML(false)
	err := errors.Join(append(failures, encoder.Encode(logs), zipper.Close())...)
	return base64.StdEncoding.EncodeToString(packed.Bytes()), err
}

func inlineSVG(f *figure.Figure) (template.HTML, error) {
	var markup strings.Builder
	err := f.WriteSVG(&markup) // which escapes every text
	return template.HTML(markup.String()), err
}

// mostRows is the length of the longest table on the page.
const mostRows = 500

// tableHTML is not a template, as a report has tens of thousands of cells.
func tableHTML(t *table.Table, shaded bool) template.HTML {
	var b strings.Builder
	element := func(open, text, end string) { b.WriteString(open + html.EscapeString(text) + end) }
	if t.Title != "" {
		element("<h3>", t.Title, "</h3>")
	}
	class := ""
	if shaded {
		class = "shaded"
		if len(t.Columns) > mostLevelColumns+1 {
			class = "shaded wide"
		}
	}
	b.WriteString(`<div class="scroll"><table class="` + class + `"><thead><tr>`)
	sides := make([]string, len(t.Columns))
	for j, column := range t.Columns {
		if t.Numeric(j) {
			sides[j] = ` class="n"`
		}
		element("<th"+sides[j]+"><button>", column.Heading, "</button>")
	}
	b.WriteString("<tbody>")
	for _, row := range t.Rows[:min(len(t.Rows), mostRows)] {
		b.WriteString("\n<tr>")
		for j, cell := range row {
			value, numeric := cell.Value()
			if !numeric {
				element("<td"+sides[j]+">", cell.String(), "")
				continue
			}
			shown, interval, hasInterval := strings.Cut(cell.String(), intervalOpens)
			element(fmt.Sprintf(`<td class="n" style="--v:%.6g">`, value), shown, "")
			if hasInterval {
				element("<small>"+intervalOpens, interval, "</small>")
			}
		}
	}
	b.WriteString("</table></div>")
	notes := t.Notes
	if len(t.Rows) > mostRows {
		notes = append(slices.Clip(notes), fmt.Sprintf("These are the first %d of %d rows; the CSV files hold all.", mostRows, len(t.Rows)))
	}
	for _, note := range notes {
		element(`<p class="note">`, note, "</p>")
	}
	return template.HTML(b.String())
}
