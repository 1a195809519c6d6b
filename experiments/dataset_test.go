package experiments

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

// results runs an experiment, and returns it less all that may differ between two ways to make its logs.
func results(t *testing.T, nameOrPath string, options Options) Run {
	t.Helper()
	plan, err := NewPlan(t.Context(), nameOrPath, options)
	if err != nil {
		t.Fatal(err)
	}
	run, err := plan.Execute(t.Context(), Execution{Dir: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	for i := range run.Entries {
		e := &run.Entries[i]
		*e = Entry{Job: e.Job}
		for j := range e.Truth.Changes {
			e.Truth.Changes[j].Kinds = nil
		}
		e.Seconds = 0
	}
	run.Models = nil
	return *run
}

func TestADataSetGivesTheScoresOfItsExperiment(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "s.yaml"), `
model: insurance
cases: {random: [200, 300]}
drifts: {at: random, change: {remove: Register}}`)
	suite := write(t, filepath.Join(dir, "suite.yaml"), `
scenarios:
  - {scenario: s.yaml, name: a/b, strengths: {50%: 0.5, all: 1}, twin: true, tolerance: 30, detectors: never}
  - {scenario: s.yaml, cases: [250, 350], noise: 0.1}
seeds: 1
tuning_seeds: 1
detectors: [scan, {detector: j-measure, grid: {window: [30, 60]}}]`)
	for _, name := range []string{suite, filepath.Join(dir, "s.yaml")} {
		d := DataSet{Options: Options{Seeds: 2, FirstSeed: 7}, Dir: t.TempDir(), Ending: "csv"}
		if _, _, err := d.Write(t.Context(), name); err != nil {
			t.Fatal(err)
		}
		want, got := results(t, name, d.Options), results(t, d.Dir, Options{})
		if !reflect.DeepEqual(want, got) || len(got.Entries) < 2 {
			t.Errorf("%s gives\n%+v\nand its data set\n%+v", name, want, got)
		}
		if _, err := NewPlan(t.Context(), d.Dir, Options{Seeds: 3}); err == nil || !strings.Contains(err.Error(), "the data set lacks") {
			t.Errorf("with other seeds: %v", err)
		}
	}
}

func TestPlantedSuitsEachLogOfAFolder(t *testing.T) {
	logs := DataSet{Options: Options{Seeds: 1}, Dir: t.TempDir(), Ending: "csv", Cases: 1000}
	if _, _, err := logs.Write(t.Context(), "steady"); err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(logs.Dir, "steady")
	write(t, filepath.Join(dir, "tiny.csv"), "case,activity,time\n1,A,2024-01-01\n")
	suite := write(t, filepath.Join(t.TempDir(), "p.yaml"), "planted: {strengths: {50%: 0.5, 1%: 0.01}, most_cases: 200}\nseeds: 1\ndetectors: never")
	d := DataSet{Options: Options{Data: dir}, Dir: t.TempDir(), Ending: "csv"}
	_, warnings, err := d.Write(t.Context(), suite)
	if all := strings.Join(warnings, "\n"); err != nil || !strings.Contains(all, "tiny.csv") || !strings.Contains(all, "200 of the 1000 cases") {
		t.Fatalf("%v, %v", warnings, err)
	}
	run := results(t, suite, d.Options)
	changes := map[string]int{}
	for _, e := range run.Entries {
		changes[e.Scenario] += len(e.Truth.Changes)
	}
	for scenario, n := range changes {
		if (n == 2) == (scenario == "seed-1-twin") || run.Rule.Tolerances[scenario] != 10 {
			t.Errorf("%s has %d changes, and the tolerance %d", scenario, n, run.Rule.Tolerances[scenario])
		}
	}
	if len(changes) < 10 || len(run.Entries) != 2*(len(changes)-1)+twinsPerSeed || !reflect.DeepEqual(run, results(t, d.Dir, Options{})) {
		t.Errorf("%d jobs in %v, or the data set gives others", len(run.Entries), changes)
	}
	if err := os.Remove(filepath.Join(dir, "seed-1.csv")); err != nil {
		t.Fatal(err)
	}
	if _, err := NewPlan(t.Context(), suite, d.Options); err == nil || !strings.Contains(err.Error(), "three weeks") {
		t.Errorf("with no log that suits: %v", err)
	}
}
