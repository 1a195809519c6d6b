package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

var factors = []scoring.Factor{scoring.ByPerspective, scoring.ByShape, scoring.ByStrength, scoring.ByMagnitude, scoring.ByNoise, scoring.ByCases, scoring.ByScenario}

// breakdownTable is every breakdown for programs, a row for each level and detector.
func (r *Report) breakdownTable() *table.Table {
	t := &table.Table{Columns: slices.Concat(table.Columns("factor", "level", "detector", "order", "logs", "failed"),
		countColumns, boundColumns(scoring.F1.Key), metricColumns(allMetrics[1:]...))}
	for _, f := range factors {
		for _, e := range r.ranking {
			for _, g := range e.Breakdown(f) {
				addRow(t, texts(f.Name, g.Label, e.Detector, string(e.Order)), ints(g.Total.Logs, g.Total.Failed),
					countCells(g.Total), boundCells(scoring.F1.Estimate(g.Logs)), metricCells(g.Total, allMetrics[1:]...))
			}
		}
	}
	return t
}

// scenarioTable is the breakdown by scenario for people.
func (r *Report) scenarioTable() *table.Table {
	metrics := []*scoring.Metric{scoring.F1, scoring.LocationError, scoring.Delay, scoring.FalseAlarmRate}
	t := &table.Table{Title: "By scenario", Columns: slices.Concat(table.Columns("Scenario", "Detector", "Logs"), countColumns, metricColumns(metrics...))}
	for _, e := range r.ranking {
		for _, g := range e.Breakdown(scoring.ByScenario) {
			row := slices.Concat([]table.Cell{table.Text(g.Label), r.names.cell(e)}, ints(g.Total.Logs), countCells(g.Total))
			for i, cell := range metricCells(g.Total, metrics...) {
				row = append(row, markWindowed(cell, e, metrics[i]))
			}
			t.Add(row...)
		}
	}
	sortByFirstColumn(t)
	return t.DropBlankColumns()
}

// changeTable says how each change of each scenario fared.
func (r *Report) changeTable(name func(*scoring.Entry) table.Cell, describe func(string) string) *table.Table {
	t := &table.Table{Title: "By change", Columns: slices.Concat(
		table.Columns("Scenario", "Detector", "Change", "Position"), []table.Column{{Key: "recall", Heading: "Found"}},
		metricColumns(scoring.LocationError, scoring.Delay), table.Columns("Description"))}
	for _, e := range r.ranking {
		for _, c := range e.PerChange() {
			t.Add(table.Text(c.Scenario), name(e), table.Int(c.Number), number(c.Position, 0), found(c.Tally),
				number(scoring.LocationError.Of(c.Tally), 1), markWindowed(number(scoring.Delay.Of(c.Tally), 0), e, scoring.Delay), table.Text(describe(c.Description)))
		}
	}
	sortByFirstColumn(t)
	return t
}

// brief cuts a description to what fits beside the figures on a terminal.
func brief(text string) string {
	const longest = 48
	if runes := []rune(text); len(runes) > longest {
		return string(runes[:longest-3]) + "..."
	}
	return text
}

func sortByFirstColumn(t *table.Table) {
	slices.SortStableFunc(t.Rows, func(a, b []table.Cell) int {
		return strings.Compare(a[0].String(), b[0].String())
	})
}

func (r *Report) breakdownSection() Section {
	s := Section{Title: "Breakdowns", shade: "good", Text: "A group of changes is charged with all the false positives of the logs that hold them."}
	s.Text = strings.Join(append([]string{s.Text}, r.unevenNotes()...), " ")
	for _, f := range factors[1:] { // the perspectives have a section of their own
		s.Tables = append(s.Tables, r.matrix("F1 by "+f.Name, f.Name, 2, groupCells(f, scoring.F1, scoring.Recall))...)
	}
	s.Tables = append(s.Tables, r.matrix("Logs in which each change was found", "change", 2, changeCells)...)
	return s
}

func (r *Report) falseAlarmSection() Section {
	return Section{
		Title: "False alarms", shade: "bad", Text: "The share of drift-free logs on which a detector raised any alarm, or failed.",
		Tables: r.matrix("", "scenario", 1, groupCells(scoring.ByScenario, scoring.FalseAlarmRate, scoring.FalseAlarmRate)),
	}
}

// groupCells gives an entry's metric at each level of a factor where another metric is defined.
func groupCells(f scoring.Factor, shown, needed *scoring.Metric) func(*scoring.Entry) map[scoring.Level]table.Cell {
	return func(e *scoring.Entry) map[scoring.Level]table.Cell {
		cells := map[scoring.Level]table.Cell{}
		for _, g := range e.Breakdown(f) {
			if needed.Of(g.Total).Defined() {
				cells[g.Level] = number(shown.Of(g.Total), 2)
			}
		}
		return cells
	}
}

func changeCells(e *scoring.Entry) map[scoring.Level]table.Cell {
	cells := map[scoring.Level]table.Cell{}
	for _, c := range e.PerChange() {
		cells[scoring.Level{Label: fmt.Sprintf("%s, no. %2d", c.Scenario, c.Number)}] = found(c.Tally) // padded, so that 9 sorts before 10
	}
	return cells
}

// mostLevelColumns is the most levels that a matrix shows side by side.
const mostLevelColumns = 8

// matrix crosses the entries with the levels that they have cells for. It
// returns one table, or none if there are fewer levels than least. A long list
// of levels goes down the side.
func (r *Report) matrix(title, levelName string, least int, cellsOf func(*scoring.Entry) map[scoring.Level]table.Cell) []*table.Table {
	var across, down []string
	var cells []map[scoring.Level]table.Cell
	all := map[scoring.Level]table.Cell{}
	for i, e := range r.ranking {
		down, cells = append(down, r.names.of(e)), append(cells, cellsOf(e))
		maps.Copy(all, cells[i])
	}
	levels := slices.SortedFunc(maps.Keys(all), scoring.Level.Compare)
	if len(levels) < least {
		return nil
	}
	for _, level := range levels {
		across = append(across, level.Label)
	}
	corner, turned := "Detector", len(levels) > mostLevelColumns
	if turned {
		corner, across, down = capital(levelName), down, across
	}
	t := &table.Table{Title: title, Columns: table.Columns(append([]string{corner}, across...)...)}
	for i, name := range down {
		row := texts(name)
		if !turned {
			row[0] = r.names.cell(r.ranking[i])
		}
		for j := range across {
			entry, level := i, j
			if turned {
				entry, level = j, i
			}
			row = append(row, cells[entry][levels[level]]) // an empty cell if the entry lacks the level
		}
		t.Add(row...)
	}
	return []*table.Table{t}
}
