package models

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/expr-lang/expr/ast"
)

// errNoClock is the error for a term of the calendar in a [Scope] without Now.
var errNoClock = errors.New("the calendar cannot be asked here; ask it in a when, under branches or durations")

// ValidateUntil checks a condition that a case is to wait for. That is tested
// only when the case moves, so it may not ask the calendar.
func (c Condition) ValidateUntil(m *Model) error {
	anywhere := func(string) int { return 0 }
	_, err := c.Compile(m, Scope{Attribute: anywhere, Activity: anywhere})
	return err
}

// AsksCalendar reports whether a valid condition depends on when it is tested.
func (c Condition) AsksCalendar(m *Model) bool { return errors.Is(c.ValidateUntil(m), errNoClock) }

// term returns the name of a call that has no arguments, and else "".
func term(node ast.Node) string {
	if n, ok := node.(*ast.CallNode); ok && len(n.Arguments) == 0 {
		return n.Callee.String()
	}
	return ""
}

// cycleOf returns the cycle that a node asks for, as hour() does.
func cycleOf(node ast.Node) (Cycle, bool) {
	for c := range cycles {
		if cycles[c].term == term(node) {
			return Cycle(c), true
		}
	}
	return 0, false
}

// wall compiles the question what the model's wall clock shows.
func (c compiler) wall() (func() int64, error) {
	if c.scope.Now == nil {
		return nil, errNoClock
	}
	local, now := c.model.local(), c.scope.Now
	return func() int64 {
		wall, _ := local.Wall(now())
		return wall
	}, nil
}

func (c compiler) slot(cycle Cycle) (number, error) {
	wall, err := c.wall()
	slot, first := cycles[cycle].slot, cycles[cycle].first
	return func(Case) float64 { return float64(first + slot(dateOf(wall()))) }, err
}

func (c compiler) isHoliday() (Test, error) {
	wall, err := c.wall()
	holidays := c.model.Holidays
	if err == nil && holidays == nil {
		err = errors.New("the model has no holidays; list them under holidays, or write holidays: none")
	}
	return func(Case) bool { return holidays.include(wall()) }, err
}

// asSlot returns a node that is compared with another. If that is a term of the
// calendar, a name such as "Sat" becomes its number, and a number that the term
// is to equal must be one that it can.
func asSlot(node, other ast.Node, operator string) (ast.Node, error) {
	cycle, ok := cycleOf(other)
	text, isText := textOf(node)
	if n, isWhole := node.(*ast.IntegerNode); isWhole && operator == "==" {
		text, isText = strconv.Itoa(n.Value), true
	}
	if !ok || !isText {
		return node, nil
	}
	slot, err := cycle.parseSlot(text, cycles[cycle].slots)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", other, err)
	}
	return &ast.IntegerNode{Value: cycles[cycle].first + slot}, nil
}
