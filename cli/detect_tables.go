package cli

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/report"
	"github.com/driftbench/driftbench/report/table"
)

// detectionTable gives programs one row a detection, and people one line a cause.
func detectionTable(found drift.Detections, format table.Format) *table.Table {
	t := &table.Table{
		Title:   fmt.Sprintf("%s on %d cases in %s order", found.Detector, found.Cases, found.Order),
		Columns: table.Columns("Position", "Interval", "End", "Alarm", "Time", "Shape", "Perspective", "Score", "What changed"),
		Notes:   report.Remarks(found),
	}
	if format == table.CSV {
		t.Columns = append(slices.Delete(t.Columns, 1, 2), table.Columns("Interval from", "Interval to")...)
	}
	for _, d := range found.Detections {
		var causes []string
		for _, cause := range d.Causes {
			causes = append(causes, cause.Text)
		}
		if format == table.CSV || causes == nil {
			causes = []string{strings.Join(causes, "; ")}
		}
		var began string
		if !d.Time.IsZero() {
			began = d.Time.Format(time.DateTime)
		}
		t.Add(withInterval(d.Interval, format, table.Int(d.Position), unlessZero(float64(d.End), 0), unlessZero(float64(d.Alarm), 0), table.Text(began),
			table.Text(string(d.Shape)), table.Text(string(d.Perspective)), unlessZero(d.Score, 2), table.Text(causes[0]))...)
		for _, cause := range causes[1:] {
			t.Add(append(make([]table.Cell, len(t.Columns)-1), table.Text(cause))...)
		}
	}
	if len(t.Rows) > 0 && format != table.CSV {
		t.DropBlankColumns()
	}
	return t
}

// withInterval adds an interval to a row: beside the position for people, and as two
// numbers at the end for programs.
func withInterval(interval [2]int, format table.Format, row ...table.Cell) []table.Cell {
	from, to, both := table.Int(interval[0]), table.Int(interval[1]), fmt.Sprintf("%d–%d", interval[0], interval[1])
	if interval == [2]int{} {
		from, to, both = table.Undefined(), table.Undefined(), ""
	}
	if format == table.CSV {
		return append(row, from, to)
	}
	return slices.Insert(row, 1, table.Text(both))
}

func unlessZero(x float64, decimals int) table.Cell {
	if x == 0 {
		return table.Undefined().Shown("")
	}
	return table.Number(x, decimals)
}

// curveTable tells curves apart by their window, and by name too if that is needed.
func curveTable(curves []detectors.Curve) *table.Table {
	t := &table.Table{Columns: table.Columns("Window", "Position", "Value", "Curve")}
	if !slices.ContainsFunc(curves, func(c detectors.Curve) bool { return c.Name != curves[0].Name }) {
		t.Columns = t.Columns[:3]
	}
	for _, curve := range curves {
		for i, position := range curve.Positions {
			row := []table.Cell{table.Int(curve.Window), table.Int(position), table.Number(curve.Values[i], 4), table.Text(curve.Name)}
			t.Add(row[:len(t.Columns)]...)
		}
	}
	return t
}
