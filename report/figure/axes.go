package figure

import (
	"math"
	"strconv"
)

// fullWidth is the width of most figures.
const fullWidth = 880

// A Range is the stretch of values that an axis shows. The zero Range fits the data.
type Range struct{ Min, Max float64 }

// extent returns the range of the finite values. It is never empty: with one
// value it reaches to 0, and with none it is 0 to 1.
func extent(values ...[]float64) Range {
	r := Range{math.Inf(1), math.Inf(-1)}
	for _, list := range values {
		for _, v := range list {
			if finite(v) {
				r = Range{min(r.Min, v), max(r.Max, v)}
			}
		}
	}
	if r.Max-r.Min <= 1e-9*math.Abs(r.Max) { // also with no values
		r = r.withZero()
	}
	if r.Max-r.Min < 1e-100 {
		return Range{0, 1}
	}
	return r
}

func (r Range) withZero() Range { return Range{min(r.Min, 0), max(r.Max, 0)} }

// rounded widens the range to round numbers.
func (r Range) rounded() Range {
	step := r.step(6)
	return Range{math.Floor(r.Min/step+1e-9) * step, math.Ceil(r.Max/step-1e-9) * step}
}

// fit returns a round range that holds the values, and 0 too unless that would
// leave most of it empty.
func fit(values ...[]float64) Range {
	r := extent(values...)
	if r.Min < r.Max/2 {
		r = r.withZero()
	}
	return r.rounded()
}

// finite also refuses values so large that arithmetic on them could overflow.
func finite(x float64) bool { return math.Abs(x) < 1e100 }

// step returns a distance of 1, 2 or 5 times a power of ten that cuts the range
// into no more than the given number of parts.
func (r Range) step(parts float64) float64 {
	least := (r.Max - r.Min) / parts
	unit := math.Pow(10, math.Floor(math.Log10(least)))
	for _, times := range []float64{1, 2, 5} {
		if times*unit >= least*(1-1e-9) {
			return times * unit
		}
	}
	return 10 * unit
}

// ticks returns the multiples of step within the range.
func (r Range) ticks(step float64) (values []float64) {
	for n := math.Ceil(r.Min/step - 1e-9); n*step <= r.Max+1e-9*step; n++ {
		values = append(values, n*step)
	}
	return values
}

func (r Range) share(v float64) float64 { return min(max((v-r.Min)/(r.Max-r.Min), 0), 1) }

func tickText(v float64) string {
	if v == math.Trunc(v) && math.Abs(v) < 1e7 {
		return strconv.Itoa(int(v))
	}
	return strconv.FormatFloat(v, 'g', 6, 64)
}

// A panel maps values onto a box. Values outside its ranges land on the edge.
type panel struct {
	box
	xs, ys Range
}

func (p panel) x(v float64) float64 { return p.left + p.xs.share(v)*(p.right-p.left) }
func (p panel) y(v float64) float64 { return p.bottom - p.ys.share(v)*(p.bottom-p.top) }

func (p panel) upright(v float64, with pen) shape {
	return with.line(point{p.x(v), p.top}, point{p.x(v), p.bottom})
}

// Axes need this much room beside and below a panel.
const (
	yAxisRoom = 72
	xAxisRoom = 46
)

func (p panel) xTicks() []float64 { return p.xs.ticks(p.xs.step((p.right - p.left) / 60)) }

func (f *Figure) xAxis(p panel, name string) {
	axis := axisPen.line(point{p.left, p.bottom}, point{p.right, p.bottom})
	for _, v := range p.xTicks() {
		axis.lines = append(axis.lines, []point{{p.x(v), p.bottom}, {p.x(v), p.bottom + 4}})
		f.add(text(tickText(v), p.x(v), p.bottom+14, centre).in(muted))
	}
	f.add(axis, text(shorten(name, p.right-p.left), p.middle().x, p.bottom+34, centre))
}

func (f *Figure) yAxis(p panel, name string) {
	f.yGrid(p)
	f.yName(p.box, name)
}

// yGrid draws labelled grid lines instead of a spine, so call it before drawing the data.
func (f *Figure) yGrid(p panel) {
	grid := shape{pen: gridPen}
	for _, v := range p.ys.ticks(p.ys.step(max((p.bottom-p.top)/25, 4))) {
		grid.lines = append(grid.lines, []point{{p.left, p.y(v)}, {p.right, p.y(v)}})
		f.add(text(tickText(v), p.left-7, p.y(v), right).in(muted))
	}
	f.add(grid)
}

func (f *Figure) yName(b box, name string) {
	l := text(shorten(name, max(b.bottom-b.top, 50)), b.left-yAxisRoom+12, b.middle().y, centre)
	l.upright = true
	f.add(l)
}

// trace returns the polylines of a curve, broken where a value is not finite.
// Of the points in each two pixels it keeps the highest and the lowest, so a
// curve of any length is small and keeps its peaks.
func (p panel) trace(xs, ys []float64) (lines [][]point) {
	const column = 2
	var line []point
	first := 0 // where the current column begins in line
	for i := range min(len(xs), len(ys)) {
		if !finite(xs[i]) || !finite(ys[i]) {
			if line != nil {
				lines, line, first = append(lines, line), nil, 0
			}
			continue
		}
		at := point{p.x(xs[i]), p.y(ys[i])}
		if len(line) > 0 && math.Abs(at.x-line[first].x) >= column {
			first = len(line)
		}
		if line = append(line, at); len(line)-first == 3 {
			a, b := line[first], line[first+1]
			switch {
			case (a.y-b.y)*(b.y-at.y) >= 0: // b lies between the others
				line[first+1] = at
			case (b.y-a.y)*(a.y-at.y) >= 0: // a does
				line[first], line[first+1] = point{a.x, b.y}, at
			}
			line = line[:first+2]
		}
	}
	if line != nil {
		lines = append(lines, line)
	}
	return lines
}
