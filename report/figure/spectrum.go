package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
)

// A Spectrum is the view of one detector on one log. From the top: the true
// changes, the detections, the detector's curve, and a heatmap of that curve
// for every window size. Each part is left out if there is nothing for it.
type Spectrum struct {
	// Title, if there is one, stands above the view.
	Title string
	Cases int
	// Changes is nil if the truth is unknown, and empty if there is no drift.
	Changes    []drift.Change
	Detections []drift.Detection
	// Curves of one name share a panel. Only the first few names are drawn.
	Curves []detectors.Curve
	// NearMisses get a panel of their own, above the curves.
	NearMisses []drift.NearMiss
	// Window is the size whose curve stands out; by default the smallest.
	Window int
}

const (
	mostPanels = 8
	mostGuides = 30
)

// Draw lays the view out. In SVG, the group "frame" spans the log from its
// first case to its last, and each window's curve is a group "curve wSIZE",
// of which the last in a panel stands out.
func (s Spectrum) Draw(name, caption string) *Figure {
	f := &Figure{Name: name, Caption: caption, width: fullWidth}
	whole := panel{box: box{yAxisRoom, 8, fullWidth - 72, 8}, xs: Range{0, float64(max(s.Cases, 1))}}
	next := func(gap, height float64) panel {
		p := whole
		p.top, p.bottom = whole.bottom+gap, whole.bottom+gap+height
		whole.bottom = p.bottom
		return p
	}
	if s.Title != "" {
		f.add(text(shorten(s.Title, whole.right-whole.left), whole.left, 12, left))
		whole.top, whole.bottom = 26, 26
	}
	if s.Changes != nil {
		f.truthStrip(next(0, 20), s.Changes)
	}
	f.foundStrip(next(0, 20), s.Detections)
	panels := byName(s.Curves)
	var titles []mark
	if len(s.NearMisses) > 0 {
		p := next(30, 80)
		f.nearMisses(p, s.NearMisses)
		titles = p.title("tests that raised no alarm, as a share of their threshold")
	}
	for _, curves := range panels {
		p := next(30, max(170/float64(len(panels)), 80))
		var values [][]float64
		for _, c := range curves {
			values = append(values, c.Values)
		}
		if p.ys = fit(values...); curves[0].Threshold != 0 {
			p.ys = fit(append(values, []float64{curves[0].Threshold})...)
		}
		f.curves(p, curves, s.Window)
		f.threshold(p, curves[0].Threshold)
		titles = append(titles, p.title(curves[0].Name)...)
		if len(curves) > 1 && curves[0].Window > 0 {
			f.heatmap(next(14, min(22*float64(len(curves)), 132)), extent(values...), curves)
		}
	}
	whole.bottom += 4
	f.add(s.guides(whole)...)
	f.add(titles...)
	f.add(group{class: "frame", marks: []mark{shape{lines: [][]point{whole.corners()}}}})
	f.xAxis(whole, "position (cases)")
	f.height = whole.bottom + xAxisRoom
	return f
}

// title stands above a panel on white, so that no guide runs through it.
func (p panel) title(name string) []mark {
	name, y := shorten(name, p.right-p.left), p.top-12
	return []mark{filled(white, box{p.left, y - 8, p.left + textWidth(name) + 3, y + 8}.corners()), text(name, p.left, y, left)}
}

// guides returns lines down through all the panels: at the true changes, or
// where those are unknown at the detections, if they are few.
func (s Spectrum) guides(p panel) (lines []mark) {
	p.top += 20
	for _, c := range s.Changes {
		for _, at := range slices.Compact([]int{c.Position, max(c.End, c.Position)}) {
			lines = append(lines, p.upright(float64(at), truthPen))
		}
	}
	if s.Changes == nil && len(s.Detections) <= mostGuides {
		for _, d := range s.Detections {
			lines = append(lines, p.upright(float64(d.Position), pen{vermilion, 1, truthPen.dashes}))
		}
	}
	return lines
}

// byName groups curves by name, in order of appearance, and sorts each group by window.
func byName(curves []detectors.Curve) (groups [][]detectors.Curve) {
	for _, c := range curves {
		i := slices.IndexFunc(groups, func(g []detectors.Curve) bool { return g[0].Name == c.Name })
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], c)
	}
	for _, g := range groups {
		slices.SortStableFunc(g, func(a, b detectors.Curve) int { return cmp.Compare(a.Window, b.Window) })
	}
	return groups[:min(len(groups), mostPanels)]
}

