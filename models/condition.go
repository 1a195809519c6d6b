package models

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/conf"
	"github.com/expr-lang/expr/parser"

	"github.com/driftbench/driftbench/internal/suggest"
)

// The limits on a condition's text, in bytes, and on its parts.
const (
	longestCondition = 1_000_000
	mostTerms        = 100_000
)

// syntax claims the names of the two functions that expr-lang has too.
var syntax = func() *conf.Config {
	config := conf.CreateNew()
	config.MaxNodes = mostTerms
	config.Functions["count"], config.Functions["duration"] = nil, nil
	return config
}()

// A Condition is a statement about a case, in the syntax of expr-lang:
//
//	claim == "high" && amount > 1000
//	difficult || done("Contact Hospital")
//	count("Rework") >= 2 && took("Check") > duration("20m")
//	weekday() in ["Sat", "Sun"] || hour() >= 17 || holiday()
//
// A name is a case attribute, as is $env["any name"]; on its own, it asks
// whether the attribute is "true". For an activity, done says whether the case
// has completed it, count how often, and took the seconds that it last took, or
// 0. The terms hour, weekday, day, days_left, month and holiday ask the model's
// calendar about the moment of the test. The empty condition always holds.
type Condition string

var plainName = regexp.MustCompile(`^[\pL_][\pL\d_]*$`)

// AttributeTerm writes an attribute's name as a condition must have it.
func AttributeTerm(name string) string {
	if plainName.MatchString(name) {
		if tree, err := parser.Parse(name); err == nil && attributeIn(tree.Node) == name { // not a word of the syntax
			return name
		}
	}
	return "$env[" + strconv.Quote(name) + "]"
}

// attributeIn returns the name of the attribute that a node is, and else "".
func attributeIn(node ast.Node) string {
	switch n := node.(type) {
	case *ast.IdentifierNode:
		return n.Value
	case *ast.MemberNode:
		if name, ok := n.Property.(*ast.StringNode); ok && attributeIn(n.Node) == "$env" {
			return name.Value
		}
	}
	return ""
}

// A Case is what a condition can ask about a running case. Attributes and
// activities are known by the numbers that a [Scope] gave them.
type Case interface {
	Attribute(attribute int) Value
	Count(activity int) int
	Took(activity int) float64
}

// A Scope numbers the names in a condition. Attribute and Activity are called
// only while compiling, and only for names that the condition uses.
type Scope struct {
	Attribute func(name string) int
	Activity  func(name string) int
	// Now gives a test the time, in milliseconds since 1970. Without it, a
	// condition that asks the calendar is refused.
	Now func() int64
}

// A Test is a compiled condition. It does not allocate, and may be shared.
type Test func(Case) bool

// Compile checks the condition against the names in m. It walks the
// syntax tree once and returns closures, as a simulation asks millions of
// times and the general interpreter would take most of the run.
func (c Condition) Compile(m *Model, scope Scope) (Test, error) {
	if c == "" {
		return func(Case) bool { return true }, nil
	}
	if len(c) > longestCondition {
		return nil, fmt.Errorf("a condition is longer than %d bytes; shorten it", longestCondition)
	}
	tree, err := parser.ParseWithConfig(string(c), syntax)
	if err != nil {
		return nil, fmt.Errorf("condition `%.500s`: %.1000s", c, err.Error()) // it quotes the whole line
	}
	test, err := compiler{m, scope}.test(tree.Node)
	if err != nil {
		return nil, fmt.Errorf("condition `%.500s`: %w", c, err)
	}
	return test, nil
}

// Names checks the condition, and returns the attributes and activities in it.
func (c Condition) Names(m *Model) (attributes, activities []string, err error) {
	note := func(names *[]string) func(string) int {
		return func(name string) int {
			*names = append(*names, name)
			return 0
		}
	}
	known := *m
	known.Holidays = new(Holidays) // parameters may give the holidays after the condition
	_, err = c.Compile(&known, Scope{note(&attributes), note(&activities), func() int64 { return 0 }})
	return attributes, activities, err
}

