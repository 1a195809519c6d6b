package report

import (
	"context"
	"fmt"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/paper"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// Paper returns the sections of a run of the paper suite: the scores, the
// paper's claims with what was measured, and its figures on the first seed. A run
// that has none of the paper's jobs has no sections.
func Paper(ctx context.Context, run *experiments.Run) ([]Section, error) {
	verdicts, err := paper.Check(ctx, run)
	if err != nil || len(verdicts) == 0 {
		return nil, err
	}
	figures, err := paperFigures(ctx, run, run.Seeds[0])
	if err != nil {
		return nil, err
	}
	findings := Section{
		Title:  "The paper's findings",
		Text:   "The paper gives neither service times nor the number of resources. These are ours, so the curves agree with its figures in kind, not digit by digit.",
		Tables: []*table.Table{claimTable(verdicts)}, Figures: figures,
	}
	// Each setting reads only the scenarios that the paper uses it on, so a pooled ranking says nothing.
	if r := New(run); !r.ranking.SameLogs() {
		findings.Tables, findings.ranks = append([]*table.Table{r.paperScores()}, findings.Tables...), true
	}
	return []Section{findings}, nil
}

func (r *Report) paperScores() *table.Table {
	t := r.scenarioTable()
	t.Title, t.Notes = "Scores", []string{
		"TP, FP and FN count found, false and missed changes " + ruleText(r.run.Rule) + ". Errors and delays are in cases.",
		"As in the paper, plain emd is blind to the two time scenarios, and the two changes at 60 minutes leave no trace.",
		windowedMark + " Bins and thresholds come from the whole log, so emd could not alarm this soon on a stream.",
	}
	return t
}

func claimTable(verdicts []paper.Verdict) *table.Table {
	t := &table.Table{Title: "Claims", Columns: table.Columns("Section", "Claim", "Measured", "Seeds", "Holds")}
	held := 0
	for _, v := range verdicts {
		holds := "no"
		if v.Holds() {
			holds, held = "yes", held+1
		}
		t.Add(table.Text(v.Section), table.Text(v.Claim), table.Text(v.Measured),
			table.Int(v.Held).Shown(fmt.Sprintf("%d/%d", v.Held, v.Seeds)), table.Text(holds))
	}
	t.Notes = []string{
		"Measured figures are means over the seeds. 45, 30 and 25 are minutes between arrivals.",
		fmt.Sprintf("Peaks are those of the curve of window %d, and the floor is its mean where nothing changes.", paper.Window),
		fmt.Sprintf("%d of %d claims hold on at least four seeds in five. docs/paper.md says how each is judged.", held, len(verdicts)),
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
	easy, difficult, err := paper.ServiceMinutes(ctx, seed)
	if err != nil {
		return nil, err
	}
	chart := figure.Histogram{XLabel: "service time in minutes", YLabel: "cases", Samples: []figure.Sample{
		{Name: "easy claims", Values: easy}, {Name: "difficult claims", Values: difficult},
	}}
	return append(figures, chart.Draw("figure 6", "Fig. 6. Service times of "+paper.HistoryCheck+", by the difficulty of the claim.")), nil
}
