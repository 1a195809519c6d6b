package report

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// A sensitivity is an entry's recall at each strength, beside its false alarms.
type sensitivity struct {
	*scoring.Entry
	// groups and recalls have an item for each strength of the run.
	groups       []scoring.Group
	recalls      []scoring.Estimate
	overall, top scoring.Estimate
	// worst names the scenario with the top false-alarm rate, unless that is 0.
	worst string
}

// sensitivities returns none for a run without strengths.
func (r *Report) sensitivities() (strengths []scoring.Level, all []sensitivity) {
	if strengths = r.ranking.Strengths(); len(strengths) == 0 {
		return nil, nil
	}
	for _, e := range r.ranking {
		worst, ties := e.WorstFalseAlarms()
		s := sensitivity{Entry: e, overall: r.estimate(e, scoring.FalseAlarmRate), top: scoring.FalseAlarmRate.Estimate(worst.Logs)}
		if s.top.Value > 0 {
			if s.worst = worst.Label; ties > 1 {
				s.worst += fmt.Sprintf(" and %d more", ties-1)
			}
		}
		groups := map[scoring.Level]scoring.Group{}
		for _, g := range e.Breakdown(scoring.ByStrength) {
			groups[g.Level] = g
		}
		for _, level := range strengths {
			s.groups, s.recalls = append(s.groups, groups[level]), append(s.recalls, groups[level].RecallEstimate())
		}
		all = append(all, s)
	}
	return strengths, all
}

// strengthTable is recall by strength for people.
func (r *Report) strengthTable(strengths []scoring.Level, all []sensitivity) *table.Table {
	t := &table.Table{Title: "Recall by strength", Columns: table.Columns("Detector"), Notes: []string{
		"Brackets hold Wilson's 95% intervals over logs.",
	}}
	for _, level := range strengths {
		t.Columns = append(t.Columns, table.Columns("Strength\n"+level.Label)...)
	}
	t.Columns = append(t.Columns, table.Columns("False\nalarms", "In the worst\nscenario", "Worst\nscenario")...)
	for _, s := range all {
		row := []table.Cell{r.names.cell(s.Entry)}
		for _, recall := range s.recalls {
			row = append(row, withInterval(recall, 2))
		}
		t.Add(append(row, withInterval(s.overall, 2), number(s.top.Value, 2), table.Text(s.worst))...)
	}
	for k := range strengths {
		r.markBest(t, 1+k, scoring.Recall, func(row int) []scoring.Tally { return all[row].groups[k].Logs })
	}
	r.markBest(t, 1+len(strengths), scoring.FalseAlarmRate, func(row int) []scoring.Tally { return all[row].Tallies() })
	if slices.ContainsFunc(all, func(s sensitivity) bool { return s.overall.Value.Defined() }) {
		t.Notes[0] += " False alarms are the share of drift-free logs with any alarm."
	} else {
		t.Notes[0] += " No log is drift-free, so these figures do not show who cries wolf; add twin: true."
	}
	t.Notes = append(t.Notes, r.formNotes()...)
	return t.DropBlankColumns()
}

// strengthSummary is that table for programs, with a row for each detector and strength.
func strengthSummary(strengths []scoring.Level, all []sensitivity) *table.Table {
	t := &table.Table{Columns: slices.Concat(table.Columns("detector", "order", "strength", "logs", "tp", "fn"), boundColumns(scoring.Recall.Key),
		boundColumns(scoring.FalseAlarmRate.Key), boundColumns("worst "+scoring.FalseAlarmRate.Key), table.Columns("worst scenario"))}
	for _, s := range all {
		for i, g := range s.groups {
			addRow(t, texts(s.Detector, string(s.Order), strengths[i].Label), ints(g.Total.Logs, g.Total.TP, g.Total.FN),
				boundCells(s.recalls[i]), boundCells(s.overall), boundCells(s.top), texts(s.worst))
		}
	}
	return t
}

func (r *Report) strengthFigure(strengths []scoring.Level, all []sensitivity) *figure.Figure {
	var chart figure.IntervalPanels
	add := func(title, label string, bad bool, estimate func(sensitivity) scoring.Estimate) {
		if !slices.ContainsFunc(all, func(s sensitivity) bool { return estimate(s).Value.Defined() }) {
			return
		}
		panel := figure.IntervalPanel{Title: title, Bad: bad, Intervals: figure.Intervals{Label: label}}
		for _, s := range all {
			panel.Rows = append(panel.Rows, interval(r.names.of(s.Entry), estimate(s)))
		}
		chart = append(chart, panel)
	}
	for i, level := range strengths {
		add("strength "+level.Label, "recall", false, func(s sensitivity) scoring.Estimate { return s.recalls[i] })
	}
	add("drift-free logs", "false alarms", true, func(s sensitivity) scoring.Estimate { return s.overall })
	add("worst scenario", "false alarms", true, func(s sensitivity) scoring.Estimate { return s.top })
	return chart.Draw("recall-by-strength", "The share of changes found at each strength, and the share of drift-free logs with an alarm, with 95% intervals.")
}

// limitTables says how weak a change of each swept scenario each entry finds,
// in one table, or none if nothing is swept.
func (r *Report) limitTables() []*table.Table {
	tables := r.matrix("Weakest change found", "scenario", 1, func(e *scoring.Entry) map[scoring.Level]table.Cell {
		cells := map[scoring.Level]table.Cell{}
		for _, limit := range e.Limits() {
			cell := table.Undefined().Shown("none")
			if limit.Strength != "" {
				cell = table.Number(limit.Magnitude, 2).Shown(limit.Strength)
			}
			cells[scoring.Level{Label: limit.Scenario}] = cell
		}
		return cells
	})
	if len(tables) == 0 {
		return nil
	}
	tables[0].Notes = []string{fmt.Sprintf("The lowest strength or magnitude at which at least %.0f%% of the changes were found, as at every higher one. Read it beside the false alarms.", 100*scoring.Power)}
	return tables
}

// limitSummary is that table for programs.
func (r *Report) limitSummary() *table.Table {
	t := &table.Table{Columns: table.Columns("scenario", "detector", "order", "strength", "magnitude", "recall")}
	for _, e := range r.ranking {
		for _, limit := range e.Limits() {
			magnitude := table.Undefined()
			if limit.Strength != "" {
				magnitude = table.Number(limit.Magnitude, 2)
			}
			addRow(t, texts(limit.Scenario, e.Detector, string(e.Order), limit.Strength), []table.Cell{magnitude}, metricCells(limit.Tally, scoring.Recall))
		}
	}
	sortByFirstColumn(t)
	return t
}

// strengthSection returns recall by strength and the limits for people, and the first for programs.
func (r *Report) strengthSection() (Section, *table.Table) {
	strengths, all := r.sensitivities()
	s := Section{Title: "Strengths", Tables: append(withRows(r.strengthTable(strengths, all)), r.limitTables()...)}
	if len(all) > 0 {
		s.Figures = append(s.Figures, r.strengthFigure(strengths, all))
	}
	return s, strengthSummary(strengths, all)
}