type compiler struct {
	model *Model
	scope Scope
}

type number func(Case) float64

func (c compiler) test(node ast.Node) (Test, error) {
	switch n := node.(type) {
	case *ast.BoolNode:
		return func(Case) bool { return n.Value }, nil
	case *ast.IdentifierNode, *ast.MemberNode:
		return c.isText(n, "true")
	case *ast.CallNode:
		if term(n) == "holiday" {
			return c.isHoliday()
		}
		if name, argument := call(n); name == "done" {
			activity, err := c.activity(argument)
			return func(k Case) bool { return k.Count(activity) > 0 }, err
		}
	case *ast.UnaryNode:
		if n.Operator == "!" || n.Operator == "not" {
			return negate(c.test(n.Node))
		}
	case *ast.BinaryNode:
		return c.binary(n.Operator, n.Left, n.Right)
	}
	return nil, fmt.Errorf(`%s is not a yes-or-no question; write such as amount > 100 or done("Check")`, node)
}

func (c compiler) binary(operator string, left, right ast.Node) (Test, error) {
	left, errLeft := asSlot(left, right, operator)
	right, errRight := asSlot(right, left, operator)
	if err := cmp.Or(errLeft, errRight); err != nil {
		return nil, err
	}
	switch operator {
	case "&&", "and", "||", "or":
		a, errA := c.test(left)
		b, errB := c.test(right)
		if operator == "&&" || operator == "and" {
			return func(k Case) bool { return a(k) && b(k) }, cmp.Or(errA, errB)
		}
		return func(k Case) bool { return a(k) || b(k) }, cmp.Or(errA, errB)
	case "in":
		return c.among(left, right)
	case "!=":
		return negate(c.binary("==", left, right))
	case "==":
		if text, ok := textOf(right); ok {
			return c.isText(left, text)
		} else if text, ok := textOf(left); ok {
			return c.isText(right, text)
		}
	}
	compare, ok := comparisons[operator]
	if !ok {
		return nil, fmt.Errorf("%s does not compare; use ==, !=, <, <=, >, >=, in, and, or", operator)
	}
	a, errA := c.number(left)
	b, errB := c.number(right)
	return func(k Case) bool { return compare(a(k), b(k)) }, cmp.Or(errA, errB)
}

var comparisons = map[string]func(a, b float64) bool{
	"==": func(a, b float64) bool { return a == b },
	"<":  func(a, b float64) bool { return a < b },
	"<=": func(a, b float64) bool { return a <= b },
	">":  func(a, b float64) bool { return a > b },
	">=": func(a, b float64) bool { return a >= b },
}

var arithmetic = map[string]func(a, b float64) float64{
	"+": func(a, b float64) float64 { return a + b },
	"-": func(a, b float64) float64 { return a - b },
	"*": func(a, b float64) float64 { return a * b },
	"/": func(a, b float64) float64 { return a / b },
}

func negate(test Test, err error) (Test, error) {
	return func(k Case) bool { return !test(k) }, err
}

func (c compiler) among(item, list ast.Node) (Test, error) {
	if n, ok := list.(*ast.BinaryNode); ok && n.Operator == ".." {
		return c.binary("&&", &ast.BinaryNode{Operator: ">=", Left: item, Right: n.Left}, &ast.BinaryNode{Operator: "<=", Left: item, Right: n.Right})
	}
	array, ok := list.(*ast.ArrayNode)
	if !ok {
		return nil, fmt.Errorf(`%s is not a list; write such as ["a", "b"]`, list)
	}
	tests := make([]Test, len(array.Nodes))
	for i, candidate := range array.Nodes {
		var err error
		if tests[i], err = c.binary("==", item, candidate); err != nil {
			return nil, err
		}
	}
	return func(k Case) bool { return slices.ContainsFunc(tests, func(t Test) bool { return t(k) }) }, nil
}

