package report

import (
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/table"
)

// A LogScore is the score of one detector on one log, as the JSON format prints it.
type LogScore struct {
	Format int `json:"format"`
	TP     int `json:"tp"`
	FP     int `json:"fp"`
	FN     int `json:"fn"`

	Precision      scoring.Figure `json:"precision"`
	Recall         scoring.Figure `json:"recall"`
	F1             scoring.Figure `json:"f1"`
	LocationError  scoring.Figure `json:"location_error"`
	Delay          scoring.Figure `json:"delay"`
	DelayHours     scoring.Figure `json:"delay_hours"`
	FalseAlarmRate scoring.Figure `json:"false_alarm_rate"`
	Explained      scoring.Figure `json:"explained"`
	Shape          scoring.Figure `json:"shape"`
	Overlap        scoring.Figure `json:"overlap"`

	scoring.Rule
	Order drift.Order `json:"order"`
	// Changes has a row for each change, with the detection that matched it.
	Changes *table.Table `json:"changes"`
}

// ScoreLog scores detections against the truth of their log.
func ScoreLog(rule scoring.Rule, truth drift.Truth, found []drift.Detection) LogScore {
	s := rule.Score(truth.Changes, found)
	metrics := []*scoring.Metric{scoring.LocationError, scoring.Delay, scoring.DelayHours}
	total := s.Attempted(s.Tally)
	changes := &table.Table{Title: "By change", Columns: slices.Concat(table.Columns("Position", "End", "Detection"), metricColumns(metrics...),
		table.Columns("True\nshape", "Detected\nshape"), metricColumns(scoring.Overlap), table.Columns("Description"))}
	for i, c := range truth.Changes {
		detection, shape := table.Undefined().Shown("missed"), drift.Shape("")
		if k := s.Matches[i]; !rule.Counts(c) {
			detection = detection.Shown(outsideTrack)
		} else if k != scoring.Missed {
			detection, shape = table.Int(found[k].Position), found[k].Shape
		}
		addRow(changes, ints(c.Position, c.End), []table.Cell{detection}, metricCells(s.Changes[i], metrics...),
			texts(string(c.Shape), string(shape)), metricCells(s.Changes[i].Attempted(total), scoring.Overlap), texts(c.Description))
	}
	return LogScore{
		Format: drift.Format, TP: s.TP, FP: s.FP, FN: s.FN, Precision: s.Precision(), Recall: s.Recall(), F1: s.F1(),
		LocationError: s.LocationError.Value(), Delay: s.Delay.Value(), DelayHours: scoring.DelayHours.Of(s.Tally),
		FalseAlarmRate: s.FalseAlarms.Value(), Explained: scoring.Explained.Of(total), Shape: scoring.Shape.Of(total), Overlap: scoring.Overlap.Of(total),
		Rule: rule, Order: truth.Order, Changes: changes,
	}
}

// Tables returns the score as one row, and then the table of changes if there are any.
func (s LogScore) Tables() []*table.Table {
	total := &table.Table{
		Title:   "Score in " + string(s.Order) + " order, " + ruleText(s.Rule),
		Columns: slices.Concat(countColumns, metricColumns(allMetrics...)),
	}
	row := ints(s.TP, s.FP, s.FN)
	for i, f := range []scoring.Figure{s.F1, s.Precision, s.Recall, s.LocationError, s.Delay, s.DelayHours, s.FalseAlarmRate, s.Explained, s.Shape, s.Overlap} {
		row = append(row, number(f, allMetrics[i].Decimals))
	}
	total.Add(row...)
	if len(s.Changes.Rows) == 0 {
		return []*table.Table{total}
	}
	return []*table.Table{total, s.Changes}
}
