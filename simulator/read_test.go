package simulator_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/simulator"
)

const everyKey = `format: 1
description: All of it
salt: pepper
model: insurance
cases: 100
start: 2025-06-01 08:00
warm_up: 10
queue_limit: 500
magnitude: 0.5
noise: {missing: 0.125, swapped: 0.25}
coarsen: 1m
complete_only: true
cut_off: true
filter: {drop: Archive}
drifts:
  - at: {random: [2025-06-02, 2025-06-03]}
    shape: Gradual
    mixing: exponential
    over: 1d
    scope: running
    magnitude: 0.25
    description: Mine
    perspectives: data
    change: {remove: Register}
  - {at: 2025-06-03T12:00:00+02:00, shape: recurring, every: 12h, over: 2d, model: bose-1}
`

func TestParse(t *testing.T) {
	s, err := simulator.Parse("some/all.yaml", []byte(everyKey))
	if err != nil {
		t.Fatal(err)
	}
	june := func(day, hour int) time.Time { return time.Date(2025, time.June, day, hour, 0, 0, 0, time.UTC) }
	hours := func(n time.Duration) simulator.Length { return simulator.Length{Time: n * time.Hour} }
	want := &simulator.Scenario{
		Name: "all", Description: "All of it", Salt: "pepper", Cases: 100, Start: june(1, 8), WarmUp: 10, QueueLimit: 500, Magnitude: 0.5,
		Noise: 0.375, NoiseMix: simulator.NoiseMix{Missing: 0.125, Swapped: 0.25}, Coarsen: time.Minute,
		CompleteOnly: true, CutOff: true, Filter: eventlog.Filter{Drop: []string{"Archive"}},
		Drifts: []simulator.Drift{{
			At: simulator.Place{Date: june(2, 0)}, Latest: simulator.Place{Date: june(3, 0)}, Shape: drift.Gradual, Exponential: true,
			Over: hours(24), Running: true, Magnitude: 0.25, Description: "Mine", Perspectives: []drift.Perspective{drift.Data},
		}, {At: simulator.Place{Date: june(3, 10)}, Shape: drift.Recurring, Every: hours(12), Over: hours(48)}},
	}
	diff := cmp.Diff(want, s, cmpopts.IgnoreUnexported(simulator.Scenario{}, simulator.Drift{}),
		cmpopts.IgnoreFields(simulator.Scenario{}, "Model", "Digest"), cmpopts.IgnoreFields(simulator.Drift{}, "Model", "Edits"))
	if diff != "" {
		t.Error(diff)
	}
}

