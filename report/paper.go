package report

import (
	"cmp"
	"context"
	"fmt"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/paper"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// paperStudy judges the claims of the paper on the Earth Mover's Distance.
type paperStudy struct{}

func (paperStudy) Name() string                 { return "paper" }
func (paperStudy) Learners() []detectors.Method { return nil }

// sections gives the scores, the
// paper's claims with what was measured, how two of them fare without tuning, and its figures on the first seed. A run
// that has none of the paper's jobs has no sections.
func (paperStudy) sections(ctx context.Context, run *experiments.Run) ([]Section, error) {
	verdicts, err := paper.Check(ctx, run)
	if err != nil || len(verdicts) == 0 {
		return nil, err
	}
	untuned, err := paper.Untuned(ctx, run)
	if err != nil {
		return nil, err
	}
	histogram, err := serviceTimes(ctx, run.Seeds[0])
	if err != nil {
		return nil, err
	}
	findings := Section{
		Title:  "The paper's findings",
		Text:   "The paper gives neither service times nor the number of resources. These are ours, so the curves agree with its figures in kind, not digit by digit.",
		Tables: append([]*table.Table{claimTable(verdicts)}, withRows(untunedTable(untuned))...), Figures: []*figure.Figure{histogram},
	}
	r := New(run)
	findings.views = r.paperViews(run.Seeds[0])
	// Each setting reads only the scenarios that the paper uses it on, so a pooled ranking says nothing.
	if !r.ranking.SameLogs() {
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

// verdictTable has a row for each verdict, and returns how many of them hold.
func verdictTable(title, subject string, verdicts []paper.Verdict) (t *table.Table, held int) {
	t = &table.Table{Title: title, Columns: table.Columns("Section", subject, "Measured", "Seeds", "Holds")}
	for _, v := range verdicts {
		holds := "no"
		if v.Holds() {
			holds, held = "yes", held+1
		}
		t.Add(table.Text(v.Section), table.Text(v.Claim), table.Text(v.Measured),
			table.Int(v.Held).Shown(fmt.Sprintf("%d/%d", v.Held, v.Seeds)), table.Text(holds))
	}
	return t, held
}

func claimTable(verdicts []paper.Verdict) *table.Table {
	t, held := verdictTable("Claims", "Claim", verdicts)
	t.Notes = []string{
		"Measured figures are means over the seeds. 45, 30 and 25 are minutes between arrivals. `go doc ./internal/paper` says how each claim is judged.",
		fmt.Sprintf("Peaks are those of the curve of window %d, and the floor is its mean where nothing changes.", paper.Window),
		fmt.Sprintf("%d of %d claims hold on at least four seeds in five. ", held, len(verdicts)) +
			`The model was tuned until all did: long-term controls 83% of the cases, and the paper "a limited subset".`,
	}
	return t
}

func untunedTable(verdicts []paper.Verdict) *table.Table {
	t, _ := verdictTable("Without tuning", "The weak drift is found in", verdicts)
	t.Notes = []string{"The paper's own figures for each drift stay as they are; only our choices are undone."}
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

func (r *Report) paperViews(seed uint64) (views []*view) {
	for _, s := range paperSpectra {
		if job := s.view.Job(r.run, seed); job != nil {
			v := viewOf(cmp.Or(r.run.Labels[job.Detector], job.Detector), job, job.Dates, r.run.Rule, paper.Window)
			v.Key = fmt.Sprintf("Fig. %s. %s This is %s. %s", s.number, s.caption, v.Figure.Caption, v.Key)
			v.Figure.Name, v.Findings, v.Unlisted = "figure "+s.number, nil, 0 // the section on logs lists them
			views = append(views, v)
		}
	}
	return views
}

func serviceTimes(ctx context.Context, seed uint64) (*figure.Figure, error) {
	easy, difficult, err := paper.ServiceMinutes(ctx, seed)
	if err != nil {
		return nil, err
	}
	chart := figure.Histogram{XLabel: "service time in minutes", YLabel: "cases", Samples: []figure.Sample{
		{Name: "easy claims", Values: easy}, {Name: "difficult claims", Values: difficult},
	}}
	return chart.Draw("figure 6", fmt.Sprintf("Fig. 6. Service times of %s, by the difficulty of the claim, in time-induced, seed %d.", paper.HistoryCheck, seed)), nil
}