// isText compiles the question whether node is an attribute with this value.
func (c compiler) isText(node ast.Node, text string) (Test, error) {
	name := attributeIn(node)
	if name == "" {
		return nil, fmt.Errorf("%s is compared with %q; only an attribute can be", node, text)
	}
	attribute, err := c.model.FindAttribute(name)
	if err != nil {
		return nil, err
	}
	if attribute.IsNumber() {
		return nil, fmt.Errorf("attribute %s is a number; compare it with one", name)
	}
	if texts := attribute.texts(); !slices.Contains(texts, text) {
		return nil, suggest.Unknown("value of "+name, text, texts)
	}
	slot := c.scope.Attribute(name)
	return func(k Case) bool { return k.Attribute(slot).Text == text }, nil
}

func (c compiler) number(node ast.Node) (number, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return constant(float64(n.Value)), nil
	case *ast.FloatNode:
		return constant(n.Value), nil
	case *ast.IdentifierNode, *ast.MemberNode:
		return c.numericAttribute(cmp.Or(attributeIn(n), n.String()))
	case *ast.CallNode:
		if cycle, ok := cycleOf(n); ok {
			return c.slot(cycle)
		}
		if f, err := c.function(call(n)); f != nil {
			return f, err
		}
	case *ast.UnaryNode:
		if n.Operator == "-" {
			a, err := c.number(n.Node)
			return func(k Case) float64 { return -a(k) }, err
		}
	case *ast.BinaryNode:
		if apply, ok := arithmetic[n.Operator]; ok {
			a, errA := c.number(n.Left)
			b, errB := c.number(n.Right)
			return func(k Case) float64 { return apply(a(k), b(k)) }, cmp.Or(errA, errB)
		}
	}
	return nil, fmt.Errorf(`%s is not a number; use an attribute, count("Check"), took("Check"), duration("20m"), hour(), weekday(), day(), days_left() or month()`, node)
}

func (c compiler) numericAttribute(name string) (number, error) {
	attribute, err := c.model.FindAttribute(name)
	if err != nil {
		return nil, err
	}
	if !attribute.IsNumber() {
		return nil, fmt.Errorf("attribute %s is a text; compare it with one in quotes", name)
	}
	slot := c.scope.Attribute(name)
	return func(k Case) float64 { return k.Attribute(slot).Number }, nil
}

// function compiles a call that gives a number, and returns nil for any other.
func (c compiler) function(name, argument string) (number, error) {
	switch name {
	case "count":
		activity, err := c.activity(argument)
		return func(k Case) float64 { return float64(k.Count(activity)) }, err
	case "took":
		activity, err := c.activity(argument)
		return func(k Case) float64 { return k.Took(activity) }, err
	case "duration":
		seconds, err := ParseSeconds(argument)
		return constant(seconds), err
	}
	return nil, nil
}

func (c compiler) activity(name string) (int, error) {
	if !slices.ContainsFunc(c.model.Nodes, func(n Node) bool { return n.Kind == Task && n.Name == name }) {
		return 0, suggest.Unknown("activity", name, c.model.Activities())
	}
	return c.scope.Activity(name), nil
}

func constant(x float64) number { return func(Case) float64 { return x } }

// call takes apart a call with one text as its argument. For any other call
// the name is empty.
func call(n *ast.CallNode) (name, argument string) {
	if len(n.Arguments) == 1 {
		if text, ok := n.Arguments[0].(*ast.StringNode); ok {
			return n.Callee.String(), text.Value
		}
	}
	return "", ""
}

func textOf(node ast.Node) (text string, ok bool) {
	switch n := node.(type) {
	case *ast.StringNode:
		return n.Value, true
	case *ast.BoolNode:
		return n.String(), true
	}
	return "", false
}
