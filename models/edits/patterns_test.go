package edits_test

import (
	"flag"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/driftbench/driftbench/internal/models/loader"
	"github.com/driftbench/driftbench/internal/models/random"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/edits"
	"github.com/driftbench/driftbench/models/modelfile"
)

func init() { _ = flag.Set("rapid.seed", "1") }

// abc returns the model that does A, B and C in a row.
func abc() *models.Model {
	m := &models.Model{Arrivals: models.Arrivals{Gap: models.Exponential(600)}, Pools: []models.Pool{{Name: "staff", Size: 4, Speed: 1}}}
	m.Nodes = []models.Node{{ID: "start", Kind: models.Start}}
	for _, name := range []string{"A", "B", "C"} {
		m.Nodes = append(m.Nodes, models.Node{ID: strings.ToLower(name), Name: name, Kind: models.Task, Duration: models.Normal(600, 60), Pools: []string{"staff"}})
	}
	m.Nodes = append(m.Nodes, models.Node{ID: "end", Kind: models.End})
	for i, n := range m.Nodes[1:] {
		m.Flows = append(m.Flows, models.Flow{ID: "to_" + n.ID, From: m.Nodes[i].ID, To: n.ID})
	}
	return m
}

func try(m *models.Model, text string, options edits.Options) (*models.Model, edits.Effect, error) {
	e, err := edits.Parse(text)
	if err != nil {
		return nil, edits.Effect{}, err
	}
	return e.Apply(m, options)
}

// apply makes the edits, which semicolons divide, and returns the last effect.
func apply(t *testing.T, m *models.Model, texts string, strength float64) (_ *models.Model, effect edits.Effect) {
	t.Helper()
	for text := range strings.SplitSeq(texts, "; ") {
		var err error
		if m, effect, err = try(m, text, edits.Options{Strength: strength}); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return m, effect
}

func load(t *testing.T, name string) *models.Model {
	t.Helper()
	m, err := modelfile.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestPatternsGiveTheirTraces(t *testing.T) {
	for _, c := range []struct{ edits, traces, subject string }{
		{"insert: {activity: X, after: A}", "AXBC", "X"},
		{"insert: {activity: X, before: A}", "XABC", "X"},
		{"insert: {activity: X, after: C, probability: 30%}", "ABC ABCX", "X"},
		{"insert: {activity: X, parallel_to: B}", "ABXC AXBC", "X"},
		{"insert: {activity: X, instead_of: B}", "ABC AXC", "X"},
		{"remove: B", "AC", "B"},
		{"remove: [A, C]", "B", "AC"},
		{"parallel: [A, B]; remove: A", "BC", "A"},
		{"skippable: A; remove: A", "BC", "A"},
		{"move: {activity: A, after: C}", "BCA", "A"},
		{"move: {activity: A, parallel_to: C}", "BAC BCA", "A"},
		{"move: {activity: C, before: A, probability: 0.5}", "AB CAB", "C"},
		{"duplicate: {activity: A, after: B}", "ABAC", "A"},
		{"swap: [A, C]", "CBA", "AC"},
		{"substitute: {activity: B, with: X}", "AXC", "BX"},
		{"skippable: B", "ABC AC", "B"},
		{"skippable: {activity: [B, A], probability: 0.2}", "ABC C", "AB"},
		{"loopable: B", "ABBC ABC", "B"},
		{"remove: C; loopable: [A, B]", "AB ABAB", "AB"},
		{"parallel: [B, C]", "ABC ACB", "BC"},
		{"choice: [A, B, C]", "A B C", "ABC"},
		{"sequence: [C, A, B]", "CAB", "ABC"},
		{"parallel: [B, C]; sequence: [C, B]", "ACB", "BC"},
		{"choice: [A, B]; sequence: [A, B]; parallel: [B, C]", "ABC ACB", "BC"},
		{"choice: [A, B]; parallel: [A, B]", "ABC BAC", "AB"},
		{"parallel: [A, B, C]; choice: [A, C]", "AB BA BC CB", "AC"},
		{"choice: [A, B, C]; sequence: [C, A]", "B CA", "AC"},
		{"choice: [A, B]; insert: {activity: X, before: B}; sequence: [B, A]", "XBAC", "AB"},
	} {
		m, effect := apply(t, abc(), c.edits, 1)
		if got := strings.Join(traces(m), " "); got != c.traces || strings.Join(effect.Activities, "") != c.subject {
			t.Errorf("%s: traces %s and subject %v, want %s and %s", c.edits, got, effect.Activities, c.traces, c.subject)
		}
	}
}

func TestTheOracleFindsUnsoundModels(t *testing.T) {
	for _, kinds := range [][2]models.Kind{{models.Exclusive, models.Parallel}, {models.Parallel, models.Exclusive}} {
		m, _ := apply(t, abc(), "parallel: [A, B]", 1)
		m.Node("split_a").Kind, m.Node("join_a").Kind = kinds[0], kinds[1]
		if checkSound(m) == nil {
			t.Errorf("a block of %v passes as sound", kinds)
		}
	}
	if swapped, _ := apply(t, abc(), "parallel: [A, B]; swap: [A, B]; sequence: [A, B]", 1); !sameLanguage(abc(), swapped) {
		t.Error("edits that cancel change the language")
	}
}

var templates = []string{
	"insert: {activity: %[1]s2, after: %[2]s}", "insert: {activity: %[1]s2, before: %[2]s, probability: 0.4}",
	"insert: {activity: %[1]s2, parallel_to: %[2]s}", "insert: {activity: %[1]s2, instead_of: %[2]s}",
	"move: {activity: %s, before: %s}", "move: {activity: %s, parallel_to: %s, probability: 0.5}", "move: {activity: %s, instead_of: %s}",
	"duplicate: {activity: %s, after: %s}", "substitute: {activity: %s, with: %s2}", "remove: [%s, %s]", "swap: [%s, %s]",
	"skippable: %[1]s", "skippable: [%s, %s]", "loopable: %[1]s", "loopable: [%s, %s]",
	"sequence: [%[2]s, %[1]s]", "parallel: [%s, %s]", "choice: [%s, %s]",
}

func TestEditsKeepModelsSound(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m, err := random.Model(random.Options{Activities: rapid.IntRange(10, 24).Draw(t, "size")}, rapid.Uint64().Draw(t, "seed"))
		if err != nil {
			t.Fatal(err)
		}
		for range 12 {
			if err := checkSound(m); err != nil {
				t.Fatal(err)
			}
			names, before := m.Activities(), m.Clone()
			first := rapid.IntRange(0, len(names)-1).Draw(t, "first")
			second := (first + rapid.SampledFrom([]int{1, 1, 2, 5}).Draw(t, "apart")) % len(names)
			text := fmt.Sprintf(rapid.SampledFrom(templates).Draw(t, "edit"), names[first], names[second])
			changed, _, err := try(m, text, edits.Options{Strength: 1})
			if !reflect.DeepEqual(m, before) {
				t.Fatalf("%s changed its input", text)
			}
			if err == nil {
				m = changed
			} else if strings.Contains(err.Error(), "after this edit") {
				t.Fatalf("%s: %v", text, err)
			}
		}
	})
}

