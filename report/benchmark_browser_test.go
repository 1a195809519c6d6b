package report_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report"
)

// executed runs an experiment, and reads it back from its run file alone.
func executed(t *testing.T, experiment string) *experiments.Run {
	t.Helper()
	path := filepath.Join(t.TempDir(), "e.yaml")
	if err := os.WriteFile(path, []byte(experiment), 0o666); err != nil {
		t.Fatal(err)
	}
	return runOf(t, path, experiments.Options{})
}

func runOf(t *testing.T, source string, options experiments.Options) *experiments.Run {
	t.Helper()
	dir := t.TempDir()
	plan, err := experiments.NewPlan(t.Context(), source, options)
	if err == nil {
		_, err = plan.Execute(t.Context(), experiments.Execution{Dir: dir})
	}
	if err != nil {
		t.Fatal(err)
	}
	run, err := experiments.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func (b browser) openRun(run *experiments.Run, extras ...report.Section) {
	b.Helper()
	dir := b.TempDir()
	write(b, dir, run, extras...)
	b.open(filepath.Join(dir, report.PageFile))
	b.do(chromedp.WaitVisible(chromedp.CSS("#pickers")))
}

func (b browser) texts(selector string) []string {
	b.Helper()
	return evaluate[[]string](b, "[...document.querySelectorAll(`"+selector+"`)].map(e => e.textContent)")
}

func init() {
	detectors.Register(detectors.Method{Name: "homemade", Timing: detectors.Offline, New: func(*detectors.Params) detectors.Detector {
		return detectors.Func(func(context.Context, *eventlog.Log) (detectors.Result, error) { return detectors.Result{}, nil })
	}})
}

func TestEveryDetectorHasAViewThatShowsWhatAMissFellShortOf(t *testing.T) {
	b := newBrowser(t)
	run := executed(t, `
scenarios: {scenario: bench-swap, cases: 800, magnitude: 0.01}
seeds: 1
detectors:
  - {detector: prodrift:p=0.00001, grid: {window: [100, 150]}}
  - {detector: cusum, grid: {signal: [length, cycle-time]}}
  - emd:windows=200,stride=10
  - scan
  - {detector: homemade, label: Ours}
`)
	if kept := slices.DeleteFunc(slices.Clone(run.Entries), func(e experiments.Entry) bool { return e.Curves == nil || e.Grid == "" }); len(kept) != 2 {
		t.Errorf("%d settings of grids kept curves, want the 2 that are ranked", len(kept))
	}
	b.openRun(run)
	if names := b.texts("#pick-detector option"); len(names) != 5 || names[0] != "Ours" {
		t.Fatalf("the views are of %q, want all five with the user's own first", names)
	}
	for detector, remark := range map[string]string{
		"prodrift:p=0.00001 (best of grid)": "short of its threshold of 5.",
		"cusum (best of grid)":              "% of its threshold",
		"scan":                              "% of its threshold",
		"emd:windows=200,stride=10":         "% of its threshold",
	} {
		b.pick("pick-detector", detector)
		b.shows("#view .remarks", "Change 1 was missed.")
		b.shows("#view .remarks", remark)
		b.shows("#view .threshold text", "threshold")
	}
}

func TestThePapersFiguresSayWhatTheyShow(t *testing.T) {
	b := newBrowser(t)
	run := runOf(t, "paper", experiments.Options{Seeds: 1, Studies: report.Studies()})
	sections, err := report.Analyse(t.Context(), run)
	if err != nil {
		t.Fatal(err)
	}
	b.openRun(run, sections...)
	const figures = "section:not(#logs) .view"
	captions := b.texts(figures + " figcaption")
	if pickers := b.texts(figures + " .pick-window"); len(captions) != 4 || len(pickers) != 4 {
		t.Fatalf("%d figures have %d window pickers", len(captions), len(pickers))
	}
	for _, caption := range captions {
		if !regexp.MustCompile(`^Fig\. .* This is emd\S* on [a-z-]+, seed 1\.`).MatchString(caption) {
			t.Errorf("no detector, log and seed in %q", caption)
		}
	}
	b.pick("pick-window", "200")
	b.shows(figures+` .curve:last-child text`, "w = 200")
	b.shows(figures+" svg > text", "emd on bose, seed 1")

	// Plain emd read all logs, and meets each other setting on the logs that this read.
	type chart struct {
		Caption string
		Series  []string
	}
	charts := evaluate[[]chart](b, `[...document.querySelectorAll("figure")].filter(f => f.textContent.includes("F1 against the tolerance")).map(f => (
		{Caption: f.querySelector("figcaption").textContent, Series: [...f.querySelectorAll(".series > title")].map(s => s.textContent)}))`)
	if len(charts) < 2 {
		t.Errorf("the F1 curves are %v", charts)
	}
	for _, c := range charts {
		for _, e := range run.Entries {
			named := regexp.MustCompile(`logs of (.*, )?` + e.Scenario + `[, ]`).MatchString(c.Caption)
			if named && !slices.Contains(c.Series, e.Detector) {
				t.Errorf("%s read %s, and is not in %v", e.Detector, e.Scenario, c)
			}
		}
		if slices.Contains(c.Series, "emd:time=service") && slices.Contains(c.Series, "emd:time=sojourn") {
			t.Errorf("these share no log with a change: %v", c)
		}
	}
}

func TestACaptionPromisesOrangeOnlyWhereThereIsSome(t *testing.T) {
	b, run := newBrowser(t), madeUp(2, 1, 1)
	run.Entries[1].Truth.Changes[0].Subject = drift.Subject{Attributes: []string{"amount"}}
	b.openRun(run)
	for i, log := range b.texts("#pick-log option") {
		b.pick("pick-log", log)
		marks, promised := len(b.texts(".process .changed")), strings.Contains(b.texts(".process figcaption")[0], "orange")
		if marks != 1-i || promised != (marks > 0) {
			t.Errorf("%s has %d orange marks; its caption promises some: %v", log, marks, promised)
		}
	}
}
