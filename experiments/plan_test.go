package experiments

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	_ "github.com/driftbench/driftbench/detectors/all"
)

func write(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func planOf(t *testing.T, text string, options Options) (*Plan, error) {
	return NewPlan(t.Context(), write(t, filepath.Join(t.TempDir(), "e.yaml"), text), options)
}

func TestPlanCrossesLogsSeedsAndGrids(t *testing.T) {
	const text = `
scenarios:
  - {scenario: long-term, name: s, magnitude: 2, noise: 0.1, twin: true, detectors: never}
seeds: [7]
tuning_seeds: 1
detectors:
  - {detector: "emd:k=2", grid: {stride: [5, 10], windows: 100+200}}
`
	plan, err := planOf(t, text, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range plan.Run.Entries {
		got = append(got, fmt.Sprint(e.Scenario, " ", e.Magnitude, e.Noise, e.Seed, e.Tuning, " ", e.Detector))
	}
	var want []string
	for _, log := range []string{"s 2 0.1", "s-twin 0 0.1"} {
		want = append(want,
			log+" 7 false emd:k=2,stride=10,windows=100+200", log+" 7 false emd:k=2,stride=5,windows=100+200", log+" 7 false never",
			log+" 1000001 true emd:k=2,stride=10,windows=100+200", log+" 1000001 true emd:k=2,stride=5,windows=100+200")
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if e := plan.Run.Entries[0]; e.Grid != "emd:k=2,stride=*,windows=*" || plan.Run.Parameters[e.Detector]["bins"] != "kmeans" {
		t.Errorf("the grid is %q, with parameters %v", e.Grid, plan.Run.Parameters[e.Detector])
	}

	plan, err = planOf(t, text, Options{Seeds: 2, FirstSeed: 11, Detectors: []string{"periodic"}, Only: []string{"*-twin"}})
	if err != nil || !slices.Equal(plan.Run.Seeds, []uint64{11, 12}) || plan.Run.TuningSeeds != nil || len(plan.Run.Entries) != 2 {
		t.Errorf("with options: %+v, %v", plan, err)
	}
}

func TestPlanRefuses(t *testing.T) {
	const steady, grid = "scenarios: steady\n", "detectors: {detector: periodic, grid: {every: [1, 2]}}\n"
	hundred := "[" + strings.Repeat("1,", 100) + "]"
	for text, want := range map[string]string{
		"":                                                   "has no logs",
		"scenarios: stedy":                                   `e.yaml:1: unknown scenario "stedy"; did you mean "steady"?`,
		"scenarios: [steady, steady]":                        "listed twice",
		"scenarios: {cases: 5}":                              "names no scenario",
		"logs: {layout: cdrift}":                             "--data",
		"logs: {folder: x, layout: cdrif}":                   `did you mean "cdrift"`,
		steady + "seed: 3":                                   `e.yaml:2: unknown key "seed"; did you mean "seeds"?`,
		steady + "seeds: 0":                                  "e.yaml:2: there are no seeds",
		steady + "seeds: 9999999999":                         "out of range",
		steady + "order: files":                              `e.yaml:2: unknown order "files"`,
		steady + "timeout: 5":                                "e.yaml:2: \"5\" is not a time limit",
		steady + "detectors: []":                             "no jobs",
		steady + "detectors:\n- emd:strid=1":                 `e.yaml:3: detector emd: unknown parameter "strid"`,
		steady + "detectors: {command: sh}":                  `unknown key "command"`,
		steady + "detectors: /bin/sh":                        "does not begin with a name",
		steady + grid + "tuning_seeds: [5]":                  "seed 5 is for both tuning and reporting",
		steady + grid + "seeds: 300000":                      "more than 500000 jobs",
		steady + "detectors: {detector: emd, grid: {k: []}}": "k has no values",
		steady + "detectors: {detector: emd, grid: {a: &h " + hundred + ", b: *h, c: *h}}": "more than 10000 settings",
	} {
		if !strings.Contains(text, "detectors") {
			text += "\ndetectors: never"
		}
		if _, err := planOf(t, text, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.70q: got %v, want %s", text, err, want)
		}
	}
}

func FuzzExperiment(f *testing.F) {
	for _, name := range SuiteNames() {
		suite, _ := LookupSuite(name)
		f.Add(suite.Source)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := parseFile("e.yaml", data)
		if err != nil || file.check() != nil {
			return
		}
		for _, entry := range file.Detectors {
			if specs, _, err := entry.specs(); err == nil && (len(specs) == 0 || len(specs) > maxSettings) {
				t.Errorf("%v has %d settings", entry, len(specs))
			}
		}
	})
}
