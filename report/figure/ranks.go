package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// CriticalDifference is Demšar's diagram: contestants on an axis of mean rank,
// with a bar joining each group that lies within the critical difference.
type CriticalDifference struct {
	// Names and Ranks have an item for each of at least two contestants.
	Names      []string
	Ranks      []float64
	Difference float64
}

// Draw lays the diagram out.
func (c CriticalDifference) Draw(name, caption string) *Figure {
	order := make([]int, len(c.Ranks))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(c.Ranks[i], c.Ranks[j]) })
	names, width := shortenAll(c.Names, 340)
	const axisAt, barGap = 62, 7
	margin := width + 66
	whole := max(fullWidth, math.Ceil(2*margin+24*float64(min(len(order), 30))))
	p := panel{box: box{margin, axisAt, whole - margin, axisAt}, xs: Range{1, float64(len(order))}}
	groups := cliques(slices.Sorted(slices.Values(c.Ranks)), c.Difference)
	firstRow, half := axisAt+24+barGap*float64(len(groups)), (len(order)+1)/2
	f := &Figure{Name: name, Caption: caption, width: whole, height: firstRow + rowHeight*float64(half)}

	bar := pen{colour: vermilion, width: 3}
	f.add(bar.line(point{p.left, 28}, point{p.x(1 + c.Difference), 28}),
		text(fmt.Sprintf("critical difference %.2f", c.Difference), p.left, 14, left),
		axisPen.line(point{p.left, axisAt}, point{p.right, axisAt}))
	for _, rank := range p.xs.ticks(max(1, p.xs.step((p.right-p.left)/22))) {
		f.add(axisPen.line(point{p.x(rank), axisAt - 4}, point{p.x(rank), axisAt}), text(tickText(rank), p.x(rank), axisAt-13, centre).in(muted))
	}
	for place, i := range order {
		row, edge, outwards, side := place, p.left, -1.0, right
		if place >= half {
			row, edge, outwards, side = len(order)-1-place, p.right, 1, left
		}
		x, y := p.x(c.Ranks[i]), firstRow+rowHeight*float64(row)
		f.add(group{"row", c.Names[i], []mark{
			axisPen.line(point{x, axisAt}, point{x, y}, point{edge + 10*outwards, y}),
			text(fmt.Sprintf("%.2f", c.Ranks[i]), edge+15*outwards, y, side).in(muted),
			text(names[i], edge+54*outwards, y, side),
		}})
	}
	for i, g := range groups {
		y := axisAt + 12 + barGap*float64(i)
		f.add(bar.line(point{p.x(g.Min) - 3, y}, point{p.x(g.Max) + 3, y}))
	}
	return f
}

// cliques returns each longest run of two or more sorted ranks that span less than difference.
func cliques(ranks []float64, difference float64) (runs []Range) {
	covered := 0
	for first, rank := range ranks {
		last := first
		for last+1 < len(ranks) && ranks[last+1]-rank < difference {
			last++
		}
		if last > first && last > covered {
			runs, covered = append(runs, Range{rank, ranks[last]}), last
		}
	}
	return runs
}
