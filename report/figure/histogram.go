package figure

import "math"

// A Sample is a named list of measurements.
type Sample struct {
	Name   string
	Values []float64
}

// A Histogram stacks the counts of one or more samples on common bins. It
// leaves out values that are not finite.
type Histogram struct {
	XLabel, YLabel string
	Samples        []Sample
	// Marks are places on the x axis, such as the edges of time bins, to draw a dashed line at.
	Marks []float64
}

// Draw lays the chart out.
func (h Histogram) Draw(name, caption string) *Figure {
	var names []string
	values, count := [][]float64{h.Marks}, 0
	for _, s := range h.Samples {
		names, values, count = append(names, s.Name), append(values, s.Values), count+len(s.Values)
	}
	xs := fit(values...)
	bins := int(math.Ceil((xs.Max-xs.Min)/xs.step(min(10+2*math.Sqrt(float64(count)), 100)) - 1e-9))
	edge := func(b int) float64 { return xs.Min + (xs.Max-xs.Min)*float64(b)/float64(bins) }
	tops := [][]float64{make([]float64, bins)} // the stack's height before and after each sample
	for i, s := range h.Samples {
		top := append([]float64{}, tops[i]...)
		for _, v := range s.Values {
			if finite(v) {
				top[min(int(xs.share(v)*float64(bins)+1e-9), bins-1)]++
			}
		}
		tops = append(tops, top)
	}

	f := &Figure{Name: name, Caption: caption}
	key := f.legend(names)
	p := panel{key.plot, xs, fit(tops...)}
	f.yAxis(p, h.YLabel)
	for i, s := range h.Samples {
		sample, entry := key.entry(i)
		bars := filled(seriesPen(i).colour, polygon(sample, 8, 4, 0.125))
		for b := range bins {
			if tops[i+1][b] > tops[i][b] {
				bars.lines = append(bars.lines, box{p.x(edge(b)) + 0.4, p.y(tops[i+1][b]), p.x(edge(b+1)) - 0.4, p.y(tops[i][b])}.corners())
			}
		}
		f.add(group{"series", s.Name, []mark{entry, bars}})
	}
	for _, x := range h.Marks {
		f.add(p.upright(x, truthPen))
	}
	f.xAxis(p, h.XLabel)
	return f
}
