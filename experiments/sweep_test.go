package experiments

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPlanSweepsStrengthsAndCases(t *testing.T) {
	plan, err := planOf(t, `
scenarios:
  - {scenario: long-term, name: a, strengths: {12: 0.9, 5: 0.35}, cases: [300, 600], twin: true, tolerance: 0}
  - {scenario: long-term, name: b, strengths: {12: 0.5}, cases: 300}
  - {scenario: steady, strengths: {12: 1, 5: 2}}
seeds: 1
detectors: never
`, Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range plan.Run.Entries {
		got = append(got, fmt.Sprint(e.Label(), ": ", e.Magnitude))
	}
	want := []string{
		"a, seed 1, strength 5, 300 cases: 0.35", "a, seed 1, strength 5, 600 cases: 0.35",
		"a, seed 1, strength 12, 300 cases: 0.9", "a, seed 1, strength 12, 600 cases: 0.9",
		"a-twin, seed 1, 300 cases: 0", "a-twin, seed 1, 600 cases: 0",
		"b, seed 1, strength 12: 0.5", "steady, seed 1: 0",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if rule := plan.Run.Rule; rule.For("a").Tolerance != 0 || rule.For("b").Tolerance != 200 {
		t.Errorf("the rule is %+v", rule)
	}
	for _, log := range plan.logs[:4] {
		in, err := log.open(t.Context(), 1)
		if err != nil || in.truth.Changes[0].Magnitude != log.id.Magnitude || in.log.Len() != log.id.Cases {
			t.Errorf("%s has the truth %+v: %v", log.id.Label(), in.truth, err)
		}
	}
}

func TestPlanRefusesSweeps(t *testing.T) {
	for keys, want := range map[string]string{
		"strengths: {5: 0}":               "a magnitude above 0",
		"strengths: {5: 1}, magnitude: 2": "either strengths or magnitude",
		"cases: [0, 100]":                 "above 0",
		"cases: [100, 100]":               "listed twice",
		"tolerance: -1":                   "negative",
		"tolerance: 5}, {scenario: bose, noise: 0.1, tolerance: 6": "tolerances 5 and 6",
	} {
		_, err := planOf(t, "scenarios: [{scenario: bose, "+keys+"}]", Options{})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "e.yaml:1") {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}
