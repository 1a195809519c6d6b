package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// scoreMetrics are the figures of a table of scores, in order.
var scoreMetrics = []*scoring.Metric{
	scoring.F1, scoring.Precision, scoring.Recall, scoring.LocationError, scoring.Delay, scoring.DelayHours, scoring.FalseAlarmRate, scoring.Explained,
}

// shapeMetrics follow them, for the detectors that say how a change unfolds.
var shapeMetrics = []*scoring.Metric{scoring.Shape, scoring.Overlap}

var allMetrics = slices.Concat(scoreMetrics, shapeMetrics)

// costMetrics differ from run to run, and so stay apart from the scores.
var costMetrics = []*scoring.Metric{scoring.RunTime, scoring.Memory}

// printedMetrics are those that fit a terminal beside a detector's name.
var printedMetrics = []*scoring.Metric{scoring.F1, scoring.Precision, scoring.Recall, scoring.LocationError, scoring.Delay, scoring.FalseAlarmRate}

func number(f scoring.Figure, decimals int) table.Cell { return table.Number(float64(f), decimals) }

func metricColumns(metrics ...*scoring.Metric) []table.Column {
	columns := make([]table.Column, len(metrics))
	for i, m := range metrics {
		columns[i] = table.Column{Key: m.Key, Heading: strings.Replace(capital(m.Name), " ", "\n", 1)}
	}
	return columns
}

func metricCells(t scoring.Tally, metrics ...*scoring.Metric) []table.Cell {
	cells := make([]table.Cell, len(metrics))
	for i, m := range metrics {
		cells[i] = number(m.Of(t), m.Decimals)
	}
	return cells
}

// boundColumns and boundCells give programs a figure and its interval in three columns.
func boundColumns(key string) []table.Column { return table.Columns(key, key+" low", key+" high") }

func boundCells(e scoring.Estimate) []table.Cell {
	return []table.Cell{number(e.Value, 3), number(e.Low, 3), number(e.High, 3)}
}

// withInterval gives people a figure and its interval in one cell.
func withInterval(e scoring.Estimate, decimals int) table.Cell {
	cell := number(e.Value, decimals)
	if !e.Low.Defined() {
		return cell
	}
	return cell.Within(number(e.Low, decimals), number(e.High, decimals))
}

var countColumns = table.Columns("TP", "FP", "FN")

func countCells(t scoring.Tally) []table.Cell {
	return []table.Cell{table.Int(t.TP), table.Int(t.FP), table.Int(t.FN)}
}

// found shows recall as "4/5".
func found(t scoring.Tally) table.Cell {
	return number(t.Recall(), 3).Shown(fmt.Sprintf("%d/%d", t.TP, t.TP+t.FN))
}

// unlessZero leaves a count of 0 blank.
func unlessZero(n int) table.Cell {
	if n == 0 {
		return table.Text("")
	}
	return table.Int(n)
}

func texts(words ...string) []table.Cell {
	cells := make([]table.Cell, len(words))
	for i, word := range words {
		cells[i] = table.Text(word)
	}
	return cells
}

func ints(numbers ...int) []table.Cell {
	cells := make([]table.Cell, len(numbers))
	for i, n := range numbers {
		cells[i] = table.Int(n)
	}
	return cells
}

// addRow appends one row made of several runs of cells.
func addRow(t *table.Table, parts ...[]table.Cell) { t.Add(slices.Concat(parts...)...) }

// withRows leaves out the tables that are empty.
func withRows(tables ...*table.Table) []*table.Table {
	return slices.DeleteFunc(tables, func(t *table.Table) bool { return len(t.Rows) == 0 })
}

// capital is for our own words, which are ASCII.
func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }
