package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// windowedMark follows the delay of a detector that is calibrated on the whole log.
const windowedMark = "†"

// rankingTable is the ranking for people: some metrics, and the intervals of some of those.
func (r *Report) rankingTable(metrics, intervals []*scoring.Metric) *table.Table {
	t := &table.Table{
		Title:   "Ranking, " + ruleText(r.run.Rule),
		Columns: slices.Concat(table.Columns("Detector", "Order", "Logs"), metricColumns(metrics...), table.Columns("Failed")),
		Notes:   r.rankingNotes(metrics, intervals),
	}
	inOneOrder := names{labels: r.names.labels} // as the order has a column
	for _, e := range r.ranking {
		row := []table.Cell{inOneOrder.cell(e), table.Text(string(e.Order)), table.Int(e.Total.Logs)}
		for _, m := range metrics {
			row = append(row, markWindowed(r.figureCell(e, m, intervals), e, m))
		}
		t.Add(append(row, unlessZero(e.Total.Failed))...)
	}
	for k, m := range metrics {
		r.markBest(t, 3+k, m, func(row int) []scoring.Tally { return r.ranking[row].Tallies() })
	}
	return t
}

// figureCell is an entry's pooled figure, with its interval if that is wanted.
func (r *Report) figureCell(e *scoring.Entry, m *scoring.Metric, intervals []*scoring.Metric) table.Cell {
	if slices.Contains(intervals, m) {
		return withInterval(r.estimate(e, m), m.Decimals)
	}
	return number(m.Of(e.Total), m.Decimals)
}

// markBest emphasises the best figure of column j, and those that cannot be told
// from it, in a table with a row for each entry. logsOf returns the tallies behind
// a row's figure. Figures from different logs are not compared.
func (r *Report) markBest(t *table.Table, j int, m *scoring.Metric, logsOf func(row int) []scoring.Tally) {
	if !r.ranking.SameLogs() {
		return
	}
	contestants := make([][]scoring.Tally, len(t.Rows))
	for i := range contestants {
		contestants[i] = logsOf(i)
	}
	for i, standing := range m.Standings(contestants) {
		t.Rows[i][j] = t.Rows[i][j].Emphasised([]table.Emphasis{scoring.Best: table.Bold, scoring.Tied: table.Underlined}[standing])
	}
	t.Legend = "Bold is the best; underlined cannot be told from it (paired t test over logs, 5% level)."
}

// choiceTable gives the setting at which each grid is ranked.
func (r *Report) choiceTable() *table.Table {
	t := &table.Table{Title: "Chosen settings", Columns: table.Columns("Detector", "Setting", "At the grid's edge")}
	for _, e := range r.ranking {
		if _, setting, _ := strings.Cut(e.Detector, ":"); e.Detector != e.Name {
			t.Add(texts(qualified(r.names.label(e), source(e)), setting, edgeText(e))...)
		}
	}
	if len(r.Warnings()) > 0 {
		t.Notes = []string{"A grid whose best setting lies at its edge may be too narrow, and its detector underrated."}
	}
	return t.DropBlankColumns()
}

func isWindowed(e *scoring.Entry) bool {
	return e.Timing == string(detectors.Windowed) && e.Total.Delay.N > 0
}

func markWindowed(cell table.Cell, e *scoring.Entry, m *scoring.Metric) table.Cell {
	if _, defined := cell.Value(); !defined || !isWindowed(e) || m != scoring.Delay && m != scoring.DelayHours {
		return cell
	}
	return cell.Shown(windowedMark + cell.String())
}

func ruleText(rule scoring.Rule) (text string) {
	if rule.Track != "" {
		text = fmt.Sprintf("on the %s track, ", rule.Track)
	}
	if rule.OnAlarms {
		return text + fmt.Sprintf("with alarms matched up to %d cases after a change", rule.Tolerance)
	}
	return text + fmt.Sprintf("at a tolerance of %d cases", rule.Tolerance)
}

// ownTolerances names a few of the scenarios that have one.
func ownTolerances(rule scoring.Rule) string {
	var own []string
	for _, name := range slices.Sorted(maps.Keys(rule.Tolerances)) {
		own = append(own, fmt.Sprintf("%s (%d)", name, rule.Tolerances[name]))
	}
	return suggest.Few(own)
}

