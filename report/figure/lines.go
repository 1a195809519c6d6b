package figure

import "cmp"

// A Series is one named line. A value that is not finite leaves a gap.
type Series struct {
	Name string
	X, Y []float64
	// Style picks the colour, dashes and marker, so that a series can look the
	// same in several charts. The default, 0, goes by its place in the chart.
	Style int
}

// Lines is a line chart with a legend. A series of a few points gets markers.
type Lines struct {
	XLabel, YLabel string
	Series         []Series
	// Marks are places on the x axis, such as true changes, to draw a dashed line at.
	Marks []float64
	// Y fixes the range of the y axis.
	Y Range
}

// mostMarkers is the length of the longest series that gets markers.
const mostMarkers = 25

// Draw lays the chart out.
func (c Lines) Draw(name, caption string) *Figure {
	var names []string
	xs, ys := [][]float64{c.Marks}, [][]float64{}
	for _, s := range c.Series {
		names, xs, ys = append(names, s.Name), append(xs, s.X), append(ys, s.Y)
	}
	f := &Figure{Name: name, Caption: caption}
	key := f.legend(names)
	p := panel{key.plot, fit(xs...), cmp.Or(c.Y, fit(ys...))}
	f.yAxis(p, c.YLabel)
	f.xAxis(p, c.XLabel)
	for _, x := range c.Marks {
		f.add(p.upright(x, truthPen))
	}
	for i := len(c.Series) - 1; i >= 0; i-- { // the first series ends up on top
		s := c.Series[i]
		style := cmp.Or(s.Style, i)
		sample, entry := key.entry(i)
		trace := p.trace(s.X, s.Y)
		marks := []mark{entry}
		if len(s.X) > 1 { // a lone point has no line in the legend either
			marks = append(marks, shape{lines: append(trace, []point{{sample.x - 13, sample.y}, {sample.x + 13, sample.y}}), pen: seriesPen(style)})
		}
		if len(s.X) <= mostMarkers {
			markers := filled(seriesPen(style).colour, seriesMarker(style, sample))
			for _, line := range trace {
				for _, at := range line {
					markers.lines = append(markers.lines, seriesMarker(style, at))
				}
			}
			marks = append(marks, markers)
		}
		f.add(group{"series", s.Name, marks})
	}
	return f
}

// A legend is a column of names to the right of a plot.
type legend struct {
	plot  box
	names []string
}

const legendRow = 18

// legend sizes the figure so that a plot and the names of its series fit.
func (f *Figure) legend(names []string) legend {
	names, width := shortenAll(names, 330)
	f.width, f.height = fullWidth, max(340, 24+legendRow*float64(len(names)))
	return legend{box{yAxisRoom, 14, fullWidth - width - 66, f.height - xAxisRoom}, names}
}

// entry returns where the sample of series i belongs, and its name.
func (l legend) entry(i int) (point, label) {
	y := l.plot.top + 4 + legendRow*float64(i)
	return point{l.plot.right + 36, y}, text(l.names[i], l.plot.right+56, y, left)
}
