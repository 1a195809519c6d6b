package report

import (
	"slices"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// shapeTable has a row for each entry that names shapes or spans. It has none if
// no slow change was found and no shape was mistaken.
func (r *Report) shapeTable() *table.Table {
	t := &table.Table{Title: "Shapes and spans", Columns: slices.Concat(table.Columns("Detector"), metricColumns(shapeMetrics...)), Notes: []string{
		"Of the changes found: the share whose shape was named rightly, and for slow ones the intersection over the union of the spans.",
	}}
	telling := false
	for _, e := range r.ranking {
		if e.Total.Shape.N+e.Total.Overlap.N > 0 {
			t.Add(r.names.cell(e), withInterval(r.estimate(e, scoring.Shape), 3), withInterval(r.estimate(e, scoring.Overlap), 3))
			telling = telling || e.Total.Overlap.N > 0 || scoring.Shape.Of(e.Total) < 1
		}
	}
	if !telling {
		t.Rows = nil
	}
	return t.DropBlankColumns()
}

// shapeSection also breaks both figures down by the true shape.
func (r *Report) shapeSection() Section {
	s := Section{Title: "Shapes", shade: "good", Tables: withRows(r.shapeTable())}
	for _, m := range shapeMetrics {
		for _, t := range r.matrix(capital(m.Name)+" by true shape", "shape", 2, groupCells(scoring.ByShape, m, m)) {
			t.Rows = slices.DeleteFunc(t.Rows, func(row []table.Cell) bool {
				return !slices.ContainsFunc(row[1:], func(c table.Cell) bool { return c.String() != "" })
			})
			s.Tables = append(s.Tables, t)
		}
	}
	return s
}
