package report

import (
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
)

// A measure is what one panel of a sweep shows.
type measure struct {
	// name begins that of its curve in curves.csv, which it is not in if that is empty.
	name, label string
	axis        figure.Range
	of          func(scoring.Group) scoring.Estimate
}

func measureOf(name, label string, axis figure.Range, m *scoring.Metric) measure {
	return measure{name, label, axis, func(g scoring.Group) scoring.Estimate { return m.Estimate(g.Logs) }}
}

var (
	detectionRate  = measure{"detection", "detection rate", shares, scoring.Group.RecallEstimate}
	falseAlarms    = measureOf("false-alarms", scoring.FalseAlarmRate.Name, shares, scoring.FalseAlarmRate)
	falsePositives = measureOf("false-positives", scoring.FalsePositives.Name, figure.Range{}, scoring.FalsePositives)
	// The costs differ from run to run, and so stay out of the tables of scores.
	seconds = measureOf("", scoring.RunTime.Name, figure.Range{}, scoring.RunTime)
	memory  = measureOf("", "peak memory (MB)", figure.Range{}, scoring.Memory)
)

// A sweep holds each entry's results at each level of a factor.
type sweep struct {
	cohort
	name, label string
	groups      [][]scoring.Group
}

func sweepOf(c cohort, name, label string, groupsOf func(*scoring.Entry) []scoring.Group) sweep {
	s := sweep{cohort: c, name: name, label: label}
	for _, e := range c.Ranking {
		s.groups = append(s.groups, groupsOf(e))
	}
	return s
}

// has reports whether a metric is defined at some level.
func (s sweep) has(m *scoring.Metric) bool {
	return slices.ContainsFunc(slices.Concat(s.groups...), func(g scoring.Group) bool { return m.Of(g.Total).Defined() })
}

const sweepCaption = "The share of changes found and the false alarms against %s, with 95%% intervals."

// sweepFigures draws detection against each factor that the logs differ in, and cost against their size.
func (r *Report) sweepFigures(c cohort, record recorder) (figures []*figure.Figure) {
	draw := func(s sweep, name, caption string, measures ...measure) {
		if len(s.groups[0]) > 1 && len(measures) > 0 {
			figures = append(figures, r.sweepChart(s, measures, record).Draw(c.title(name+"-by-"+s.name, caption)))
		}
	}
	magnitude, caption := magnitudeSweep(c)
	draw(magnitude, detectionRate.name, caption, detectionRate, falsePositives)

	size := sweepOf(c, "size", "cases in the log", func(e *scoring.Entry) []scoring.Group { return e.Sweep(scoring.ByCases) })
	noise := sweepOf(c, "noise", "share of events disturbed", func(e *scoring.Entry) []scoring.Group { return e.Sweep(scoring.ByNoise) })
	for _, s := range []sweep{noise, size} {
		alarms, caption := falsePositives, fmt.Sprintf(sweepCaption, "the log's "+s.name)
		if s.has(scoring.FalseAlarmRate) {
			alarms, caption = falseAlarms, caption+" The false-alarm rate is the share of drift-free logs with any alarm."
		}
		draw(s, detectionRate.name, caption, append(s.ifItHas(scoring.Recall, detectionRate), alarms)...)
	}
	draw(size, "cost", "The detectors' cost against the log's size, with 95% intervals. Memory is that of the whole process, and is shown where it was measured.",
		append(size.ifItHas(scoring.RunTime, seconds), size.ifItHas(scoring.Memory, memory)...)...)
	return figures
}

func (s sweep) ifItHas(m *scoring.Metric, shown measure) []measure {
	if !s.has(m) {
		return nil
	}
	return []measure{shown}
}

// magnitudeSweep begins with the drift-free logs, as magnitude 0. Where no scenario
// is swept, it sets those of different magnitudes side by side.
func magnitudeSweep(c cohort) (s sweep, caption string) {
	caption = fmt.Sprintf(sweepCaption, "the changes' magnitude")
	groupsOf := (*scoring.Setting).Sweep
	if len(c.Ranking[0].Sweep(scoring.ByMagnitude)) == 0 {
		groupsOf, caption = (*scoring.Setting).Breakdown, caption+" No scenario is swept, so the points differ in more than their magnitude."
	}
	s = sweepOf(c, "magnitude", "magnitude", func(e *scoring.Entry) []scoring.Group {
		groups := groupsOf(e.Setting, scoring.ByMagnitude)
		if steady := e.DriftFree(); len(groups) > 1 && len(steady.Logs) > 0 {
			return append([]scoring.Group{steady}, groups...)
		}
		return groups
	})
	if s.has(scoring.FalseAlarmRate) {
		caption += " Magnitude 0 stands for the drift-free logs."
	}
	return s, caption
}

func (r *Report) sweepChart(s sweep, measures []measure, record recorder) figure.Sweep {
	chart := figure.Sweep{XLabel: s.label}
	for _, m := range measures {
		panel := figure.SweepPanel{YLabel: m.label, Y: m.axis}
		for i, e := range s.Ranking {
			line := figure.Whiskered{Series: r.series(e)}
			for _, g := range s.groups[i] {
				y := m.of(g)
				line.X, line.Y = append(line.X, g.Number), append(line.Y, float64(y.Value))
				line.Low, line.High = append(line.Low, float64(y.Low)), append(line.High, float64(y.High))
				if m.name != "" && y.Value.Defined() {
					record(m.name+"-by-"+s.name, e, g.Number, y)
				}
			}
			panel.Series = append(panel.Series, line)
		}
		chart.Panels = append(chart.Panels, panel)
	}
	return chart
}
