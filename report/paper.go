package report

import (
	"context"
	"fmt"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/paper"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// Paper returns the sections of a run of the paper suite: the paper's claims
// with what was measured, and its figures on the first seed. A run that has none
// of the paper's jobs has neither.
func Paper(ctx context.Context, run *experiments.Run) ([]Section, error) {
	verdicts, err := paper.Check(ctx, run)
	if err != nil || len(verdicts) == 0 {
		return nil, err
	}
	figures, err := paperFigures(ctx, run, run.Seeds[0])
	if err != nil {
		return nil, err
	}
	return []Section{{
		Title:  "The paper's findings",
		Text:   "The paper gives neither service times nor the number of resources. These are ours, so the curves agree with its figures in kind, not digit by digit.",
		Tables: []*table.Table{claimTable(verdicts)}, Figures: figures,
	}}, nil
}

func claimTable(verdicts []paper.Verdict) *table.Table {
	t := &table.Table{
		Title:   "Claims",
		Columns: table.Columns("Section", "Claim", "Measured", "Seeds", "Holds"),
		Notes: []string{
			"Measured figures are means over the seeds. A claim holds if it is true on four seeds in five.",
			fmt.Sprintf("Peaks and floors are those of window %d, and 45, 30 and 25 are minutes between arrivals.", paper.Window),
		},
	}
	for _, v := range verdicts {
		holds := "no"
		if v.Holds() {
			holds = "yes"
		}
		t.Add(table.Text(v.Section), table.Text(v.Claim), table.Text(v.Measured),
			table.Int(v.Held).Shown(fmt.Sprintf("%d/%d", v.Held, v.Seeds)), table.Text(holds))
	}
	return t
}

var paperSpectra = []struct {
	view            paper.View
	number, caption string
}{
	{paper.Bose, "4a", "Control flow, in the five models of Bose et al."},
	{paper.LongTerm, "4b", "Control flow, as fewer high claims and more low ones come to be controlled."},
	{paper.ArrivalRate, "5a", "Sojourn times, at 45, 60, 45, 30, 45, 25 and 45 minutes between arrivals."},
	{paper.TimeInduced, "5b", "Service times of low claims, as the difficult ones come to be called."},
}

func paperFigures(ctx context.Context, run *experiments.Run, seed uint64) (figures []*figure.Figure, err error) {
	for _, s := range paperSpectra {
		if job := s.view.Job(run, seed); job != nil {
			chart := figure.Spectrum{Cases: job.Truth.Cases, Changes: job.Truth.Changes, Detections: job.Detections, Curves: job.Curves, Window: paper.Window}
			figures = append(figures, chart.Draw("figure "+s.number, "Fig. "+s.number+". "+s.caption))
		}
	}
	minutes, err := paper.ServiceMinutes(ctx, seed)
	if err != nil {
		return nil, err
	}
	chart := figure.Histogram{XLabel: "service time in minutes", YLabel: "cases", Samples: []figure.Sample{{Name: paper.HistoryCheck, Values: minutes}}}
	return append(figures, chart.Draw("figure 6", "Fig. 6. Service times of "+paper.HistoryCheck+": a fifth of the claims are difficult.")), nil
}
