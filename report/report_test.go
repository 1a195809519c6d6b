package report_test

import (
	"bytes"
	"encoding/csv"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/testenv"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// hostile is a name that is markup, a formula or a command in some format.
const hostile = `=1+1 <script>alert(1)</script> a_b & c% "'`

var newYear = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)

// madeUp returns a run of 3,000-case logs, one case an hour. Its first detector
// is the best; the first scenario and detector have the hostile name.
func madeUp(scenarios, seeds, detectorCount int) *experiments.Run {
	run := &experiments.Run{Name: hostile, Command: "driftbench run " + hostile, Version: "v1", Rule: scoring.Rule{Tolerance: 200}, Models: map[string]string{}}
	model := bpmn.Marshal(&models.Model{
		Nodes: []models.Node{{ID: "s", Kind: models.Start}, {ID: "t", Kind: models.Task, Name: hostile}, {ID: "e", Kind: models.End}},
		Flows: []models.Flow{{ID: "f", From: "s", To: "t"}, {ID: "g", From: "t", To: "e"}},
	})
	name := func(kind string, n int) string {
		if n == 0 {
			return hostile
		}
		return fmt.Sprintf("%s-%02d", kind, n)
	}
	random := rand.New(rand.NewPCG(1, 1))
	for s := range scenarios {
		run.Models[name("scenario", s)] = string(model)
		for seed := range seeds {
			for d := range detectorCount {
				e := experiments.Entry{Done: true, Shown: seed == 0, Job: scoring.Job{
					LogID:    scoring.LogID{Scenario: name("scenario", s), Seed: uint64(seed + 1), Noise: float64(s%2) / 10},
					Detector: name("detector", d), Timing: "online", Truth: madeUpTruth(s), Seconds: random.Float64(),
				}}
				e.Detections = madeUpDetections(e.Truth, float64(d)/float64(detectorCount), random)
				if e.Shown {
					e.Dates, e.Curves = []time.Time{newYear, newYear.Add(2999 * time.Hour)}, madeUpCurves(e.Truth, 4-4*(d%3)/2, random)
				}
				run.Entries = append(run.Entries, e)
			}
		}
	}
	return run
}

func madeUpTruth(scenario int) drift.Truth {
	if scenario%5 == 2 {
		return drift.NewTruth(3000, drift.TimeOrder, nil)
	}
	subject := drift.Subject{Activities: []string{hostile}}
	return drift.NewTruth(3000, drift.TimeOrder, []drift.Change{
		{Position: 1000, Shape: drift.Sudden, Perspectives: []drift.Perspective{drift.Time}, Magnitude: 1, Description: hostile, Subject: subject},
		{Position: 2000, End: 2300, Shape: drift.Gradual, Perspectives: []drift.Perspective{drift.Data}, Magnitude: 0.5},
	})
}

func madeUpDetections(truth drift.Truth, weakness float64, random *rand.Rand) (found []drift.Detection) {
	if random.Float64() < weakness {
		found = append(found, drift.Detection{Position: 400, Alarm: 500})
	}
	for _, c := range truth.Changes {
		if position := c.Position + int(weakness*150*random.NormFloat64()); random.Float64()*c.Magnitude >= weakness/2 {
			found = append(found, drift.Detection{Position: position, Alarm: position + 100 + int(300*weakness), Causes: []drift.Cause{{Text: hostile, Subject: c.Subject}}})
		}
	}
	return found
}

func madeUpCurves(truth drift.Truth, count int, random *rand.Rand) (curves []detectors.Curve) {
	for w := 100; w <= 100*count; w += 100 {
		curve := detectors.Curve{Name: hostile, Window: w}
		for p := w; p <= truth.Cases-w; p += 5 {
			value := 0.2 + 0.03*random.Float64()
			for _, c := range truth.Changes {
				value += c.Magnitude * math.Max(0, 1-float64(c.Distance(p))/float64(w))
			}
			curve.Positions, curve.Values = append(curve.Positions, p), append(curve.Values, value)
		}
		curves = append(curves, curve)
	}
	return curves
}

