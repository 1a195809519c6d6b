package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/bpmn"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// These limits keep the page small, and the folder quick to write.
const (
	mostViews       = 1200 // on the page
	mostViewFigures = 12   // as files
	mostListed      = 40   // detections under a view in a run's report
	mostCauses      = 5    // under one detection
)

// A shownLog is a log that the reader can pick on the page.
type shownLog struct {
	Name    string
	Views   []*view
	Changes *table.Table
	Process *figure.Figure

	scenario string
}

// shownLogs returns the logs that the run kept for showing, each with a view for
// every entry that read it: the best with curves, then the others.
func (r *Report) shownLogs() ([]*shownLog, error) {
	type key struct {
		eval.LogID
		detector string
		order    drift.Order
	}
	var firsts []*experiments.Entry // one job for each log
	kept := map[key]*experiments.Entry{}
	for i := range r.run.Entries {
		if job := &r.run.Entries[i]; job.Shown && job.Done && !job.Tuning && r.run.Rule.Covers(job.Job) {
			kept[key{job.LogID, job.Detector, job.Truth.Order}] = job
			if len(firsts) == 0 || firsts[len(firsts)-1].LogID != job.LogID {
				firsts = append(firsts, job)
			}
		}
	}
	var logs []*shownLog
	firsts = firsts[:min(len(firsts), mostViews)]
	for _, first := range firsts {
		log := &shownLog{Name: first.Label(), scenario: first.Scenario, Changes: truthTable(first.Truth.Changes)}
		for _, e := range r.ranking {
			if job := kept[key{first.LogID, e.Detector, e.Order}]; job != nil && len(log.Views) < mostViews/len(firsts) {
				log.Views = append(log.Views, r.viewOf(log.Name, e, job))
			}
		}
		if len(log.Views) == 0 {
			continue
		}
		if i := slices.IndexFunc(log.Views, func(v *view) bool { return v.hasCurves }); i > 0 {
			log.Views = slices.Concat(log.Views[i:i+1], log.Views[:i], log.Views[i+1:]) // the page opens on the first
		}
		var err error
		if log.Process, err = r.process(first.Job); err != nil {
			return nil, err
		}
		logs = append(logs, log)
	}
	return logs, nil
}

func (r *Report) viewOf(name string, e *eval.Entry, job *experiments.Entry) *view {
	changes := append([]drift.Change{}, job.Truth.Changes...)
	v := newView(name, r.names.of(e), figure.Spectrum{Cases: job.Truth.Cases, Changes: changes, Detections: job.Detections, Curves: job.Curves}, job.Dates, mostListed)
	score := r.run.Rule.ScoreJob(job.Job)
	v.Outcome = fmt.Sprintf("Changes found: %d of %d. False positives: %d.", score.TP, score.TP+score.FN, score.FP)
	if job.Failure != "" {
		v.Outcome = "The detector failed: " + job.Failure
	}
	for i := range v.Findings {
		v.Findings[i].Verdict = "false positive"
		if score.Aside[i] {
			v.Findings[i].Verdict, v.Findings[i].Hit = outsideTrack, true
		} else if c := slices.Index(score.Matches, i); c >= 0 {
			v.Findings[i].Verdict, v.Findings[i].Hit = fmt.Sprintf("finds change %d", c+1), true
		}
	}
	return v
}

func truthTable(changes []drift.Change) *table.Table {
	if len(changes) == 0 {
		return nil
	}
	t := &table.Table{Title: "What really changed", Columns: table.Columns("Change", "Position", "Shape", "Perspective", "Description")}
	for i, c := range changes {
		t.Add(table.Int(i+1), table.Int(c.Position).Shown(span(c.Position, c.End)), table.Text(string(c.Shape)),
			table.Text(joined(c.Perspectives, ", ", func(p drift.Perspective) string { return string(p) })), table.Text(c.Description))
	}
	return t.DropBlankColumns()
}

// figuresOf picks the figures to write as files, from the first log of each
// scenario: every log's best view with curves, then every log's second best,
// and so on. The diagrams of processes that change join them if there are few.
func figuresOf(logs []*shownLog) (figures []*figure.Figure) {
	logs = slices.CompactFunc(slices.Clone(logs), func(a, b *shownLog) bool { return a.scenario == b.scenario })
	var rounds [mostViewFigures][]*figure.Figure
	for _, log := range logs {
		round := 0
		for _, v := range log.Views {
			if v.hasCurves && round < len(rounds) {
				rounds[round] = append(rounds[round], v.Figure)
				round++
			}
		}
		if log.Process != nil && log.Changes != nil && len(logs) <= mostViewFigures/2 {
			figures = append(figures, log.Process)
		}
	}
	views := slices.Concat(rounds[:]...)
	return append(figures, views[:min(len(views), mostViewFigures)]...)
}

// process draws the model of a job's scenario, if the run kept one.
func (r *Report) process(job eval.Job) (*figure.Figure, error) {
	source, kept := r.run.Models[job.Scenario]
	if !kept {
		return nil, nil
	}
	model, err := bpmn.Read("the model of "+job.Scenario, []byte(source), bpmn.Options{})
	if err != nil {
		return nil, err
	}
	caption := "The process of " + job.Scenario + ", which does not change."
	if len(job.Truth.Changes) > 0 {
		caption = "The process of " + job.Scenario + " before any change. What a change touches is orange, and carries the change's number."
	}
	var added []string
	for _, c := range job.Truth.Changes {
		for _, name := range c.Activities {
			if !slices.Contains(added, name) && !slices.ContainsFunc(model.Nodes, func(n models.Node) bool { return n.Name == name }) {
				added = append(added, name)
			}
		}
	}
	if added != nil {
		caption += " Added later: " + strings.Join(added, ", ") + "."
	}
	return figure.Process{Model: model, Changes: job.Truth.Changes}.Draw(job.Scenario+" process", caption), nil
}
