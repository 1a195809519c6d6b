package report

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// differenceTables returns each entry's difference from the best for people,
// and every pair's for programs.
func (r *Report) differenceTables() (best, all *table.Table) {
	all = &table.Table{Columns: slices.Concat(table.Columns("detector", "against", "logs", "wins", "losses"), boundColumns("f1 difference"),
		table.Columns("both found", "delay", "delay against"))}
	best = &table.Table{
		Columns: table.Columns("Detector", "Shared logs", "F1 behind", "Logs worse", "Logs better", "Both found", "Its delay", "The best's delay"),
		Notes: []string{"Brackets hold the 95% interval of the paired difference. Each stands alone, with no allowance for the number of pairs.",
			"The two delays are means over the same changes: those that both found with an alarm."},
	}
	byScore := r.ranking.Sorted()
	for _, d := range byScore.Differences() {
		delayA, delayB := number(d.DelayA.Value(), 0), number(d.DelayB.Value(), 0)
		addRow(all, texts(r.names.full(d.A), r.names.full(d.B)), ints(d.Logs, d.Wins, d.Losses), boundCells(d.F1),
			ints(d.DelayA.N), []table.Cell{delayA, delayB})
		if d.A == byScore[0] {
			best.Title = "Against " + r.names.of(d.A)
			best.Add(r.names.cell(d.B), table.Int(d.Logs), withInterval(d.F1, 3), table.Int(d.Wins), table.Int(d.Losses),
				unlessZero(d.DelayA.N), markWindowed(delayB, d.B, scoring.Delay), markWindowed(delayA, d.A, scoring.Delay))
		}
	}
	return best.DropBlankColumns(), all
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