// unevenNotes warns of pooled figures that rest on different logs.
func (r *Report) unevenNotes() []string {
	if r.ranking.SameLogs() {
		return nil
	}
	return []string{"The detectors did not all read the same logs, so their pooled figures cannot be compared."}
}

func (r *Report) rankingNotes(metrics, intervals []*scoring.Metric) (notes []string) {
	add := func(applies bool, note string) {
		if applies {
			notes = append(notes, note)
		}
	}
	chosen := func(how scoring.Choice) bool {
		return slices.ContainsFunc(r.ranking, func(e *scoring.Entry) bool { return e.Choice == how })
	}
	shows := func(a, b *scoring.Metric) bool { return slices.Contains(metrics, a) || slices.Contains(metrics, b) }
	add(len(intervals) > 0, "Brackets hold 95% intervals over logs.")
	add(shows(scoring.LocationError, scoring.Delay), "Location error and delay are in cases.")
	if notes != nil {
		notes = []string{strings.Join(notes, " ")}
	}
	missing := len(r.run.Missing())
	add(missing > 0, fmt.Sprintf("The run is incomplete: %d of its %d jobs are missing.", missing, len(r.run.Entries)))
	if r.run.Rule.Track != "" {
		notes = append(notes, r.trackNote())
	}
	add(r.run.TuningShare > 0, fmt.Sprintf("About %.0f%% of the log files are kept for tuning, and are not reported.", 100*r.run.TuningShare))
	add(len(r.run.Rule.Tolerances) > 0, "These have a tolerance of their own: "+ownTolerances(r.run.Rule)+".")
	add(len(r.ranking) < len(r.whole.ranking), fmt.Sprintf("These are %d of the run's %d detectors.", len(r.ranking), len(r.whole.ranking)))
	notes = append(notes, r.unevenNotes()...)
	add(shows(scoring.Delay, scoring.DelayHours) && slices.ContainsFunc(r.ranking, isWindowed), windowedMark+" Its bins or thresholds come from the whole log, so it could not alarm this soon on a stream.")
	add(r.run.Rule.OnAlarms && slices.ContainsFunc(r.ranking, func(e *scoring.Entry) bool { return e.Total.Delay.N == 0 && e.Total.FP > 0 }),
		"A detection without an alarm, as from an offline detector, matches nothing under this rule.")
	notes = append(notes, r.formNotes()...)
	add(chosen(scoring.Tuned), choiceNotes[scoring.Tuned])
	add(chosen(scoring.BestOfGrid), choiceNotes[scoring.BestOfGrid])
	return append(notes, r.warnings(intervals)...)
}

// formNotes says in which form the baselines ran.
func (r *Report) formNotes() (notes []string) {
	for _, form := range []struct{ published, note string }{
		{"false", "Baselines without published=true ran in our own form, which is not the published method."},
		{"true", "published=true: the form of the cdrift study, whose figures are in file order."},
	} {
		if slices.ContainsFunc(r.ranking, func(e *scoring.Entry) bool { return r.run.Parameters[e.Detector]["published"] == form.published }) {
			notes = append(notes, form.note)
		}
	}
	return notes
}

// warnings gives each warning about an interval once, with the metrics that it concerns.
func (r *Report) warnings(metrics []*scoring.Metric) (notes []string) {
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

func interval(name string, e scoring.Estimate) figure.Interval {
	return figure.Interval{Name: name, Value: float64(e.Value), Low: float64(e.Low), High: float64(e.High)}
}

func (r *Report) rankingSection() Section {
	if r.ranksItself() {
		return Section{}
	}
	s := Section{Title: "Ranking", Tables: append([]*table.Table{r.rankingTable(scoreMetrics, scoreMetrics).DropBlankColumns()}, withRows(r.choiceTable())...)}
	s.Tables[0].Title = capital(ruleText(r.run.Rule))
	if len(r.ranking) < 2 {
		return s
	}
	chart := figure.Intervals{Label: "F1"}
	for _, e := range r.ranking {
		chart.Rows = append(chart.Rows, interval(r.names.of(e), r.estimate(e, scoring.F1)))
	}
	s.Figures = append(s.Figures, chart.Draw("ranking", "Pooled F1, with its 95% interval over logs."))
	return s
}