func write(t testing.TB, dir string, run *experiments.Run, extras ...report.Section) {
	t.Helper()
	if err := report.New(run, extras...).Write(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
}

func read(t testing.TB, parts ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(parts...))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// withoutViews spares a test the time that the views of logs take to draw.
func withoutViews(run *experiments.Run) *experiments.Run {
	for i := range run.Entries {
		run.Entries[i].Shown = false
	}
	return run
}

func ExampleReport_Scores() {
	truth := drift.NewTruth(2000, drift.TimeOrder, []drift.Change{{Position: 1000}})
	run := &experiments.Run{Rule: scoring.Rule{Tolerance: 200}, Entries: []experiments.Entry{
		{Done: true, Job: scoring.Job{Detector: "mine", Truth: truth, Detections: []drift.Detection{{Position: 990}}}},
	}}
	_ = report.New(run).Scores(table.Markdown)[0].Write(os.Stdout, table.Markdown)
	// Output:
	// ### Ranking, at a tolerance of 200 cases
	//
	// | Detector | Order | Logs | F1 | Precision | Recall | Location error |
	// | --- | --- | --: | --: | --: | --: | --: |
	// | mine | time | 1 | 1.000 | 1.000 | 1.000 | 10.0 |
	//
	// Brackets hold 95% intervals over logs. Location error and delay are in cases.
}

func TestUsersTextStaysText(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, madeUp(1, 2, 2))
	paths, _ := filepath.Glob(filepath.Join(dir, "figures", "*.svg"))
	tables, _ := filepath.Glob(filepath.Join(dir, "*.csv"))
	if len(paths) < 7 || len(tables) < 9 {
		t.Fatalf("only %v and %v", paths, tables)
	}
	for _, path := range paths {
		decoder := xml.NewDecoder(bytes.NewReader(read(t, path)))
		for token, err := decoder.Token(); !errors.Is(err, io.EOF); token, err = decoder.Token() {
			if start, ok := token.(xml.StartElement); err != nil || ok && start.Name.Local == "script" {
				t.Fatalf("%s: %v, %v", path, token, err)
			}
		}
	}
	for _, path := range tables {
		rows, err := csv.NewReader(bytes.NewReader(read(t, path))).ReadAll()
		if err != nil || slices.ContainsFunc(slices.Concat(rows...), func(field string) bool { return strings.HasPrefix(field, "=") }) {
			t.Errorf("%s holds a formula, or: %v", path, err)
		}
	}
	if page := read(t, dir, report.PageFile); bytes.Count(page, []byte("<script")) != 1 || !bytes.Contains(page, []byte("&lt;script&gt;alert(1)")) {
		t.Error("the page does not hold the name as text")
	}
}

func TestOnlyTheTimeTablesDependOnRunTimes(t *testing.T) {
	run, first, second := withoutViews(madeUp(3, 3, 2)), t.TempDir(), t.TempDir()
	write(t, first, run)
	for i := range run.Entries {
		run.Entries[i].Seconds++
	}
	write(t, second, run)
	for _, path := range strings.Fields(string(read(t, first, ".report-files"))) {
		same := bytes.Equal(read(t, first, path), read(t, second, path))
		if timed := strings.Contains(path, "times") || strings.Contains(path, "cost") || path == report.PageFile; same == timed {
			t.Errorf("%s: unchanged is %v", path, same)
		}
	}
}

