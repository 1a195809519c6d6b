package simulator

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/models"
)

// columns say which attributes a log has.
type columns struct {
	// ofCases and ofEvents hold, for each column, the attribute's number in a case.
	ofCases, ofEvents []int
	// cells holds what one attribute of a case was after so many revisions.
	cells []float64
}

// newColumns gives l a column for each attribute that some version shows. It is
// one of the events if in some version the attribute changes along a case.
func newColumns(l *eventlog.Log, versions []*program) (columns, error) {
	var shown []attribute
	isNumber, changes := map[int]bool{}, map[int]bool{}
	for _, version := range versions {
		for _, a := range version.attributes {
			if was, seen := isNumber[a.index]; seen && was != a.IsNumber() {
				return columns{}, fmt.Errorf("a drift turns attribute %q from a number into a text, or back; use a new attribute", a.Name)
			}
			isNumber[a.index] = a.IsNumber()
			changes[a.index] = changes[a.index] || len(a.Updates) > 0 || a.Bookkeeping.Per == models.PerBatch
			if a.Visible && !slices.ContainsFunc(shown, func(b attribute) bool { return b.index == a.index }) {
				shown = append(shown, a)
			}
		}
	}
	var cs columns
	for _, a := range shown {
		column := eventlog.Attribute{Name: a.Name}
		if a.IsNumber() {
			column.Kind = eventlog.Number
		}
		if changes[a.index] {
			cs.ofEvents, l.EventAttributes = append(cs.ofEvents, a.index), append(l.EventAttributes, column)
		} else {
			cs.ofCases, l.CaseAttributes = append(cs.ofCases, a.index), append(l.CaseAttributes, column)
		}
	}
	return cs, nil
}

// add appends the attributes of a case and of its events to l.
func (cs *columns) add(l *eventlog.Log, c *instance) {
	for i, index := range cs.ofCases {
		column := &l.CaseAttributes[i]
		column.Values = append(column.Values, cell(column, c.values[index]))
	}
	for i, index := range cs.ofEvents {
		if column := &l.EventAttributes[i]; c.values[index].perBatch {
			addBatches(column, c.values[index], c.events)
		} else {
			cs.addRevised(column, c, index)
		}
	}
}

func (cs *columns) addRevised(column *eventlog.Attribute, c *instance, attribute int) {
	cs.cells = cs.cells[:0]
	fill := func(upTo int, v value) {
		for x := cell(column, v); len(cs.cells) <= upTo; {
			cs.cells = append(cs.cells, x)
		}
	}
	for i, r := range c.revisions {
		if r.attribute == attribute {
			fill(i, r.old)
		}
	}
	fill(len(c.revisions), c.values[attribute])
	for _, e := range c.events {
		column.Values = append(column.Values, cs.cells[e.revisions])
	}
}

func addBatches(column *eventlog.Attribute, prefix value, events []record) {
	for _, e := range events {
		v := prefix
		if v.visible = v.visible && e.batch > 0; v.visible {
			v.Text += strconv.Itoa(int(e.batch))
		}
		column.Values = append(column.Values, cell(column, v))
	}
}

// cell returns a value as a column holds it.
func cell(column *eventlog.Attribute, v value) float64 {
	switch {
	case !v.visible:
		return math.NaN()
	case column.Kind == eventlog.Text:
		return float64(column.Labels.Intern(v.Text))
	}
	return v.Number
}
