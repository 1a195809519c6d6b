package report

import (
	"slices"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// summary is the ranking for programs, with every figure's interval.
func (r *Report) summary() *table.Table {
	t := &table.Table{Columns: slices.Concat(table.Columns("detector", "grid", "choice", "order", "timing", "tolerance", "logs", "failed"), countColumns)}
	for _, m := range allMetrics {
		t.Columns = append(t.Columns, boundColumns(m.Key)...)
	}
	t.Columns = append(t.Columns, table.Columns("track")...)
	for _, e := range r.ranking {
		row := slices.Concat(texts(e.Detector, e.Jobs[0].Grid, string(e.Choice), string(e.Order), e.Timing),
			ints(r.run.Rule.Tolerance, e.Total.Logs, e.Total.Failed), countCells(e.Total))
		for _, m := range allMetrics {
			row = append(row, boundCells(r.estimate(e, m))...)
		}
		t.Add(append(row, table.Text(string(r.run.Rule.Track)))...)
	}
	return t
}

// timeSummary is timeTable for programs.
func (r *Report) timeSummary() *table.Table {
	t := &table.Table{Columns: slices.Concat(table.Columns("detector", "order"), boundColumns(scoring.RunTime.Key), boundColumns(scoring.Memory.Key))}
	for _, e := range r.ranking {
		addRow(t, texts(e.Detector, string(e.Order)), boundCells(r.estimate(e, scoring.RunTime)), boundCells(r.estimate(e, scoring.Memory)))
	}
	return t
}

// settingsTable lists every setting of every grid.
func (r *Report) settingsTable() *table.Table {
	metrics := []*scoring.Metric{scoring.F1, scoring.Precision, scoring.Recall, scoring.Delay, scoring.FalsePositives, scoring.FalseAlarmRate}
	t := &table.Table{Columns: slices.Concat(table.Columns("grid", "detector", "order", "choice", "tuning logs", "tuning f1", "logs"), metricColumns(metrics...), table.Columns("edge"))}
	for _, e := range r.ranking {
		if e.Choice == scoring.Fixed {
			continue
		}
		for _, s := range e.Settings {
			choice, edges := "", ""
			if s == e.Setting {
				choice, edges = string(e.Choice), edgeText(e)
			}
			addRow(t, texts(e.Name, s.Detector, string(e.Order), choice), ints(s.Tuning.Logs), metricCells(s.Tuning, scoring.F1),
				ints(s.Total.Logs), metricCells(s.Total, metrics...), texts(edges))
		}
	}
	return t
}
