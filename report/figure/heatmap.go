package figure

import (
	"fmt"
	"math"
	"strconv"

	"github.com/driftbench/driftbench/detectors"
)

// heatLevels is the number of colours in a heatmap.
const heatLevels = 16

// heatmap paints a row for each curve, the smallest window lowest. Each level
// of colour covers all that reaches it, over the levels below: that takes few
// shapes, and leaves no seams between cells.
func (f *Figure) heatmap(p panel, values Range, curves []detectors.Curve) {
	var layers [heatLevels][][]point
	height := (p.bottom - p.top) / float64(len(curves))
	for i, c := range curves {
		bottom := p.bottom - height*float64(i)
		var began []float64 // for each level that the row has reached, where
		for x, levels := range p.levels(c, values) {
			at := p.left + float64(x)
			for len(began) < levels {
				began = append(began, at)
			}
			for ; len(began) > levels; began = began[:len(began)-1] {
				top := len(began) - 1
				layers[top] = append(layers[top], box{began[top], bottom - height, at, bottom}.corners())
			}
		}
		if i%int(math.Ceil(14/height)) == 0 {
			f.add(text(strconv.Itoa(c.Window), p.left-7, bottom-height/2, right).in(muted))
		}
	}
	for level, cells := range layers {
		key := box{p.right + 10, p.top, p.right + 20, p.bottom - (p.bottom-p.top)*float64(level)/heatLevels}
		f.add(filled(heat(float64(level)/(heatLevels-1)), append(cells, key.corners())...))
	}
	f.add(text(fmt.Sprintf("%.3g", values.Max), p.right+24, p.top+5, left).in(muted),
		text(fmt.Sprintf("%.3g", values.Min), p.right+24, p.bottom-5, left).in(muted))
	f.yName(p.box, "window")
}

// levels returns how many levels of colour the curve reaches in each column of
// pixels, a value holding halfway to its neighbours. The last column is past the edge, and 0.
func (p panel) levels(c detectors.Curve, values Range) []int {
	const cell = 2
	columns := make([]int, int(p.right-p.left)+cell+1)
	n := min(len(c.Positions), len(c.Values))
	between := func(i, j int) int {
		return int(p.x(float64(c.Positions[max(i, 0)]+c.Positions[min(j, n-1)])/2)-p.left) / cell * cell
	}
	for i, v := range c.Values[:n] {
		if finite(v) {
			level, from := min(1+int(values.share(v)*heatLevels), heatLevels), between(i-1, i)
			for x := from; x < max(between(i, i+1), from+cell); x++ {
				columns[x] = max(columns[x], level)
			}
		}
	}
	return columns
}

// heat maps 0 to 1 onto a scale from pale to dark blue. It changes in lightness
// throughout, so it also reads in grey.
func heat(share float64) colour {
	stops := []colour{0xfff4f8fb, 0xffb5d8ec, sky, blue, 0xff082a4d}
	at := share * float64(len(stops)-1)
	i := min(int(at), len(stops)-2)
	mixed := colour(0xff000000)
	for shift := 0; shift < 24; shift += 8 {
		from, to := float64(stops[i]>>shift&0xff), float64(stops[i+1]>>shift&0xff)
		mixed |= colour(math.Round(from+(to-from)*(at-float64(i)))) << shift
	}
	return mixed
}
