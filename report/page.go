package report

import (
	"bytes"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/internal/story"
	"github.com/driftbench/driftbench/report/internal/words"
)

//go:embed page
var assets embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"svg": inlineSVG, "table": tableHTML, "span": span, "isolate": isolate, "percent": words.Percent,
		"place": func(part, whole float64) story.Place { return story.Place(100 * part / whole) },
	}).ParseFS(assets, "page/*"))
})

// render returns the markup that a template makes of data.
func render(name string, data any) (template.HTML, error) {
	var out strings.Builder
	err := templates().ExecuteTemplate(&out, name, data)
	return template.HTML(out.String()), err
}

func isolate(text string) string { return bidi.Isolate(text) }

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
	ID, Shade string
	Views     []*view
}

// Sections returns the sections before or after the logs, for the template.
func (p *page) Sections(place string, sections []Section) (shown []pageSection) {
	for i, s := range sections {
		if len(s.Tables)+len(s.Figures)+len(s.views) > 0 {
			shown = append(shown, pageSection{s, fmt.Sprint(place, i), s.shade, s.views})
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
	partOf := func(name, templateName string, data any) part {
		markup, err := render(templateName, data)
		failures = append(failures, err)
		return part{Name: isolate(name), HTML: string(markup)}
	}
	logs := make([]part, len(p.Logs))
	for i, log := range p.Logs {
		logs[i] = partOf(log.Name, "truth", log)
		for _, v := range log.Views {
			logs[i].Views = append(logs[i].Views, partOf(v.Detector, "view", v))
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
	var out strings.Builder
	err := f.WriteSVG(&out) // which escapes every text
	return template.HTML(out.String()), err
}