func (f *Figure) strip(p panel, name string) (y float64) {
	y = p.middle().y
	f.add(gridPen.line(point{p.left, y}, point{p.right, y}), text(name, p.left-9, y, right))
	return y
}

// spanOf returns a bar from one position to a later one, and nothing otherwise.
func (p panel) spanOf(from, to int, with pen) []mark {
	if to <= from {
		return nil
	}
	return []mark{with.line(point{p.x(float64(from)), p.middle().y}, point{p.x(float64(to)), p.middle().y})}
}

func (f *Figure) truthStrip(p panel, changes []drift.Change) {
	y := f.strip(p, "truth")
	for _, c := range changes {
		marks := append(p.spanOf(c.Position, c.End, pen{colour: silver, width: 7}), filled(ink, polygon(point{p.x(float64(c.Position)), y}, 5.5, 4, 0)))
		f.add(group{"change", tip("Change", c.Position, c.Description), marks})
	}
}

func (f *Figure) foundStrip(p panel, found []drift.Detection) {
	y := f.strip(p, "detected")
	last := math.Inf(-1)
	for _, d := range found {
		x := p.x(float64(d.Position))
		if math.Abs(x-last) < 2 { // it would hide behind the last
			continue
		}
		last = x
		marks := p.spanOf(d.Position, d.End, pen{colour: paleOrange, width: 7})
		if d.Alarm > 0 {
			alarm := point{p.x(float64(d.Raised())), y}
			whisker := pen{colour: vermilion, width: 1}
			marks = append(marks, whisker.line(point{x, y}, alarm, point{alarm.x, y - 3}, point{alarm.x, y + 3}))
		}
		cause := ""
		if len(d.Causes) > 0 {
			cause = d.Causes[0].Text
		}
		f.add(group{"detection", tip("Detection", d.Position, cause), append(marks, filled(vermilion, polygon(point{x, y - 1}, 6.5, 3, 0.5)))})
	}
}

func tip(what string, position int, detail string) string {
	if detail == "" {
		return fmt.Sprintf("%s at %d", what, position)
	}
	return fmt.Sprintf("%s at %d: %s", what, position, detail)
}

// curves draws one window's curve over paler ones of the others.
func (f *Figure) curves(p panel, curves []detectors.Curve, window int) {
	f.yGrid(p)
	all := group{class: "curves"}
	draw := func(c detectors.Curve, with pen) {
		xs := make([]float64, len(c.Positions))
		for i, position := range c.Positions {
			xs[i] = float64(position)
		}
		marks := []mark{shape{lines: snapped(p.trace(xs, c.Values)), pen: with}}
		if with.colour == blue && c.Window > 0 {
			marks = append(marks, text("w = "+strconv.Itoa(c.Window), p.right+8, p.top, left).in(blue))
		}
		all.marks = append(all.marks, group{class: "curve w" + strconv.Itoa(c.Window), marks: marks})
	}
	picked := max(0, slices.IndexFunc(curves, func(c detectors.Curve) bool { return c.Window == window }))
	for i, c := range curves {
		if i != picked {
			draw(c, pen{colour: paleBlue, width: 1})
		}
	}
	draw(curves[picked], pen{colour: blue, width: 1.5})
	f.add(all)
}

// threshold draws a line across the panel, unless the value is 0.
func (f *Figure) threshold(p panel, value float64) {
	if y := p.y(value); value != 0 {
		line := pen{vermilion, 1, []float64{6, 3}}.line(point{p.left, y}, point{p.right, y})
		// The window's size stands at the top, in the same margin.
		f.add(group{"threshold", "Threshold: " + tickText(value), []mark{line, text("threshold", p.right+8, max(y, p.top+14), left).in(vermilion)}})
	}
}

// nearMisses draws a stem for each, under the line that it had to reach.
func (f *Figure) nearMisses(p panel, tests []drift.NearMiss) {
	p.ys = Range{0, 1.25} // which a rejected finding may pass
	f.yGrid(p)
	stems := shape{pen: pen{colour: blue, width: 2}}
	for _, t := range tests {
		x := p.x(float64(t.Position))
		stems.lines = append(stems.lines, []point{{x, p.bottom}, {x, p.y(t.Share)}})
	}
	stems.lines = snapped(stems.lines)
	f.add(stems)
	f.threshold(p, 1)
}

// snapped rounds lines to the pixel across and the half pixel up, which halves
// the size of a page that holds hundreds of views.
func snapped(lines [][]point) [][]point {
	for _, line := range lines {
		for i, at := range line {
			line[i] = point{math.Round(at.x), math.Round(2*at.y) / 2}
		}
	}
	return lines
}
