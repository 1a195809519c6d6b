package report

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// A curve is one way to plot the entries against each other.
type curve struct {
	name, caption string
	chart         figure.Lines
	// least is the number of points, over all entries' x values, that makes it worth drawing.
	least  int
	points func(*eval.Entry) []eval.Point
}

func (r *Report) curves() []curve {
	share := figure.Range{Max: 1}
	return []curve{{
		"f1-by-tolerance", "F1 against the tolerance. A curve that rises early belongs to a detector that places changes exactly.",
		figure.Lines{XLabel: "tolerance (cases)", YLabel: "F1", Y: share}, 2,
		func(e *eval.Entry) []eval.Point { return e.F1ByTolerance(r.run.Rule) },
	}, {
		"detection-by-magnitude", "The share of changes found, against their magnitude. Each point pools the scenarios that have that magnitude, so only a sweep shows its effect alone.",
		figure.Lines{XLabel: "magnitude", YLabel: "detection rate", Y: share}, 2,
		(*eval.Entry).RecallByMagnitude,
	}, {
		"delay-by-false-alarms", "Mean delay against false alarms; lower left is better. A line joins the best settings of a grid. Delay counts only the changes found, so read it beside recall.",
		figure.Lines{XLabel: "false positives per log", YLabel: "delay (cases)"}, 1,
		(*eval.Entry).DelayByFalseAlarms,
	}}
}

// curveSection returns the curves as figures, and their points as a table.
func (r *Report) curveSection() (Section, *table.Table) {
	s := Section{Title: "Curves"}
	t := &table.Table{Columns: table.Columns("curve", "detector", "x", "y")}
	for _, c := range r.curves() {
		xs := map[float64]bool{}
		for i, e := range r.ranking {
			series := figure.Series{Name: r.names.of(e), Style: i}
			for _, p := range c.points(e) {
				series.X, series.Y, xs[p.X] = append(series.X, p.X), append(series.Y, p.Y), true
				t.Add(table.Text(c.name), table.Text(r.names.full(e)), table.Number(p.X, 3), table.Number(p.Y, 3))
			}
			if len(series.X) > 0 {
				c.chart.Series = append(c.chart.Series, series)
			}
		}
		if len(xs) >= c.least {
			s.Figures = append(s.Figures, c.chart.Draw(c.name, c.caption))
		}
	}
	return s, t
}

// differenceSection returns each entry's difference from the best for people,
// and every pair's for programs.
func (r *Report) differenceSection() (Section, *table.Table) {
	all := &table.Table{Columns: slices.Concat(table.Columns("detector", "against", "logs", "wins", "losses"), boundColumns("f1 difference"),
		table.Columns("both found", "delay", "delay against"))}
	best := &table.Table{
		Columns: table.Columns("Detector", "Shared logs", "F1 behind", "Logs worse", "Logs better", "Both found", "Its delay", "The best's delay"),
		Notes: []string{"Brackets hold the 95% interval of the paired difference. Each stands alone, with no allowance for the number of pairs.",
			"The two delays are means over the same changes: those that both found with an alarm."},
	}
	for _, d := range r.ranking.Differences() {
		delayA, delayB := number(d.DelayA.Value(), 0), number(d.DelayB.Value(), 0)
		addRow(all, texts(r.names.full(d.A), r.names.full(d.B)), ints(d.Logs, d.Wins, d.Losses), boundCells(d.F1),
			ints(d.DelayA.N), []table.Cell{delayA, delayB})
		if d.A == r.ranking[0] {
			best.Title = "Against " + r.names.of(d.A)
			best.Add(table.Text(r.names.of(d.B)), table.Int(d.Logs), withInterval(d.F1, 3), table.Int(d.Wins), table.Int(d.Losses),
				unlessZero(d.DelayA.N), markWindowed(delayB, d.B, eval.Delay), markWindowed(delayA, d.A, eval.Delay))
		}
	}
	return Section{Title: "Differences", Tables: withRows(best.DropBlankColumns())}, all
}

// friedman returns the critical-difference diagram, if there is one, and the mean ranks.
func (r *Report) friedman() ([]*figure.Figure, *table.Table) {
	t := &table.Table{Columns: table.Columns("detector", "logs", "mean rank", "critical difference", "friedman p")}
	ranks, ok := r.ranking.Friedman()
	if !ok {
		return nil, t
	}
	diagram := figure.CriticalDifference{Ranks: ranks.Mean, Difference: ranks.CriticalDifference}
	for i, e := range r.ranking {
		diagram.Names = append(diagram.Names, r.names.of(e))
		t.Add(table.Text(r.names.full(e)), table.Int(ranks.Logs), table.Number(ranks.Mean[i], 2), table.Number(ranks.CriticalDifference, 2), table.Number(ranks.P, 4))
	}
	p := fmt.Sprintf("p = %.3f", ranks.P)
	if ranks.P < 0.001 {
		p = "p < 0.001"
	}
	caption := fmt.Sprintf("Mean rank by F1 on the %d shared logs that have changes; 1 is best (Friedman's test: %s). "+
		"A bar joins detectors that Nemenyi's test cannot tell apart at the 5%% level.", ranks.Logs, p)
	return []*figure.Figure{diagram.Draw("critical-difference", caption)}, t
}
