// Package report turns results into what people and programs read: tables,
// figures and one HTML page. It is the last stage, and computes no statistic
// itself; those come from package scoring.
//
// [New] reports on a run of an experiment, and [Detection] on one detector's
// findings in one log.
package report

import (
	"slices"

	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// A Section is a part of the page.
type Section struct {
	Title, Text string
	Tables      []*table.Table
	Figures     []*figure.Figure
	// views follow the figures, on the page alone.
	views []*view
	// shade, if set, is the style that colours cells by their values from 0 to
	// 1: "good" or "bad", for what a high value is.
	shade string
	// ranks is true if the tables take the place of the pooled ranking.
	ranks bool
}

// A Report presents a run.
type Report struct {
	run     *experiments.Run
	ranking scoring.Ranking
	tracks  []track
	extras  []Section
	// names tells the entries apart in as few words as possible.
	names     names
	estimates map[estimateKey]scoring.Estimate
	// whole is the report before any rows were selected.
	whole *Report
	// intervals, unless it is nil, holds the metrics that printed tables give one for.
	intervals []*scoring.Metric
	// selected, unless it is nil, holds the only tables to print.
	selected []*table.Table
}

// New scores the finished jobs of a run by the run's rule. The extra sections
// are a suite's own analysis: they follow the ranking on the page, and their
// tables and figures are also printed and written as files.
func New(run *experiments.Run, extras ...Section) *Report {
	jobs := run.Jobs()
	ranking := run.Rule.Rank(jobs)
	r := &Report{
		run: run, ranking: ranking, tracks: rankTracks(run.Rule, jobs), extras: extras, names: namesOf(run, ranking),
		estimates: map[estimateKey]scoring.Estimate{},
	}
	r.whole = r
	return r
}

// mostPrinted is the length of the longest table that is printed beside the ranking.
const mostPrinted = 40

// widest is how many characters a printed table of any number of columns may take.
const widest = 130

// Scores returns the tables to print in a format: the ranking and its settings,
// the scores by perspective and strength, those by scenario and by change if
// they are short, and the extra tables.
// For CSV and JSON there is only the table of summary.csv.
// None holds a run time. A [Selection] of tables or columns replaces all that.
func (r *Report) Scores(format table.Format) []*table.Table {
	if r.selected != nil {
		return r.selected
	}
	if format == table.CSV || format == table.JSON {
		return []*table.Table{r.labelled(r.summary())}
	}
	var tables []*table.Table
	if !r.ranksItself() {
		tables = r.pooledScores()
	}
	for _, section := range r.extras {
		tables = append(tables, section.Tables...)
	}
	return tables
}

// ranksItself reports whether the suite's own analysis replaces the pooled ranking.
func (r *Report) ranksItself() bool {
	return slices.ContainsFunc(r.extras, func(s Section) bool { return s.ranks })
}

// pooledScores gives a finer table only if it is short, and has more rows than the one before.
func (r *Report) pooledScores() []*table.Table {
	tables := append([]*table.Table{r.printedRanking(printedMetrics).DropBlankColumns()}, withRows(r.choiceTable(), r.perspectiveTable(r.intervals), r.strengthTable(r.sensitivities()))...)
	for _, t := range r.limitTables() {
		if len(t.Rows) <= mostPrinted {
			tables = append(tables, t.Narrowed(widest)...)
		}
	}
	tables = append(tables, withRows(r.shapeTable())...)
	coarser := len(r.ranking)
	for _, t := range []*table.Table{r.scenarioTable(), r.changeTable(r.names.cell, brief)} {
		if len(t.Rows) > coarser && len(t.Rows) <= mostPrinted {
			tables, coarser = append(tables, t), len(t.Rows)
		}
	}
	return tables
}

type estimateKey struct {
	entry  *scoring.Entry
	metric *scoring.Metric
}

// estimate remembers what it returns, as several tables and figures show each one.
func (r *Report) estimate(e *scoring.Entry, m *scoring.Metric) scoring.Estimate {
	key := estimateKey{e, m}
	if _, known := r.estimates[key]; !known {
		r.estimates[key] = e.Estimate(m)
	}
	return r.estimates[key]
}