func TestRandomPicksFitAndChangeTheLanguage(t *testing.T) {
	structural := strings.Fields("insert insert-conditional insert-parallel remove substitute move duplicate swap skippable loopable parallel choice sequence control-flow")
	for seed := range uint64(25) {
		m, _ := random.Model(random.Options{Activities: 10 + int(seed)/2}, seed)
		for _, pattern := range append([]string{"branch", "duration", "who", "long-term", "time-induced"}, structural...) {
			changed, effect, err := try(m, "random: "+pattern, edits.Options{Strength: 1, Seed: seed})
			if err != nil {
				t.Fatalf("seed %d, %s: %v", seed, pattern, err)
			}
			if len(effect.Activities) == 0 || len(effect.Perspectives) != 1 || sameLanguage(m, changed) == slices.Contains(structural, pattern) {
				t.Errorf("seed %d, %s: %+v", seed, pattern, effect)
			}
		}
	}
}

func TestARandomPickWithNoPlaceIsAnError(t *testing.T) {
	if _, _, err := try(abc(), "random: [who, sequence]", edits.Options{}); err == nil || !strings.Contains(err.Error(), "no place for the patterns sequence and who") {
		t.Errorf("got %v", err)
	}
}

func TestRandomPicksFitLargeModels(t *testing.T) {
	m, _ := random.Model(random.Options{Activities: 300}, 1)
	for _, pattern := range []string{"sequence", "branch", "long-term", "time-induced"} {
		if _, _, err := try(m, "random: "+pattern, edits.Options{Strength: 1}); err != nil {
			t.Error(err)
		}
	}
}

func TestRandomPicksOnBuiltinModels(t *testing.T) {
	for _, name := range loader.Names() {
		if name == "loans" {
			continue // checkSound knows neither sub-processes nor boundary events
		}
		m := load(t, name)
		for seed := range uint64(6) {
			changed, effect, err := try(m, "random: control-flow", edits.Options{Seed: seed})
			if err != nil {
				t.Fatal(err)
			}
			if err := checkSound(changed); err != nil || sameLanguage(m, changed) {
				t.Errorf("%s: %s: unsound (%v), or no change", name, effect.Description, err)
			}
		}
	}
}

func TestARampKeepsItsRandomPickAndItsIDs(t *testing.T) {
	m := load(t, "insurance")
	weak, weakEffect, _ := try(m, "random: [skippable, loopable]", edits.Options{Strength: 0.1, Seed: 3})
	strong, strongEffect, _ := try(m, "random: [skippable, loopable]", edits.Options{Strength: 1, Seed: 3})
	if !reflect.DeepEqual(weak.Nodes, strong.Nodes) || !reflect.DeepEqual(weak.Nodes[:len(m.Nodes)], m.Nodes) || weakEffect.Description == strongEffect.Description {
		t.Errorf("%q against %q", weakEffect.Description, strongEffect.Description)
	}
}

func TestSubstituteRenamesInConditions(t *testing.T) {
	m, _ := apply(t, load(t, "insurance"), "substitute: {activity: Prepare Notification Content, with: Draft}", 1)
	if got := m.Node("moves_on").Until; got != `done("Draft")` {
		t.Errorf("the condition is %s", got)
	}
}
