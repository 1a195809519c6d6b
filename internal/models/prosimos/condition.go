package prosimos

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/models"
)

// The conditions that need no case to be decided.
const (
	always models.Condition = "true"
	never  models.Condition = "false"
)

// rules holds if all the terms of any one of its lists do.
type rules [][]term

// A term compares an attribute with one operand or, by "in", with two bounds.
type term struct {
	Attribute  string
	Comparison string
	Value      operands
}

type operands []label

// UnmarshalJSON reads a list, or one operand on its own.
func (o *operands) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return (*list[label])(o).UnmarshalJSON(data)
}

// toNumber returns NaN for a text that is no number.
func toNumber(text label) float64 {
	x, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil {
		return math.NaN()
	}
	return x
}

// interval returns the least and the greatest number that meet the term or,
// for "!=", that fail it. The bounds are NaN if the operand is no number.
func (t term) interval() (low, high float64, err error) {
	if len(t.Value) > 0 {
		low, high = toNumber(t.Value[0]), toNumber(t.Value[len(t.Value)-1])
	}
	switch fmt.Sprint(t.Comparison, " ", len(t.Value)) {
	case "= 1", "== 1", "!= 1", "in 2":
		return low, high, nil
	case "< 1":
		return math.Inf(-1), math.Nextafter(high, math.Inf(-1)), nil
	case "<= 1":
		return math.Inf(-1), high, nil
	case "> 1":
		return math.Nextafter(low, math.Inf(1)), math.Inf(1), nil
	case ">= 1":
		return low, math.Inf(1), nil
	}
	return 0, 0, fmt.Errorf("`%s %s %s` is no comparison; use =, !=, <, <=, > or >= with one value, or in with two", t.Attribute, t.Comparison, t.Value)
}

func (r *reader) condition(alternatives rules) (models.Condition, error) {
	var anyOf []models.Condition
	for _, terms := range alternatives {
		var allOf []models.Condition
		for _, t := range terms {
			c, err := r.term(t)
			if err != nil {
				return "", err
			}
			allOf = append(allOf, c)
		}
		anyOf = append(anyOf, and(allOf...))
	}
	return or(anyOf...), nil
}

func and(parts ...models.Condition) models.Condition { return join(parts, " && ", always, never) }
func or(parts ...models.Condition) models.Condition  { return join(parts, " || ", never, always) }

func join(parts []models.Condition, operator string, neutral, decisive models.Condition) models.Condition {
	var open []string
	for _, part := range parts {
		if part == decisive {
			return decisive
		} else if part != neutral {
			open = append(open, string(part))
		}
	}
	switch len(open) {
	case 0:
		return neutral
	case 1:
		return models.Condition(open[0])
	}
	return models.Condition("(" + strings.Join(open, operator) + ")")
}

// term does not hold for an unknown attribute or an absent number, as in Prosimos.
func (r *reader) term(t term) (models.Condition, error) {
	low, high, err := t.interval()
	if err != nil {
		return "", err
	}
	c := never
	if i := slices.IndexFunc(r.model.Attributes, func(a models.Attribute) bool { return a.Name == t.Attribute }); i >= 0 {
		if a := &r.model.Attributes[i]; a.IsNumber() {
			c = t.onNumber(low, high)
		} else {
			c = t.onTexts(textsOf(a), low, high)
		}
	}
	if c == never {
		r.ignored.add("comparisons that no value of their attribute meets", t.Attribute)
	}
	return c, nil
}

func (t term) onNumber(low, high float64) models.Condition {
	compare := func(operator string, x float64) models.Condition {
		x = max(-math.MaxFloat64, min(x, math.MaxFloat64))
		return models.Condition(fmt.Sprintf("%s %s %v", models.AttributeTerm(t.Attribute), operator, x))
	}
	switch {
	case t.Comparison == "!=" && math.IsNaN(low):
		return compare("<=", math.Inf(1))
	case t.Comparison == "!=":
		return or(compare("<", low), compare(">", high))
	case !(low <= high):
		return never
	case low == high:
		return compare("==", low)
	case t.Comparison == "in":
		return and(compare(">=", low), compare("<=", high))
	}
	return compare(t.Comparison, toNumber(t.Value[0]))
}

// onTexts names the texts that meet the term, or those that fail it if they are fewer.
func (t term) onTexts(texts []string, low, high float64) models.Condition {
	var meet, fail []string
	for _, text := range texts {
		x := toNumber(label(text))
		equal := strings.Trim(t.Comparison, "!=") == "" && label(text) == t.Value[0]
		if (equal || low <= x && x <= high) != (t.Comparison == "!=") {
			meet = append(meet, strconv.Quote(text))
		} else {
			fail = append(fail, strconv.Quote(text))
		}
	}
	operator := "in"
	switch {
	case meet == nil:
		return never
	case fail == nil:
		return always
	case len(fail) < len(meet):
		operator, meet = "not in", fail
	}
	return models.Condition(fmt.Sprintf("%s %s [%s]", models.AttributeTerm(t.Attribute), operator, strings.Join(meet, ", ")))
}

// textsOf returns the distinct texts that an attribute can have.
func textsOf(a *models.Attribute) []string {
	var texts []string
	for _, u := range append([]models.Update{{Values: a.Values}}, a.Updates...) {
		for _, v := range u.Values {
			texts = append(texts, v.Text)
		}
	}
	slices.Sort(texts)
	return slices.Compact(texts)
}
