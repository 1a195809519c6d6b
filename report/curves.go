package report

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/suggest"
	"github.com/driftbench/driftbench/report/figure"
	"github.com/driftbench/driftbench/report/table"
)

// mostCohorts is how many sets of logs get figures of their own.
const mostCohorts = 6

// A cohort is some entries on the logs that they, and no others, read.
type cohort struct {
	scoring.Ranking
	// scenarios names those of its logs. It is empty if the run has no other cohort.
	scenarios []string
}

func (r *Report) cohorts() (cohorts []cohort) {
	parts := r.ranking.Cohorts()
	for _, part := range parts {
		c := cohort{Ranking: part}
		for _, job := range part[0].Jobs {
			if len(parts) > 1 && !slices.Contains(c.scenarios, job.Scenario) {
				c.scenarios = append(c.scenarios, job.Scenario)
			}
		}
		cohorts = append(cohorts, c)
	}
	return cohorts
}

// title completes a figure's name and caption with the logs that it is about.
func (c cohort) title(name, caption string) (string, string) {
	if c.scenarios == nil {
		return name, caption
	}
	return name + " " + c.scenarios[0], fmt.Sprintf("%s On the %d logs of %s that all these detectors read.", caption, len(c.Ranking[0].Jobs), suggest.Few(c.scenarios))
}

// series begins an entry's line, which looks the same in every figure.
func (r *Report) series(e *scoring.Entry) figure.Series {
	return figure.Series{Name: r.names.of(e), Style: slices.IndexFunc(r.ranking, e.Is)}
}

// A curve is one way to plot the entries against each other.
type curve struct {
	name, caption string
	chart         figure.Lines
	// least is the number of points, over all entries' x values, that makes it worth drawing.
	least  int
	points func(*scoring.Entry) []scoring.Point
}

func (r *Report) curves() []curve {
	return []curve{{
		"f1-by-tolerance", "F1 against the tolerance. A curve that rises early belongs to a detector that places changes exactly.",
		figure.Lines{XLabel: "tolerance (cases)", YLabel: "F1", Y: shares}, 2,
		func(e *scoring.Entry) []scoring.Point { return e.F1ByTolerance(r.run.Rule) },
	}, {
		"delay-by-false-alarms", "Mean delay against false alarms; lower left is better. A line joins the best settings of a grid. Delay counts only the changes found, so read it beside recall.",
		figure.Lines{XLabel: "false positives per log", YLabel: "delay (cases)"}, 1,
		(*scoring.Entry).DelayByFalseAlarms,
	}}
}

var shares = figure.Range{Max: 1}

// curveSection returns the curves and sweeps as figures, and their points as a table.
// A figure compares detectors only on the logs that they all read.
func (r *Report) curveSection() (Section, *table.Table) {
	s := Section{Title: "Curves"}
	t := &table.Table{Columns: table.Columns("curve", "detector", "x", "y", "y low", "y high", "scenarios")}
	cohorts := r.cohorts()
	for i, c := range cohorts {
		record := func(name string, e *scoring.Entry, x float64, y scoring.Estimate) {
			addRow(t, texts(name, r.names.full(e)), []table.Cell{table.Number(x, 3)}, boundCells(y), texts(strings.Join(c.scenarios, " ")))
		}
		if figures := append(r.curveFigures(c, record), r.sweepFigures(c, record)...); i < mostCohorts {
			s.Figures = append(s.Figures, figures...)
		}
	}
	if len(cohorts) > mostCohorts {
		s.Text = fmt.Sprintf("The detectors read %d different sets of logs. These are the figures of the largest %d; curves.csv has all.", len(cohorts), mostCohorts)
	}
	return s, t
}

// A recorder is told each point of a named curve.
type recorder func(name string, e *scoring.Entry, x float64, y scoring.Estimate)

func (r *Report) curveFigures(on cohort, record recorder) (figures []*figure.Figure) {
	unknown := scoring.Figure(math.NaN())
	for _, c := range r.curves() {
		xs := map[float64]bool{}
		for _, e := range on.Ranking {
			series := r.series(e)
			for _, p := range c.points(e) {
				series.X, series.Y, xs[p.X] = append(series.X, p.X), append(series.Y, p.Y), true
				record(c.name, e, p.X, scoring.Estimate{Value: scoring.Figure(p.Y), Low: unknown, High: unknown})
			}
			if len(series.X) > 0 {
				c.chart.Series = append(c.chart.Series, series)
			}
		}
		if len(xs) >= c.least {
			figures = append(figures, c.chart.Draw(on.title(c.name, c.caption)))
		}
	}
	return figures
}
