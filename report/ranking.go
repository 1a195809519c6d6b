package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// windowedMark follows the delay of a detector that is calibrated on the whole log.
const windowedMark = "†"

// rankingTable is the ranking for people: some metrics, and the intervals of some of those.
func (r *Report) rankingTable(metrics []*eval.Metric, intervals ...*eval.Metric) *table.Table {
	t := &table.Table{
		Title:   "Ranking, " + ruleText(r.run.Rule),
		Columns: slices.Concat(table.Columns("Detector", "Order", "Logs"), metricColumns(metrics...), table.Columns("Failed")),
		Notes:   r.rankingNotes(intervals),
	}
	for _, e := range r.ranking {
		row := slices.Concat(texts(nameOf(e), string(e.Order)), ints(e.Total.Logs))
		for _, m := range metrics {
			cell := number(m.Of(e.Total), m.Decimals)
			if slices.Contains(intervals, m) {
				cell = withInterval(r.estimate(e, m), m.Decimals)
			}
			row = append(row, markWindowed(cell, e, m))
		}
		t.Add(append(row, unlessZero(e.Total.Failed))...)
	}
	return t.DropBlankColumns()
}

// choiceTable gives the setting at which each grid is ranked.
func (r *Report) choiceTable() *table.Table {
	t := &table.Table{Title: "Chosen settings", Columns: table.Columns("Detector", "Setting")}
	for _, e := range r.ranking {
		if _, setting, _ := strings.Cut(e.Detector, ":"); e.Detector != e.Name {
			t.Add(texts(e.Name, setting)...)
		}
	}
	return t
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

// ownTolerances names a few of the scenarios that have one.
func ownTolerances(rule eval.Rule) string {
	const few = 3
	scenarios := slices.Sorted(maps.Keys(rule.Tolerances))
	text := joined(scenarios[:min(len(scenarios), few)], ", ", func(name string) string { return fmt.Sprintf("%s (%d)", name, rule.Tolerances[name]) })
	if len(scenarios) > few {
		text += fmt.Sprintf(" and %d more, as jobs.csv shows", len(scenarios)-few)
	}
	return text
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
	add(len(r.run.Rule.Tolerances) > 0, "These have a tolerance of their own: "+ownTolerances(r.run.Rule)+".")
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
				concerns[warning] = append(concerns[warning], m.Name)
			}
		}
	}
	for _, warning := range slices.Sorted(maps.Keys(concerns)) {
		notes = append(notes, fmt.Sprintf("Some intervals (%s) %s.", strings.Join(concerns[warning], ", "), warning))
	}
	return notes
}

func (r *Report) rankingSection() Section {
	if r.ranksItself() {
		return Section{}
	}
	s := Section{Title: "Ranking", Tables: append([]*table.Table{r.rankingTable(scoreMetrics, scoreMetrics...)}, withRows(r.choiceTable())...)}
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
