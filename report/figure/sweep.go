package figure

import (
	"cmp"
	"math"
	"slices"
)

// A Sweep shows figures against one factor, in panels one above another. It is
// narrow enough for a column of a paper.
type Sweep struct {
	XLabel string
	// Panels have the same series, in the same order.
	Panels []SweepPanel
}

// A SweepPanel is one figure of a [Sweep]. Without a range, its axis fits the values.
type SweepPanel struct {
	YLabel string
	Y      Range
	Series []Whiskered
}

// A Whiskered series has the bounds of an interval for each value; any may be NaN.
type Whiskered struct {
	Series
	Low, High []float64
}

const (
	sweepWidth  = 380
	sweepHeight = 140 // of a panel
)

// Draw lays the chart out. An axis is logarithmic if its values are positive and
// span a factor of ten or more.
func (c Sweep) Draw(name, caption string) *Figure {
	f := &Figure{Name: name, Caption: caption, width: sweepWidth}
	var levels []float64
	for _, chart := range c.Panels {
		for _, s := range chart.Series {
			levels = append(levels, s.X...)
		}
	}
	slices.Sort(levels)
	levels = slices.Compact(levels)
	across := scaleOf(levels)
	p := panel{box: box{left: yAxisRoom - 10, right: sweepWidth - 10, bottom: -12}, xs: extent(across.all(levels)).padded()}
	series := c.Panels[0].Series
	marks := make([][]mark, len(series))
	for _, chart := range c.Panels {
		p.top, p.bottom = p.bottom+24, p.bottom+24+sweepHeight
		up := f.sweepAxis(&p, chart)
		for i, s := range chart.Series {
			// Whiskers stand side by side, so that none hides another.
			shift := (float64(i) - float64(len(series)-1)/2) * min(4, 24/float64(len(series)))
			marks[i] = append(marks[i], s.marks(cmp.Or(s.Style, i), func(x, y float64) point { return point{p.x(across(x)) + shift, p.y(up(y))} })...)
		}
	}
	f.levelAxis(p, across, levels, c.XLabel)
	f.legendBelow(p.bottom+xAxisRoom+10, series, marks)
	return f
}

// A scale maps a value to its place along an axis.
type scale func(float64) float64

func spansDecade(values []float64) bool {
	r := extent(values)
	return r.Min > 0 && r.Max >= 10*r.Min
}

func scaleOf(values []float64) scale {
	if spansDecade(values) {
		return func(v float64) float64 { return math.Log10(max(v, 1e-99)) }
	}
	return func(v float64) float64 { return v }
}

func (s scale) all(values []float64) []float64 {
	places := make([]float64, len(values))
	for i, v := range values {
		places[i] = s(v)
	}
	return places
}

func (r Range) padded() Range {
	margin := (r.Max - r.Min) * 0.07
	return Range{r.Min - margin, r.Max + margin}
}

// sweepAxis gives the panel its range, draws its grid, and returns its scale.
func (f *Figure) sweepAxis(p *panel, chart SweepPanel) scale {
	var values, bounds []float64
	for _, s := range chart.Series {
		values, bounds = append(values, s.Y...), append(bounds, s.High...)
	}
	f.yName(box{yAxisRoom, p.top, p.right, p.bottom}, chart.YLabel)
	if chart.Y != (Range{}) || !spansDecade(values) {
		p.ys = cmp.Or(chart.Y, extent(values, bounds).withZero().rounded())
		f.yGrid(*p)
		return scaleOf(nil)
	}
	up := scaleOf(values)
	decades := extent(up.all(values))
	p.ys = Range{math.Floor(decades.Min), math.Ceil(decades.Max)}
	for _, decade := range p.ys.ticks(math.Ceil((p.ys.Max - p.ys.Min) / 6)) {
		y := p.y(decade)
		f.add(gridPen.line(point{p.left, y}, point{p.right, y}), text(tickText(math.Pow(10, decade)), p.left-7, y, right).in(muted))
	}
	return up
}

// levelAxis has a tick at each level, and a number wherever there is room.
func (f *Figure) levelAxis(p panel, across scale, levels []float64, name string) {
	axis, free := axisPen.line(point{p.left, p.bottom}, point{p.right, p.bottom}), 0.0
	for _, level := range levels {
		x, number := p.x(across(level)), tickText(level)
		axis.lines = append(axis.lines, []point{{x, p.bottom}, {x, p.bottom + 4}})
		if half := textWidth(number) / 2; x-half >= free {
			f.add(text(number, x, p.bottom+14, centre).in(muted))
			free = x + half + 6
		}
	}
	f.add(axis, text(name, p.middle().x, p.bottom+34, centre))
}

func (s Whiskered) marks(style int, place func(x, y float64) point) []mark {
	with := seriesPen(style)
	var line []point
	whiskers, markers := shape{pen: pen{colour: with.colour, width: 1}}, filled(with.colour)
	for i, x := range s.X {
		if finite(s.Y[i]) {
			line, markers.lines = append(line, place(x, s.Y[i])), append(markers.lines, seriesMarker(style, place(x, s.Y[i])))
		}
		if finite(s.Low[i]) && finite(s.High[i]) {
			whiskers.lines = append(whiskers.lines, []point{place(x, s.Low[i]), place(x, s.High[i])})
		}
	}
	if line == nil {
		return nil
	}
	return []mark{whiskers, with.line(line...), markers}
}

// legendBelow ends the figure with the series' names, in as many columns as fit,
// and groups each name with its marks.
func (f *Figure) legendBelow(top float64, series []Whiskered, marks [][]mark) {
	const margin, sampleRoom = 10, 44
	var names []string
	for _, s := range series {
		names = append(names, s.Name)
	}
	names, width := shortenAll(names, f.width-2*margin-sampleRoom)
	columns := max(int((f.width-margin)/(width+sampleRoom)), 1)
	for i, s := range slices.Backward(series) { // the first series ends up on top
		style := cmp.Or(s.Style, i)
		at := point{margin + 13 + float64(i%columns)*(f.width-margin)/float64(columns), top + legendRow*float64(i/columns)}
		f.add(group{"series", s.Name, append(marks[i], seriesPen(style).line(point{at.x - 13, at.y}, point{at.x + 13, at.y}),
			filled(seriesPen(style).colour, seriesMarker(style, at)), text(names[i], at.x+20, at.y, left))})
	}
	f.height = top + legendRow*math.Ceil(float64(len(series))/float64(columns))
}
