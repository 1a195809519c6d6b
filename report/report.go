// Package report turns results into what people and programs read: tables,
// figures and one HTML page. It is the last stage, and computes no statistic
// itself; those come from package eval.
//
// [New] reports on a run of an experiment, and [Detection] on one detector's
// findings in one log.
package report

import (
	"slices"

	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// A Section is a part of the page.
type Section struct {
	Title, Text string
	Tables      []*table.Table
	Figures     []*figure.Figure
	// shade, if set, is the style that colours cells by their values from 0 to
	// 1: "good" or "bad", for what a high value is.
	shade string
	// ranks is true if the tables take the place of the pooled ranking.
	ranks bool
}

// A Report presents a run.
type Report struct {
	run     *experiments.Run
	ranking eval.Ranking
	extras  []Section
	// names tells the entries apart in as few words as possible.
	names     map[*eval.Entry]string
	estimates map[estimateKey]eval.Estimate
}

// New scores the finished jobs of a run by the run's rule. The extra sections
// are a suite's own analysis: they follow the ranking on the page, and their
// tables and figures are also printed and written as files.
func New(run *experiments.Run, extras ...Section) *Report {
	ranking := run.Rule.Rank(run.Jobs())
	return &Report{run, ranking, extras, namesOf(ranking), map[estimateKey]eval.Estimate{}}
}

func namesOf(ranking eval.Ranking) map[*eval.Entry]string {
	mixed := false
	for _, e := range ranking {
		mixed = mixed || e.Order != ranking[0].Order
	}
	names := map[*eval.Entry]string{}
	for _, e := range ranking {
		names[e] = e.Name
		if e.Choice != eval.Fixed {
			names[e] += " (" + string(e.Choice) + ")"
		}
		if mixed {
			names[e] += ", " + string(e.Order) + " order"
		}
	}
	return names
}

// mostPrinted is the length of the longest table that is printed beside the ranking.
const mostPrinted = 40

// Scores returns the tables to print in a format: the ranking, then the scores
// by scenario and by change if they are short, then the extra tables. For CSV
// and JSON there is only the table of summary.csv. None holds a run time.
func (r *Report) Scores(format table.Format) []*table.Table {
	if format == table.CSV || format == table.JSON {
		return []*table.Table{r.summary()}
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

func (r *Report) pooledScores() []*table.Table {
	tables := []*table.Table{r.rankingTable(eval.F1)}
	if t := r.scenarioTable(); len(t.Rows) > len(r.ranking) && len(t.Rows) <= mostPrinted {
		tables = append(tables, t)
	}
	if t := r.changeTable(brief); len(t.Rows) > len(r.ranking) && len(t.Rows) <= mostPrinted {
		tables = append(tables, t)
	}
	return tables
}

type estimateKey struct {
	entry  *eval.Entry
	metric *eval.Metric
}

// estimate remembers what it returns, as several tables and figures show each one.
func (r *Report) estimate(e *eval.Entry, m *eval.Metric) eval.Estimate {
	key := estimateKey{e, m}
	if _, known := r.estimates[key]; !known {
		r.estimates[key] = e.Estimate(m)
	}
	return r.estimates[key]
}
