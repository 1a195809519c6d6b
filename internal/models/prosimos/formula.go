package prosimos

import (
	"cmp"
	"errors"
	"math"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/parser"

	"github.com/driftbench/driftbench/models"
)

// longestFormula is the limit on a formula's text, in bytes.
const longestFormula = 1000

// errFormula says that a formula has no counterpart among the updates.
var errFormula = errors.New("the formula is not linear")

// formula reads a Python expression of the kinds that Simod learns, such as
// "0.9 * amount + 12" and "amount + norm(50, 10, 0, 99)".
func (r *reader) formula(attribute, text string) (models.Update, error) {
	if len(text) > longestFormula {
		return models.Update{}, errFormula
	}
	tree, err := parser.Parse(text)
	if err != nil {
		return models.Update{}, errFormula
	}
	f, err := r.linear(attribute, tree.Node)
	u := models.Update{Keep: f.keep, Number: models.Fixed(f.offset)}
	if f.draw != nil {
		u.Number = f.draw.Shift(f.offset)
	}
	return u, err
}

// A linear formula is keep times the old value, plus offset, plus any draw.
type linear struct {
	keep, offset float64
	draw         *models.Distribution
}

func (f linear) isConstant() bool { return f.keep == 0 && f.draw == nil }

func (f linear) times(factor float64) (linear, error) {
	product := linear{keep: f.keep * factor, offset: f.offset * factor}
	if math.IsInf(factor, 0) || f.draw != nil && factor <= 0 {
		return f, errFormula
	} else if f.draw != nil {
		product.draw = new(f.draw.Scale(factor))
	}
	return product, nil
}

func (r *reader) linear(attribute string, node ast.Node) (linear, error) {
	switch n := node.(type) {
	case *ast.IntegerNode:
		return linear{offset: float64(n.Value)}, nil
	case *ast.FloatNode:
		return linear{offset: n.Value}, nil
	case *ast.IdentifierNode:
		if n.Value == attribute {
			return linear{keep: 1}, nil
		}
	case *ast.CallNode:
		return r.call(n)
	case *ast.UnaryNode:
		return r.linear(attribute, &ast.BinaryNode{Operator: n.Operator, Left: &ast.IntegerNode{}, Right: n.Node})
	case *ast.BinaryNode:
		a, errA := r.linear(attribute, n.Left)
		b, errB := r.linear(attribute, n.Right)
		f, err := a.apply(n.Operator, b)
		return f, cmp.Or(errA, errB, err)
	}
	return linear{}, errFormula
}

func (f linear) apply(operator string, g linear) (linear, error) {
	switch {
	case operator == "+" && (f.draw == nil || g.draw == nil):
		return linear{f.keep + g.keep, f.offset + g.offset, cmp.Or(f.draw, g.draw)}, nil
	case operator == "-" && g.draw == nil:
		return linear{f.keep - g.keep, f.offset - g.offset, f.draw}, nil
	case operator == "*" && f.isConstant():
		return g.times(f.offset)
	case operator == "*" && g.isConstant():
		return f.times(g.offset)
	case operator == "/" && g.isConstant():
		return f.times(1 / g.offset)
	}
	return f, errFormula
}

// arities holds the number of arguments of each distribution, with its bounds.
var arities = map[string]int{"fix": 1, "uniform": 2, "expon": 3, "norm": 4, "lognorm": 4, "gamma": 4}

// call reads a draw, whose bounds may be left out.
func (r *reader) call(n *ast.CallNode) (linear, error) {
	d := distribution{Name: n.Callee.String()}
	for _, argument := range n.Arguments {
		f, err := r.linear("", argument)
		if err != nil || !f.isConstant() {
			return f, errFormula
		}
		d.Params = append(d.Params, number(f.offset))
	}
	arity, ok := arities[d.Name]
	if !ok {
		return linear{}, errFormula
	}
	for len(d.Params) < arity {
		d.Params = append(d.Params, number(math.NaN()))
	}
	draw, err := r.distribution(d)
	return linear{draw: &draw}, err
}