func TestWriteRemovesOnlyItsOwnOldFiles(t *testing.T) {
	dir, run := t.TempDir(), withoutViews(madeUp(1, 1, 1))
	write(t, dir, run, report.Section{
		Tables:  []*table.Table{{Title: "../Summary", Columns: table.Columns("claim")}},
		Figures: []*figure.Figure{figure.Lines{}.Draw("extra", "")},
	})
	if got := read(t, dir, "summary-2.csv"); string(got) != "claim\n" {
		t.Errorf("the extra table is %q", got)
	}
	if err := os.Rename(filepath.Join(dir, "figures", "extra.pdf"), filepath.Join(dir, "figures", "mine.pdf")); err != nil {
		t.Fatal(err)
	}
	write(t, dir, run)
	for path, want := range map[string]bool{"figures/mine.pdf": true, "summary.csv": true, "figures/extra.svg": false, "summary-2.csv": false} {
		if _, err := os.Stat(filepath.Join(dir, path)); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestRankingSaysWhatFlattersAFigure(t *testing.T) {
	run := withoutViews(madeUp(1, 2, 3))
	for i := range run.Entries {
		if e := &run.Entries[i]; i%3 > 0 {
			e.Grid, e.Timing, e.Truth.Order = "grid", "windowed", drift.FileOrder
		}
	}
	run.Entries = append(run.Entries, experiments.Entry{})
	var out strings.Builder
	if err := report.New(run).Scores(table.Plain)[0].Write(&out, table.Plain); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"grid (best of grid)", " file ", " time ", "†", "fewer than 10 logs", "1 of its 7 jobs are missing"} {
		if !strings.Contains(out.String(), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestPrintedScoresFitATerminal(t *testing.T) {
	run := withoutViews(madeUp(3, 2, 3))
	for i := range run.Entries {
		e := &run.Entries[i]
		e.Scenario, e.Detector = fmt.Sprint("s", i/6), "d"
		if e.Truth.Changes = e.Truth.Changes[:min(1, len(e.Truth.Changes))]; i%3 > 0 {
			e.Detector, e.Grid = fmt.Sprint("g:a-rather-long-name=", i%3), "g"
		}
	}
	var out strings.Builder
	for _, scores := range report.New(run).Scores(table.Plain) {
		if err := scores.Write(&out, table.Plain); err != nil {
			t.Fatal(err)
		}
	}
	tooLong := func(line string) bool { return len([]rune(line)) > 100 }
	text := out.String()
	if slices.ContainsFunc(strings.Split(text, "\n"), tooLong) || !strings.Contains(text, "a-rather-long-name=") || strings.Contains(text, "By change") {
		t.Errorf("want short lines, the chosen setting, and no table that repeats another:\n%s", text)
	}
}

func TestAJobThatExplainsNothingHasNoExplanationScore(t *testing.T) {
	dir, run := t.TempDir(), withoutViews(madeUp(1, 1, 1))
	run.Entries[0].Detections = []drift.Detection{{Position: 1000}}
	write(t, dir, run)
	rows, err := csv.NewReader(bytes.NewReader(read(t, dir, "jobs.csv"))).ReadAll()
	if err != nil || rows[1][slices.Index(rows[0], "explained")] != "" {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestThePageOpensOnCurvesInReadableUnits(t *testing.T) {
	dir, run := t.TempDir(), madeUp(1, 1, 2)
	run.Entries[0].Curves = nil
	run.Entries[1].Curves = []detectors.Curve{{Name: "wait (s)", Positions: []int{0, 2000}, Values: []float64{0, 50 * 3600}}}
	write(t, dir, run)
	for _, want := range []string{">wait (hours)<", ">40<", "A diamond is a true change."} {
		if !bytes.Contains(read(t, dir, report.PageFile), []byte(want)) {
			t.Errorf("the page lacks %s", want)
		}
	}
}

func TestARunWithNoResultsHasAReport(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, &experiments.Run{Entries: []experiments.Entry{{Shown: true}}})
	if lines := bytes.Count(read(t, dir, "summary.csv"), []byte("\n")); lines != 1 {
		t.Errorf("summary.csv has %d lines", lines)
	}
}

func TestThousandsOfJobsMakeASmallPage(t *testing.T) {
	testenv.Long(t)
	dir := t.ArtifactDir()
	write(t, dir, madeUp(45, 10, 18))
	if size := len(read(t, dir, report.PageFile)); size > 4<<20 {
		t.Errorf("the page has %d bytes", size)
	}
}

func BenchmarkWrite(b *testing.B) {
	run := madeUp(45, 10, 18)
	for b.Loop() {
		write(b, b.TempDir(), run)
	}
}
