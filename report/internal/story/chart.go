package story

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/report/internal/words"
)

const (
	mostCharts = 20
	mostLines  = 12 // in one chart
	// columns is how finely a line is drawn.
	columns = 400
)

// A Chart has the curves of one name along the axis, in a square of side 100.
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
	var names []string
	groups := map[string][]detectors.Curve{}
	for _, c := range s.Curves {
		if groups[c.Name] == nil {
			names = append(names, c.Name)
		}
		groups[c.Name] = append(groups[c.Name], c)
	}
	lines := 0
	for _, name := range names {
		curves := groups[name]
		slices.SortStableFunc(curves, func(a, b detectors.Curve) int { return a.Window - b.Window })
		var some []detectors.Curve
		for i, n := 0, min(len(curves), mostLines); i < n; i++ {
			some = append(some, curves[i*len(curves)/n])
		}
		if chart, ok := s.chart(some); ok && lines < mostCharts {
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
	y := newScale(curves[0].Name, low, high)
	chart.Title, chart.Levels = y.title, y.ticks()
	if chart.explains == nil {
		chart.Title = "The detector's curve: " + chart.Title
	}
	for i, c := range curves {
		line := Line{Window: c.Window, Path: y.path(drawn[i])}
		if c.Threshold != 0 {
			line.Threshold = fmt.Sprintf("M0 %vH100", 100-y.place(c.Threshold))
		}
		if len(curves) > 1 && c.Window > 0 {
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

// A scale runs up a chart, between round values.
type scale struct {
	title     string
	low, high float64
	// unit is what 1 on a label stands for, and suffix follows it.
	unit   float64
	suffix string
}

// newScale takes the unit from the end of a curve's name. It includes 0 unless that
// would leave most of the chart empty.
func newScale(name string, low, high float64) scale {
	y := scale{title: name, unit: 1}
	if title, isShare := strings.CutSuffix(name, " (share of cases)"); isShare {
		y.title, y.unit, y.suffix = title, 0.01, "%"
	} else if title, isTime := strings.CutSuffix(name, " (s)"); isTime {
		name, y.unit = words.TimeUnit(high)
		y.title = title + " (" + name + ")"
	}
	low, high = low/y.unit, high/y.unit
	if low < high/2 || low == high {
		low, high = min(low, 0), max(high, 0)
	}
	room := cmp.Or(high-low, 1) / 4
	y.low, y.high = words.Roundest(low-room, low), words.Roundest(max(high, low+room), high+room)
	y.title = words.Text(y.title)
	return y
}

func (y scale) place(v float64) Place { return Place(100 * (v/y.unit - y.low) / (y.high - y.low)) }

func (y scale) ticks() (ticks []Tick) {
	for _, share := range []float64{0, 0.5, 1} {
		ticks = append(ticks, Tick{Place(100 * share), words.Number(y.low+share*(y.high-y.low), 6) + y.suffix})
	}
	return ticks
}

func (y scale) path(all []column) string {
	var path strings.Builder
	for i, col := range all {
		fmt.Fprintf(&path, "%c%v %.1f", "M "[min(i, 1)], col.at, 100-y.place(col.first))
		if col.last != col.first || len(all) == 1 {
			fmt.Fprintf(&path, " %v %.1f", col.at, 100-y.place(col.last))
		}
	}
	return path.String()
}

func (y scale) heat(all []column) (paths []string) {
	const levels = 10
	for level := range levels {
		var path strings.Builder
		within := false
		for i, col := range all {
			switch reaches := y.place(max(col.first, col.last)) >= Place(100*level/levels) && i < len(all)-1; {
			case reaches && !within:
				fmt.Fprintf(&path, "M%v 1V0", col.at)
				within = true
			case within && !reaches:
				fmt.Fprintf(&path, "H%vV1z", col.at)
				within = false
			}
		}
		paths = append(paths, path.String())
	}
	return paths
}
