package report_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/report/table"
)

// TestLaTeXFitsATwoColumnArticle sets long, wide and oddly named tables.
func TestLaTeXFitsATwoColumnArticle(t *testing.T) {
	if _, err := exec.LookPath("pdflatex"); err != nil {
		t.Skip("pdflatex is not on the PATH")
	}
	run := withoutViews(madeUp(9, 3, 12))
	for i := range run.Entries {
		if e := &run.Entries[i]; i%12 > 9 {
			e.Grid = "grid"
		}
	}
	run.Labels = map[string]string{"grid": `[χ ≥ 1] \x ~^#$`, "detector-01": strings.Repeat("W", 90), "detector-02": strings.Repeat("a long label ", 9)}
	var out strings.Builder
	out.WriteString(`\documentclass[twocolumn]{article}\usepackage{booktabs,graphicx}\begin{document}` + "\n")
	set := func(s report.Selection, format table.Format) {
		r, err := report.New(run).Select(s)
		if err != nil {
			t.Fatal(err)
		}
		for _, scores := range r.Scores(format) {
			if err := scores.Write(&out, format); err != nil {
				t.Fatal(err)
			}
		}
	}
	set(report.Selection{Intervals: []string{"all"}}, table.LaTeX)
	set(report.Selection{Tables: []string{"scenarios", "changes", "differences", "times"}}, table.LaTeX)
	out.WriteString(`\clearpage\begin{table}`)
	set(report.Selection{Tables: []string{"ranking"}}, table.Tabular)
	out.WriteString(`\end{table}\end{document}`)

	dir := t.ArtifactDir()
	if err := os.WriteFile(filepath.Join(dir, "paper.tex"), []byte(out.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	tex := exec.CommandContext(t.Context(), "pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "paper.tex")
	tex.Dir = dir
	if log, err := tex.CombinedOutput(); err != nil || regexp.MustCompile(`Overfull|Float too large`).Match(log) {
		t.Errorf("%v\n%s", err, log)
	}
}
