package report

import (
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/models/bpmn"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/models"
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
// every entry that read it: the user's own first, or else the best that has curves.
func (r *Report) shownLogs() ([]*shownLog, error) {
	type key struct {
		scoring.LogID
		detector string
		order    drift.Order
	}
	var firsts []*experiments.Entry // one job for each log
	jobs := map[key]*experiments.Entry{}
	for i := range r.run.Entries {
		job := &r.run.Entries[i]
		if !job.Done || job.Tuning || job.Truth.Cases == 0 || !r.run.Rule.Covers(job.Job) { // imported jobs have no cases
			continue
		}
		jobs[key{job.LogID, job.Detector, job.Truth.Order}] = job
		if job.Shown && (len(firsts) == 0 || firsts[len(firsts)-1].LogID != job.LogID) {
			firsts = append(firsts, job)
		}
	}
	var logs []*shownLog
	firsts = firsts[:min(len(firsts), mostViews)]
	others := slices.DeleteFunc(slices.Clone(r.ranking), r.isOwn)
	entries := append(slices.DeleteFunc(slices.Clone(r.ranking), func(e *scoring.Entry) bool { return !r.isOwn(e) }), others...)
	for _, first := range firsts {
		log := &shownLog{Name: first.Label(), scenario: first.Scenario, Changes: truthTable(first.Truth.Changes)}
		for _, e := range entries {
			if job := jobs[key{first.LogID, e.Detector, e.Order}]; job != nil && len(log.Views) < mostViews/len(firsts) {
				v := viewOf(r.names.of(e), job, first.Dates, r.run.Rule, 0)
				v.own, log.Views = r.isOwn(e), append(log.Views, v)
			}
		}
		if len(log.Views) == 0 {
			continue
		}
		if i := slices.IndexFunc(log.Views, (*view).isWorthAFile); i > 0 {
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

func (r *Report) isOwn(e *scoring.Entry) bool { return slices.Contains(r.run.Own, e.Name) }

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
// scenario: every log's first view, then every log's second, and so on, for as many
// logs as leave room for all the user's own detectors. The diagrams of processes
// that change join them if there are few.
func figuresOf(logs []*shownLog) (figures []*figure.Figure) {
	logs = slices.CompactFunc(slices.Clone(logs), func(a, b *shownLog) bool { return a.scenario == b.scenario })
	var rounds [mostViewFigures][]*figure.Figure
	room := mostViewFigures
	for _, log := range logs {
		if log.Process != nil && log.Changes != nil && len(logs) <= mostViewFigures/2 {
			figures = append(figures, log.Process)
		}
		views := slices.DeleteFunc(slices.Clone(log.Views), func(v *view) bool { return !v.isWorthAFile() })
		for round, v := range views[:min(len(views), len(rounds))] {
			if room <= 0 {
				break
			}
			if rounds[round] = append(rounds[round], v.Figure); v.own {
				room--
			}
		}
	}
	views := slices.Concat(rounds[:]...)
	return append(figures, views[:min(len(views), mostViewFigures)]...)
}

// process draws the model of a job's scenario, if the run kept one.
func (r *Report) process(job scoring.Job) (*figure.Figure, error) {
	source, kept := r.run.Models[job.Scenario]
	if !kept {
		return nil, nil
	}
	model, err := bpmn.Read("the model of "+job.Scenario, []byte(source), bpmn.Options{})
	if err != nil {
		return nil, err
	}
	diagram, caption := figure.Process{Model: model, Changes: job.Truth.Changes}, "The process of "+job.Scenario
	switch {
	case diagram.Highlights():
		caption += " before any change. What a change touches is orange, and carries the change's number."
	case len(job.Truth.Changes) > 0:
		caption += " before any change. Nothing that changes is drawn here."
	default:
		caption += ", which does not change."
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
	return diagram.Draw(job.Scenario+" process", caption), nil
}
