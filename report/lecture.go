package report

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/lecture"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// lectureStudy compares adaptive learners and stream detectors.
type lectureStudy struct{}

func (lectureStudy) Name() string                 { return "lecture" }
func (lectureStudy) Learners() []detectors.Method { return lecture.Learners() }

// sections gives each learner's error
// beside that of the same learner without adaptation, and each detector's score
// on each stream. Learners appear only if the run has kept their curves.
func (lectureStudy) sections(ctx context.Context, run *experiments.Run) ([]Section, error) {
	var learners, others []trial
	for _, t := range trialsOf(run) {
		if _, isLearner := lecture.Baseline(t.spec); !isLearner {
			others = append(others, t)
		} else if t.errorRates != nil {
			learners = append(learners, t)
		}
	}
	var sections []Section
	if learners != nil {
		sections = append(sections, Section{
			Title:  "Adaptive learners",
			Text:   "Each learner predicts an example's label, and then learns it. Its adaptations are scored as detections.",
			Tables: []*table.Table{learnerTable(learners)}, Figures: errorFigures(learners),
		})
	}
	if others != nil {
		sections = append(sections, Section{Title: "Stream detectors", Tables: []*table.Table{streamTable(others)}})
	}
	if learners != nil && others != nil {
		sections[0].ranks = true // one ranking of both would compare different streams
	}
	return sections, ctx.Err()
}

// A trial is one detector or learner on every seed of one stream.
type trial struct {
	stream, spec, label string
	jobs                []scoring.Job
	total               scoring.Tally
	// A learner's error curve, as the mean over seeds.
	positions, errorRates []float64
}

func trialsOf(run *experiments.Run) (trials []trial) {
	entries := map[[2]string][]experiments.Entry{}
	for _, e := range run.Entries {
		if key := [2]string{e.Scenario, e.Detector}; !e.Tuning {
			entries[key] = append(entries[key], e)
		}
	}
	for _, key := range slices.SortedFunc(maps.Keys(entries), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		trials = append(trials, newTrial(entries[key], run))
	}
	return trials
}

func newTrial(entries []experiments.Entry, run *experiments.Run) trial {
	t := trial{stream: entries[0].Scenario, spec: entries[0].Detector}
	t.label = cmp.Or(run.Labels[t.spec], t.spec)
	var curves []detectors.Curve
	for _, e := range entries {
		t.jobs = append(t.jobs, e.Job)
		if len(e.Curves) > 0 && e.Curves[0].Name == lecture.ErrorCurve {
			curves = append(curves, e.Curves[0])
		}
	}
	t.total = run.Rule.Pool(t.jobs)
	if curves == nil {
		return t
	}
	for i, position := range curves[0].Positions {
		sum := 0.0
		for _, c := range curves {
			sum += c.Values[i]
		}
		t.positions, t.errorRates = append(t.positions, float64(position)), append(t.errorRates, sum/float64(len(curves)))
	}
	return t
}

// ranked sorts the trials of each stream by a loss. There is no ranking across
// streams, as not every method reads every stream.
func ranked(trials []trial, loss func(trial) float64) []trial {
	return slices.SortedStableFunc(slices.Values(trials), func(a, b trial) int {
		return cmp.Or(cmp.Compare(a.stream, b.stream), cmp.Compare(loss(a), loss(b)))
	})
}

var trialMetrics = []*scoring.Metric{scoring.Recall, scoring.FalsePositives, scoring.Delay, scoring.LocationError}

func learnerTable(trials []trial) *table.Table {
	result := &table.Table{
		Title:   "Error of the learners",
		Columns: append(table.Columns("Stream", "Learner", "Error", "Final error"), metricColumns(trialMetrics...)...),
		Notes:   []string{"The final error is that on the last tenth of the stream. Blind learners, and those that do not adapt, report no changes."},
	}
	for _, t := range ranked(trials, func(t trial) float64 { return stat.Mean(t.errorRates, nil) }) {
		last := t.errorRates[len(t.errorRates)*9/10:]
		rates := []table.Cell{table.Number(stat.Mean(t.errorRates, nil), 3), table.Number(stat.Mean(last, nil), 3)}
		addRow(result, texts(t.stream, t.label), rates, metricCells(t.total, trialMetrics...))
	}
	return result
}

func streamTable(trials []trial) *table.Table {
	metrics := append([]*scoring.Metric{scoring.F1}, trialMetrics...)
	result := &table.Table{
		Title:   "Detectors on each stream",
		Columns: append(table.Columns("Stream", "Detector"), metricColumns(metrics...)...),
		Notes:   []string{"A ramp is one change, so each further alarm along it is a false positive."},
	}
	for _, t := range ranked(trials, func(t trial) float64 { return -float64(t.total.F1()) }) {
		addRow(result, texts(t.stream, t.label), metricCells(t.total, metrics...))
	}
	return result
}

// errorFigures draws, for each stream, the learners that share a baseline together.
func errorFigures(trials []trial) (figures []*figure.Figure) {
	charts := map[[2]string]*figure.Lines{}
	var order [][2]string
	for _, t := range trials {
		baseline, _ := lecture.Baseline(t.spec)
		key := [2]string{t.stream, baseline}
		if charts[key] == nil {
			charts[key], order = &figure.Lines{XLabel: "examples", YLabel: lecture.ErrorCurve}, append(order, key)
			for _, change := range t.jobs[0].Truth.Changes {
				charts[key].Marks = append(charts[key].Marks, float64(change.Position))
			}
		}
		charts[key].Series = append(charts[key].Series, figure.Series{Name: t.label, X: t.positions, Y: t.errorRates})
	}
	for _, key := range order {
		caption := fmt.Sprintf("%s with and without adaptation on the stream %s, averaged over seeds. Dashed lines mark the changes.", key[1], key[0])
		figures = append(figures, charts[key].Draw("error-"+key[0]+"-"+key[1], caption))
	}
	return figures
}
