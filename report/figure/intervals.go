package figure

import "fmt"

// An Interval is a named figure with its bounds, any of which may be NaN.
type Interval struct {
	Name             string
	Value, Low, High float64
}

// Intervals shows figures from 0 to 1 as dots with whiskers, one a row.
type Intervals struct {
	Label string
	Rows  []Interval
}

const rowHeight = 22

// Draw lays the chart out.
func (c Intervals) Draw(name, caption string) *Figure {
	names, width := c.names()
	p := panel{box: box{width + 22, 8, fullWidth - 60, 12 + rowHeight*float64(len(names))}, xs: Range{0, 1}}
	f := &Figure{Name: name, Caption: caption, width: fullWidth, height: p.bottom + xAxisRoom}
	for _, x := range p.xTicks() {
		f.add(p.upright(x, gridPen))
	}
	for i, row := range c.Rows {
		y := p.row(i)
		marks := append([]mark{text(names[i], p.left-12, y, right)}, p.interval(row, y, blue, sky)...)
		if finite(row.Value) {
			marks = append(marks, text(fmt.Sprintf("%.3f", row.Value), p.right+14, y, left))
		}
		f.add(group{"row", row.Name, marks})
	}
	f.xAxis(p, c.Label)
	return f
}

// names returns the rows' names, shortened to fit, and the width of the longest.
func (c Intervals) names() (names []string, width float64) {
	for _, row := range c.Rows {
		names = append(names, row.Name)
	}
	return shortenAll(names, 340)
}

func (p panel) row(i int) float64 { return p.top + rowHeight*(float64(i)+0.5) }

func (p panel) interval(row Interval, y float64, dot, whisker colour) (marks []mark) {
	if finite(row.Low) && finite(row.High) {
		marks = append(marks, pen{colour: whisker, width: 3}.line(point{p.x(row.Low), y}, point{p.x(row.High), y}))
	}
	if finite(row.Value) {
		marks = append(marks, filled(dot, polygon(point{p.x(row.Value), y}, 4.5, 16, 0)))
	}
	return marks
}

// An IntervalPanel is one of [IntervalPanels]. Bad is set if a high figure is bad.
type IntervalPanel struct {
	Intervals
	Title string
	Bad   bool
}

// IntervalPanels are one or more charts of intervals side by side, which have the same rows.
type IntervalPanels []IntervalPanel

// Draw lays the charts out. Many of them make the figure wider than others.
func (c IntervalPanels) Draw(name, caption string) *Figure {
	const gap, narrowest, top = 22, 120, 30
	names, width := c[0].names()
	first := width + 26
	pitch := max(float64(int((fullWidth-first)/float64(len(c)))), narrowest+gap)
	bottom := top + 4 + rowHeight*float64(len(names))
	f := &Figure{Name: name, Caption: caption, width: max(fullWidth, float64(int(first+pitch*float64(len(c))))), height: bottom + xAxisRoom}
	rows := make([][]mark, len(names))
	for k, chart := range c {
		p := panel{box: box{first + pitch*float64(k), top, first + pitch*float64(k+1) - gap, bottom}, xs: Range{0, 1}}
		for _, x := range p.xTicks() {
			f.add(p.upright(x, gridPen))
		}
		f.add(text(shorten(chart.Title, pitch-4), p.middle().x, top-14, centre))
		f.xAxis(p, chart.Label)
		dot, whisker := blue, sky
		if chart.Bad {
			dot, whisker = vermilion, orange
		}
		for i, row := range chart.Rows {
			if k == 0 {
				rows[i] = append(rows[i], text(names[i], p.left-16, p.row(i), right))
			}
			f.add(gridPen.line(point{p.left, p.row(i)}, point{p.right, p.row(i)}))
			rows[i] = append(rows[i], p.interval(row, p.row(i), dot, whisker)...)
		}
	}
	for i, marks := range rows {
		f.add(group{"row", c[0].Rows[i].Name, marks})
	}
	return f
}
