package story

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/report/internal/words"
)

const (
	mostLines   = 20 // on the page
	mostWindows = 12 // in one chart
	// columns is how finely a line is drawn.
	columns = 400
)

// A Chart has a curve, or its forms for several windows, along the axis, in a square of side 100.
type Chart struct {
	Title, Note string
	Axis        *Axis
	// Lines are in order of window, and the one at Picked stands out.
	Lines  []Line
	Picked int
	Levels []Tick
	// Blank holds the parts of the axis that no line reaches.
	Blank []Span
	// Guides mark the changes.
	Guides []Tick
	// Sides are those of a change, if the chart is part of its detail.
	Sides []Side

	explains []int
}

// A Line is a curve.
type Line struct {
	Window int
	Path   string
	// Threshold is the path of what the curve had to pass, if that is known.
	Threshold string
	// Heat has the paths of where it reaches each of some levels, in a strip of height 1.
	Heat []string
}

// sharpest returns the chart with only the line of its smallest window.
func (c Chart) sharpest() *Chart {
	line := c.Lines[0]
	if line.Heat = nil; line.Window > 0 {
		c.Title += fmt.Sprintf(", in windows of %d cases", line.Window)
	}
	c.Lines, c.Picked = []Line{line}, 0
	return &c
}

// Charts returns the detector's curves.
func (s *Story) Charts() []Chart { return s.charts }

func (s *Story) newCharts() (charts []Chart) {
	var groups [][]detectors.Curve
	for _, c := range s.Curves {
		if i := slices.IndexFunc(groups, func(g []detectors.Curve) bool { return c.Window > 0 && g[0].Window > 0 && g[0].Name == c.Name }); i >= 0 {
			groups[i] = append(groups[i], c)
		} else if len(groups) < mostLines {
			groups = append(groups, []detectors.Curve{c})
		}
	}
	lines := 0
	for _, curves := range groups {
		slices.SortStableFunc(curves, func(a, b detectors.Curve) int { return a.Window - b.Window })
		var some []detectors.Curve
		for i, n := 0, min(len(curves), mostWindows); i < n; i++ {
			some = append(some, curves[i*len(curves)/n])
		}
		if chart, ok := s.chart(some); ok && lines < mostLines {
			charts, lines = append(charts, chart), lines+len(some)
		}
	}
	return charts
}

// A column holds the least and the greatest value of a curve in a narrow part of the axis.
type column struct {
	at          Place
	first, last float64
}

// columnsOf keeps each column's extremes in the order in which they came, so that no peak is lost.
func (s *Story) columnsOf(c detectors.Curve) (all []column) {
	for i, v := range c.Values[:min(len(c.Values), len(c.Positions))] {
		if !(math.Abs(v) < 1e100) {
			continue
		}
		at := s.Axis.place(min(max(c.Positions[i], 0), s.Found.Cases))
		if n := len(all); n == 0 || math.Abs(float64(at-all[n-1].at)) >= 100.0/columns {
			all = append(all, column{at, v, v})
		} else if col := &all[n-1]; (v-col.last)*(col.last-col.first) >= 0 {
			col.last = v
		} else if (v-col.first)*(col.last-col.first) < 0 {
			col.first, col.last = col.last, v
		}
	}
	return all
}

// chart reports false if the curves have no values.
func (s *Story) chart(curves []detectors.Curve) (Chart, bool) {
	drawn := make([][]column, len(curves))
	low, high, left, right := math.Inf(1), math.Inf(-1), Place(100), Place(0)
	chart := Chart{Axis: &s.Axis, Picked: len(curves) / 2}
	for i, c := range curves {
		drawn[i], chart.explains = s.columnsOf(c), append(chart.explains, c.Explains...)
		for _, col := range drawn[i] {
			low, high = min(low, col.first, col.last), max(high, col.first, col.last, c.Threshold)
			left, right = min(left, col.at), max(right, col.at)
		}
	}
	if low > high {
		return Chart{}, false
	}
	y := newScale(bidi.Isolate(curves[0].Name, s.Log.Activities.All()...), low, high)
	chart.Title, chart.Levels = y.title, y.ticks()
	if chart.explains == nil {
		chart.Title = "The detector's curve: " + chart.Title
	}
	for i, c := range curves {
		line := Line{Window: c.Window, Path: y.path(drawn[i])}
		if c.Threshold != 0 {
			line.Threshold = fmt.Sprintf("M0 %vH100", 100-y.place(c.Threshold))
		}
		if len(curves) > 1 {
			line.Heat = y.heat(drawn[i])
		}
		chart.Lines = append(chart.Lines, line)
	}
	const margin = 3 // a point stands for the cases around it
	chart.Blank = slices.DeleteFunc([]Span{{0, left}, {right, 100 - right}}, func(s Span) bool { return s.Width < margin })
	chart.Note, chart.Guides = s.noteOn(curves[0], len(chart.Blank) > 0), s.guides(chart.explains)
	return chart, true
}

// noteOn also says why a curve does not span the log.
func (s *Story) noteOn(c detectors.Curve, isShort bool) string {
	notes := []string{words.Text(c.Note)}
	if c.Threshold != 0 {
		notes = append(notes, "The level line is the threshold for a change.")
	}
	if isShort && c.Window > 0 {
		notes = append(notes, "Hatched: too few cases on one side to fill a window.")
	} else if isShort {
		notes = append(notes, "Hatched: too few cases there could be judged.")
	}
	return strings.TrimSpace(strings.Join(notes, " "))
}

// guides marks the changes that a chart explains, or else all if they are few. Those
// that would hide each other share a mark.
func (s *Story) guides(explains []int) (guides []Tick) {
	const most = 30
	for _, c := range s.Changes {
		if !slices.Contains(explains, c.Position) && (explains != nil || len(s.Changes) > most) {
			continue
		}
		if at, n := s.Axis.place(c.Position), len(guides); n > 0 && at-guides[n-1].At < 1 {
			guides[n-1].Text += fmt.Sprint(", ", c.Number)
		} else {
			guides = append(guides, Tick{at, fmt.Sprint(c.Number)})
		}
	}
	return guides
}
