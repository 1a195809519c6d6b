package simulator_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/simulator"
)

const threeWays = "start S xor1 A xor2 Z end; xor1 B xor2; xor1 C xor2"

func halfway(t *testing.T, paths, parameters, edit string) *simulator.Scenario {
	t.Helper()
	drifts := []simulator.Drift{{At: simulator.Place{Case: 100}, Edits: parseEdits(t, edit)}}
	return &simulator.Scenario{Model: sketch(t, paths, parameters), Cases: 200, Drifts: drifts}
}

func TestTheTruthNamesWhatBecomesMoreOrLessFrequent(t *testing.T) {
	for _, c := range []struct{ paths, parameters, edit, want string }{
		{"start xor1 A xor2 Z end; xor2 xor1", "", "set: {branches: {Z: 0.9}}", "A"},
		{"start xor1 A xor2 Z end; xor2 B xor1", "", "set: {branches: {Z: 0.9}}", "B"},
		{"start xor1 A xor2 Z end; xor1 xor2", "", "set: {branches: {A: 0.9}}", "A"},
		{threeWays, "branches: {A: 0.7}", "swap: [A, B]", "A B"},
	} {
		truth := run(t, halfway(t, c.paths, c.parameters, c.edit), simulator.Options{}).Truth
		if got := strings.Join(truth.Changes[0].Activities, " "); got != c.want {
			t.Errorf("%s in %s touches %s, want %s", c.edit, c.paths, got, c.want)
		}
	}
}

func TestAChangeThatNoLogShowsIsRefused(t *testing.T) {
	for parameters, edit := range map[string]string{
		"attributes: {amount: 5}": "set: {attributes: {amount: x2}}",
		"branches: {A: 0}":        "remove: A",
		"pools: {spare: 1}":       "set: {pools: {spare: 2}}",
		"":                        "swap: [A, B]",
	} {
		if err := halfway(t, threeWays, parameters, edit).Validate(); !strings.Contains(fmt.Sprint(err), "changes nothing") {
			t.Errorf("%s: %v", edit, err)
		}
	}
}

func TestEntriesForOneChoiceAllHold(t *testing.T) {
	s := &simulator.Scenario{Model: sketch(t, threeWays, "branches: {A: 0.2, B: 0.7}"), Cases: 5000}
	l := run(t, s, simulator.Options{}).Log
	for activity, want := range map[string]float64{"A": 0.2, "B": 0.7, "C": 0.1} {
		near(t, activity, has(activity).mean(l, 0, l.Len()), want, 0.02)
	}
}

func TestADriftsModelHasItsWarnings(t *testing.T) {
	other := sketch(t, "start A end", "")
	other.Notes = []string{"a default applies"}
	s := &simulator.Scenario{Model: sketch(t, threeWays, ""), Cases: 9, Drifts: []simulator.Drift{{At: simulator.Place{Case: 5}, Model: other}}}
	if got := run(t, s, simulator.Options{}).Warnings; !slices.Equal(got, []string{"in the drift's model, a default applies"}) {
		t.Errorf("the warnings are %q", got)
	}
}

func TestDatesAndCasesMix(t *testing.T) {
	s := halfway(t, "start A B C end", "arrivals: fixed(1h)", "remove: A")
	seventh := simulator.Place{Date: time.Date(2024, time.January, 7, 0, 0, 0, 0, time.UTC)}
	s.Drifts = append(s.Drifts, simulator.Drift{At: seventh, Edits: parseEdits(t, "remove: B")})
	result := run(t, s, simulator.Options{})
	var got []string
	for _, c := range result.Truth.Changes {
		got = append(got, fmt.Sprintf("%d %s %s", c.Position, trace(result.Log, c.Position-1), trace(result.Log, c.Position)))
	}
	if want := []string{"100 ABC BC", "144 BC C"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	slices.Reverse(s.Drifts)
	if _, err := s.Run(t.Context(), simulator.Options{}); !strings.Contains(fmt.Sprint(err), "list the drifts in order") {
		t.Errorf("got %v", err)
	}
}

func TestADependencyKeepsOffAnInnerLoopsExit(t *testing.T) {
	s := halfway(t, "start xor1 xor2 A xor3 B xor4 end; xor3 xor2; xor4 xor1", "", "depend: {activity: B, on: A, share: 0.5}")
	if err := s.Validate(); !strings.Contains(fmt.Sprint(err), "how often a loop runs") {
		t.Errorf("got %v", err)
	}
}
