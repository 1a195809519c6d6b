package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// windowedMark follows the delay of a detector that is calibrated on the whole log.
const windowedMark = "†"

// summary is the ranking for programs, with every figure's interval.
func (r *Report) summary() *table.Table {
	t := &table.Table{Columns: slices.Concat(table.Columns("detector", "grid", "choice", "order", "timing", "tolerance", "logs", "failed"), countColumns)}
	for _, m := range scoreMetrics {
		t.Columns = append(t.Columns, boundColumns(m.Key)...)
	}
	for _, e := range r.ranking {
		row := slices.Concat(texts(e.Detector, e.Jobs[0].Grid, string(e.Choice), string(e.Order), e.Timing),
			ints(r.run.Rule.Tolerance, e.Total.Logs, e.Total.Failed), countCells(e.Total))
		for _, m := range scoreMetrics {
			row = append(row, boundCells(r.estimate(e, m))...)
		}
		t.Add(row...)
	}
	return t
}

// rankingTable is the ranking for people, with the intervals of some metrics.
func (r *Report) rankingTable(intervals ...*eval.Metric) *table.Table {
	t := &table.Table{
		Title:   "Ranking, " + ruleText(r.run.Rule),
		Columns: slices.Concat(table.Columns("Detector", "Order", "Logs"), metricColumns(scoreMetrics...), table.Columns("Failed", "Setting")),
		Notes:   r.rankingNotes(intervals),
	}
	for _, e := range r.ranking {
		name, _ := strings.CutSuffix(r.names[e], ", "+string(e.Order)+" order")
		row := slices.Concat(texts(name, string(e.Order)), ints(e.Total.Logs))
		for _, m := range scoreMetrics {
			cell := number(m.Of(e.Total), m.Decimals)
			if slices.Contains(intervals, m) {
				cell = withInterval(r.estimate(e, m), m.Decimals)
			}
			row = append(row, markWindowed(cell, e, m))
		}
		failed, setting := unlessZero(e.Total.Failed), table.Text("")
		if e.Detector != e.Name {
			setting = table.Text(e.Detector[strings.Index(e.Detector, ":")+1:])
		}
		t.Add(append(row, failed, setting)...)
	}
	return t.DropBlankColumns()
}

func isWindowed(e *eval.Entry) bool {
	return e.Timing == string(detectors.Windowed) && e.Total.Delay.N > 0
}

func markWindowed(cell table.Cell, e *eval.Entry, m *eval.Metric) table.Cell {
	if _, defined := cell.Value(); !defined || !isWindowed(e) || m != eval.Delay && m != eval.DelayHours {
		return cell
	}
	return cell.Shown(windowedMark + cell.String())
}

func ruleText(rule eval.Rule) string {
	if rule.OnAlarms {
		return fmt.Sprintf("with alarms matched up to %d cases after a change", rule.Tolerance)
	}
	return fmt.Sprintf("at a tolerance of %d cases", rule.Tolerance)
}

func (r *Report) rankingNotes(intervals []*eval.Metric) []string {
	notes := []string{"Brackets hold 95% intervals over logs. Location error and delay are in cases."}
	add := func(applies bool, note string) {
		if applies {
			notes = append(notes, note)
		}
	}
	chosen := func(how eval.Choice) bool {
		return slices.ContainsFunc(r.ranking, func(e *eval.Entry) bool { return e.Choice == how })
	}
	missing := len(r.run.Missing())
	add(missing > 0, fmt.Sprintf("The run is incomplete: %d of its %d jobs are missing.", missing, len(r.run.Entries)))
	add(!r.ranking.SameLogs(), "The detectors did not all read the same logs, so their pooled figures cannot be compared.")
	add(slices.ContainsFunc(r.ranking, isWindowed), windowedMark+" Its bins or thresholds come from the whole log, so it could not alarm this soon on a stream.")
	add(r.run.Rule.OnAlarms && slices.ContainsFunc(r.ranking, func(e *eval.Entry) bool { return e.Total.Delay.N == 0 && e.Total.FP > 0 }),
		"A detection without an alarm, as from an offline detector, matches nothing under this rule.")
	add(chosen(eval.Tuned), "Tuned: the setting was chosen on other logs than these.")
	add(chosen(eval.BestOfGrid), "Best of grid: the setting was chosen on these very logs, which flatters it.")
	return append(notes, r.warnings(intervals)...)
}

// warnings gives each warning about an interval once, with the metrics that it concerns.
func (r *Report) warnings(metrics []*eval.Metric) (notes []string) {
	concerns := map[string][]string{}
	for _, m := range metrics {
		for _, e := range r.ranking {
			warning := r.estimate(e, m).Warning
			if warning != "" && !slices.Contains(concerns[warning], m.Name) {
				if concerns[warning] = append(concerns[warning], m.Name); len(concerns[warning]) == 1 {
					notes = append(notes, warning)
				}
			}
		}
	}
	for i, warning := range notes {
		notes[i] = fmt.Sprintf("Some intervals (%s) %s.", strings.Join(concerns[warning], ", "), warning)
	}
	return notes
}

func (r *Report) rankingSection() Section {
	if r.ranksItself() {
		return Section{}
	}
	s := Section{Title: "Ranking", Tables: []*table.Table{r.rankingTable(scoreMetrics...)}}
	s.Tables[0].Title = capital(ruleText(r.run.Rule))
	if len(r.ranking) < 2 {
		return s
	}
	chart := figure.Intervals{Label: "F1"}
	for _, e := range r.ranking {
		f1 := r.estimate(e, eval.F1)
		chart.Rows = append(chart.Rows, figure.Interval{Name: r.names[e], Value: float64(f1.Value), Low: float64(f1.Low), High: float64(f1.High)})
	}
	s.Figures = append(s.Figures, chart.Draw("ranking", "Pooled F1, with its 95% interval over logs."))
	return s
}

// timeTable is apart from the scores, since run times differ from run to run.
func (r *Report) timeTable(forPrograms bool) *table.Table {
	t := &table.Table{Title: "Run time", Columns: slices.Concat(table.Columns("Detector", "Order"), metricColumns(eval.RunTime))}
	t.Notes = []string{"Jobs share the machine, so these times are a guide and no benchmark."}
	if forPrograms {
		t.Columns = slices.Concat(table.Columns("detector", "order"), boundColumns(eval.RunTime.Key))
	}
	for _, e := range r.ranking {
		if seconds := r.estimate(e, eval.RunTime); forPrograms {
			addRow(t, texts(e.Detector, string(e.Order)), boundCells(seconds))
		} else if seconds.Value.Defined() {
			t.Add(table.Text(r.names[e]), table.Text(string(e.Order)), withInterval(seconds, eval.RunTime.Decimals))
		}
	}
	return t
}

// settingsTable lists every setting of every grid.
func (r *Report) settingsTable() *table.Table {
	metrics := []*eval.Metric{eval.F1, eval.Precision, eval.Recall, eval.Delay, eval.FalsePositives, eval.FalseAlarmRate}
	t := &table.Table{Columns: slices.Concat(table.Columns("grid", "detector", "order", "choice", "tuning logs", "tuning f1", "logs"), metricColumns(metrics...))}
	for _, e := range r.ranking {
		if e.Choice == eval.Fixed {
			continue
		}
		for _, s := range e.Settings {
			choice := ""
			if s == e.Setting {
				choice = string(e.Choice)
			}
			addRow(t, texts(e.Name, s.Detector, string(e.Order), choice), ints(s.Tuning.Logs), metricCells(s.Tuning, eval.F1),
				ints(s.Total.Logs), metricCells(s.Total, metrics...))
		}
	}
	return t
}
