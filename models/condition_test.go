package models_test

import (
	"strings"
	"testing"

	"github.com/expr-lang/expr"

	"github.com/driftbench/driftbench/models"
)

var claims = &models.Model{
	Nodes: []models.Node{{Kind: models.Task, Name: "Check"}, {Kind: models.Task, Name: "Pay"}},
	Attributes: []models.Attribute{
		{Name: "size", Values: []models.Share{{Text: "low"}, {Text: "high"}}},
		{Name: "urgent", Values: []models.Share{{Text: "true"}, {Text: "false"}}},
		{Name: "amount"},
	},
}

// claim is a high, urgent claim of 1,500 that has been checked twice.
type claim struct{}

func (claim) Attribute(i int) models.Value {
	return []models.Value{{Text: "high"}, {Text: "true"}, {Number: 1500}}[i]
}
func (claim) Count(i int) int    { return []int{2, 0}[i] }
func (claim) Took(i int) float64 { return []float64{1800, 0}[i] }

func compile(text string) (models.Test, error) {
	slot := func(name string) int { return map[string]int{"urgent": 1, "amount": 2, "Pay": 1}[name] }
	return models.Condition(text).Compile(claims, models.Scope{Attribute: slot, Activity: slot})
}

var conditions = []string{
	`size == "high"`, `"low" == size`, `size != 'low' and not urgent`, `urgent == false || amount >= 1500`, `!(amount < 1e3)`,
	`size in ["low"]`, `size not in ["low"]`, `amount in [1, 1500]`, `-amount / 3 + 2 * 250 == 1 - 1`, `1000 < amount <= 1499.5`,
	`done("Check") && !done("Pay")`, `took("Check") > 1799`, `true`,
}

func TestConditionsAgreeWithTheInterpreter(t *testing.T) {
	env := map[string]any{"size": "high", "urgent": true, "amount": 1500.0,
		"done": func(name string) bool { return name == "Check" }, "took": func(string) float64 { return 1800 }}
	for _, text := range conditions {
		want, err := expr.Eval(text, env)
		if err != nil {
			t.Fatal(err)
		}
		test, err := compile(text)
		if err != nil || test(claim{}) != want || testing.AllocsPerRun(5, func() { test(claim{}) }) > 0 {
			t.Errorf("%s: %v; want %v with no allocation", text, err, want)
		}
	}
	if test, err := compile(`count("Check") == 2 && took("Check") == duration("30m")`); err != nil || !test(claim{}) {
		t.Errorf("count and duration: %v", err)
	}
}

func TestConditionMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`sise == "low"`:                `did you mean "size"`,
		`size == "hgih"`:               `did you mean "high"`,
		`size == high`:                 "in quotes",
		`size`:                         "value of size",
		`amount`:                       "is a number",
		`done("Chek")`:                 `did you mean "Check"`,
		`now() > 1`:                    "not a number",
		`amount + 1`:                   "does not compare",
		`amount >`:                     "unexpected token",
		strings.Repeat("(", 1_000_001): "longer than",
	} {
		if _, err := compile(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", text, err, want)
		}
	}
}

func FuzzCondition(f *testing.F) {
	for _, text := range conditions {
		f.Add(text)
	}
	f.Fuzz(func(_ *testing.T, text string) {
		if test, err := compile(text); err == nil {
			test(claim{})
		}
	})
}