func TestErrorsNameLineAndRemedy(t *testing.T) {
	const top, change = "model: insurance\ndrifts:\n- ", "\n  change: {remove: Archive}"
	for text, want := range map[string]string{
		"":                                      "s.yaml: the scenario has no model",
		"model: insurance\ncasse: 5":            `s.yaml:2: unknown key "casse"; did you mean "cases"?`,
		"model: insurance\nparameters: p.yaml":  "parameters go under model",
		"model: insurance\ncases: 0":            "s.yaml:2: cases is 0",
		"model: insurance\nnoise: 5":            "s.yaml:2: noise is out of range",
		"model: insurance\nstart: 01/02/2024":   `s.yaml:2: "01/02/2024" is not a date`,
		"model: insurance\nfilter: {drop: Arc}": `s.yaml:2: unknown activity "Arc"`,

		top + "at: 10\n  change: {remove: Archiv}": `s.yaml:4: unknown activity "Archiv"; did you mean "Archive"?`,
		top + "at: 10": "s.yaml:3: the drift changes nothing",
		top + "at: 10\n  change: {set: {durations: {Archive: x1}}}":      "s.yaml:3: the drift changes nothing",
		top + "shape: sudden" + change:                                   "s.yaml:3: the drift has no place",
		top + "at: 5000" + change:                                        "s.yaml:3: the drift is outside the log",
		top + "at: soon" + change:                                        `s.yaml:3: "soon" is not a place`,
		top + "at: {random: [20, 10]}" + change:                          "ends before it begins",
		top + "at: 10\n  shape: gradul" + change:                         `s.yaml:4: unknown shape "gradul"; did you mean "gradual"?`,
		top + "at: 10\n  shape: gradual" + change:                        "add one, such as over: 500",
		top + "at: 10\n  over: 50" + change:                              "a sudden drift has no length",
		top + "at: 10\n  shape: gradual\n  over: 3d" + change:            "give its lengths in cases",
		top + "at: 10\n  shape: incremental\n  over: 9" + change:         "this change cannot ramp",
		top + "at: 10\n  magnitude: 0" + change:                          "s.yaml:4: magnitude 0 is no drift",
		top + "at: {random: [10, 2024-05-01]}" + change:                  "has a date and a case",
		top + "at: 2024-05-01\n  shape: recurring\n  every: 1d" + change: "needs an end",

		top + "{at: 10, change: {arrivals: 5m}}":                                                  "put it under set",
		top + "{at: 10, shape: incremental, over: 9, change: {set: {arrivals: {calendar: Mon}}}}": "this change cannot ramp",
		top + strings.Repeat("{at: 5, model: random}\n- ", 1000) + "at: 5":                        "there are 1001 drifts",

		"model: {builtin: insurance, parameters: {pools: {clerk: 2}}}":                                      `s.yaml:1: unknown pool "clerk"; did you mean "clerks"?`,
		"model: {builtin: insurance, parameters: {attributes: {dificult: 1}}}":                              `did you mean "difficult"?`,
		"model: {builtin: insurance, parameters: {branches: {low: {when: difficult, then: 1}, high: 0.5}}}": "has several entries",
		"model: {builtin: insurance, parameters: [" + strings.Repeat("{arrivals: 1h}, ", 101) + "]}":        "more than 100 sets",

		top + "{at: 10, shape: recurring, every: 99, change: {set: {arrivals: 1h}}}\n- {at: 500, change: {set: {arrivals: 2h}}}": "s.yaml:3: a later drift overrides this one",
	} {
		if _, err := simulator.Parse("s.yaml", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestDigestCoversEveryFile(t *testing.T) {
	dir := t.TempDir()
	var digests []string
	for _, parameters := range []string{"arrivals: 40m", "arrivals: 40m", "arrivals: 50m"} {
		if err := os.WriteFile(filepath.Join(dir, "p.yaml"), []byte(parameters), 0o600); err != nil {
			t.Fatal(err)
		}
		s, err := simulator.Parse(filepath.Join(dir, "s.yaml"), []byte("model: {builtin: insurance, parameters: p.yaml}"))
		if err != nil {
			t.Fatal(err)
		}
		digests = append(digests, s.Digest)
	}
	if digests[0] != digests[1] || digests[1] == digests[2] {
		t.Errorf("the digests are %v", digests)
	}
}

func TestSaltSetsScenariosApart(t *testing.T) {
	draw := func(path, salt string) (model string, position int) {
		s, err := simulator.Parse(path, []byte("{model: random, cases: 400, drifts: {at: random, change: {remove: A}}, salt: "+salt+"}"))
		if err != nil {
			t.Fatal(err)
		}
		m, err := s.ModelFor(1)
		if err != nil {
			t.Fatal(err)
		}
		return m.Name, run(t, s, simulator.Options{Seed: 1}).Truth.Changes[0].Position
	}
	model, position := draw("a.yaml", "x")
	if m, p := draw("renamed.yaml", "x"); m != model || p != position {
		t.Error("the file's name changes the run")
	}
	if m, p := draw("a.yaml", "y"); m == model || p == position {
		t.Errorf("both salts give %s or position %d", m, p)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(everyKey)
	f.Add("{model: random, cases: 50, drifts: [{at: random, shape: incremental, over: 9, change: {set: {arrivals: x2}}}]}")
	f.Add("{model: bose-2, cases: 50, drifts: [{at: 3, shape: recurring, every: 4, scope: running, change: {random: swap}}]}")
	path := filepath.Join(f.TempDir(), "s.yaml")
	f.Fuzz(func(t *testing.T, text string) {
		s, err := simulator.Parse(path, []byte(text))
		if err != nil {
			return
		}
		s.WarmUp = min(s.WarmUp, 10)
		result, err := s.Run(t.Context(), simulator.Options{Cases: 30})
		if err != nil {
			return
		}
		ids := slices.Clone(result.Log.IDs)
		result.Log.SortByTime()
		if err := result.Truth.Validate(); err != nil || !slices.Equal(result.Log.IDs, ids) {
			t.Errorf("the log is out of order, or the truth is invalid: %v", err)
		}
	})
}
