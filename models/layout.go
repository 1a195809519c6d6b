package models

import "slices"

// Distances in a computed diagram, in pixels.
const (
	margin    = 60
	columnGap = 40
	rowGap    = 40
)

// Layout returns a copy of m in which every node has bounds and every flow has
// waypoints. If the model came with a place for every node, those are kept.
// Otherwise it is drawn afresh from left to right, with the longest path on top
// and each further branch below. So is one with sub-processes or boundary events,
// which become plain paths. The graph must be valid.
func (m *Model) Layout() *Model {
	m = m.Clone()
	m.flatten()
	g := m.Graph()
	if slices.ContainsFunc(m.Nodes, func(n Node) bool { return n.Bounds.Width <= 0 || n.Bounds.Height <= 0 }) {
		newGrid(m, g).draw(m)
	}
	for i, f := range m.Flows {
		if from, to := g.Node[f.From].Bounds, g.Node[f.To].Bounds; len(f.Waypoints) < 2 {
			m.Flows[i].Waypoints = []Point{{from.X + from.Width, from.Centre().Y}, {to.X, to.Centre().Y}}
		}
	}
	return m
}

// Centre returns the middle of the box.
func (b Box) Centre() Point { return Point{b.X + b.Width/2, b.Y + b.Height/2} }

// size returns the customary width and height of a kind of node.
func (k Kind) size() (width, height float64) {
	switch {
	case k == Task:
		return 100, 80
	case k.IsGateway():
		return 50, 50
	}
	return 36, 36
}

// A grid gives each node a column and a row, and each flow the row it runs in.
type grid struct {
	Graph
	column, row map[string]int
	lane        map[*Flow]int
	// ahead is the length of the longest path from a node, loops aside.
	ahead map[string]int
	// back holds the flows that close a loop.
	back map[*Flow]bool
	// filled is, for each column, how many rows from the top are taken.
	filled []int
}

func newGrid(m *Model, g Graph) *grid {
	d := &grid{g, map[string]int{}, map[string]int{}, map[*Flow]int{}, map[string]int{}, map[*Flow]bool{}, make([]int, len(m.Nodes))}
	d.assignColumns(d.finishOrder(g.Start.ID, map[string]bool{}, nil))
	d.place(&Flow{From: g.Start.ID, To: g.Start.ID})
	return d
}

// assignColumns orders the nodes by their distance from the start. A node where
// flows split or meet gets a column to itself, so that the flows can run up and
// down it without crossing another node.
func (d *grid) assignColumns(finished []string) {
	distance, ranks := map[string]int{}, make([][]string, len(finished))
	for _, id := range slices.Backward(finished) {
		ranks[distance[id]] = append(ranks[distance[id]], id)
		for _, f := range d.Out[id] {
			if !d.back[f] {
				distance[f.To] = max(distance[f.To], distance[id]+1)
			}
		}
	}
	next := 0
	for _, rank := range ranks {
		shared := -1
		for _, id := range rank {
			switch plain := len(d.In[id]) <= 1 && len(d.Out[id]) <= 1; {
			case plain && shared >= 0:
				d.column[id] = shared
			case plain:
				d.column[id], shared, next = next, next, next+1
			default:
				d.column[id], next = next, next+1
			}
		}
	}
}

// finishOrder searches depth first, and appends each node after all that it
// leads to. On the way it fills in back and ahead.
func (d *grid) finishOrder(id string, open map[string]bool, order []string) []string {
	open[id] = true
	for _, f := range d.Out[id] {
		if _, seen := open[f.To]; !seen {
			order = d.finishOrder(f.To, open, order)
		}
		if d.back[f] = open[f.To]; !d.back[f] {
			d.ahead[id] = max(d.ahead[id], d.ahead[f.To]+1)
		}
	}
	open[id] = false
	return append(order, id)
}

// place gives one row to the path that begins with the flow first and runs up
// to a node that has a row already. It then places the side branches, last
// first, so that an inner block lies above the one around it.
func (d *grid) place(first *Flow) {
	flows, nodes := []*Flow{first}, []string{}
	for f := first; f != nil; {
		if _, placed := d.row[f.To]; placed {
			break
		}
		nodes = append(nodes, f.To)
		if f = d.mainFlow(f.To); f != nil {
			flows = append(flows, f)
		}
	}
	from, to := d.column[first.From], d.column[flows[len(flows)-1].To]
	columns := d.filled[min(from, to) : max(from, to)+1]
	row := slices.Max(columns)
	for i := range columns {
		columns[i] = row + 1
	}
	for _, f := range flows {
		d.lane[f] = row
	}
	for _, id := range nodes {
		d.row[id] = row
	}
	for _, id := range slices.Backward(nodes) {
		for _, f := range d.Out[id] {
			if _, placed := d.lane[f]; !placed {
				d.place(f)
			}
		}
	}
}

// mainFlow returns the flow out of a node that has the most ahead of it, or nil.
func (d *grid) mainFlow(id string) *Flow {
	var main *Flow
	for _, f := range d.Out[id] {
		if !d.back[f] && (main == nil || d.ahead[f.To] > d.ahead[main.To]) {
			main = f
		}
	}
	return main
}

func (d *grid) draw(m *Model) {
	widths, heights := make([]float64, len(m.Nodes)), make([]float64, slices.Max(d.filled))
	for _, n := range m.Nodes {
		width, height := n.Kind.size()
		column, row := d.column[n.ID], d.row[n.ID]
		widths[column], heights[row] = max(widths[column], width), max(heights[row], height)
	}
	x, y := centres(widths, columnGap), centres(heights, rowGap)
	for i, n := range m.Nodes {
		width, height := n.Kind.size()
		m.Nodes[i].Bounds = Box{x[d.column[n.ID]] - width/2, y[d.row[n.ID]] - height/2, width, height}
	}
	for i := range m.Flows {
		f := &m.Flows[i]
		entering := toLane(d.Node[f.To].Bounds, y[d.lane[f]], -1)
		slices.Reverse(entering)
		f.Waypoints = append(toLane(d.Node[f.From].Bounds, y[d.lane[f]], 1), entering...)
	}
}

func centres(sizes []float64, gap float64) []float64 {
	middles, edge := make([]float64, len(sizes)), float64(margin)
	for i, size := range sizes {
		middles[i], edge = edge+size/2, edge+size+gap
	}
	return middles
}

// toLane returns the route from a box to the height y. A box at that height is
// left by its right side if side is 1, and by its left if it is -1.
func toLane(b Box, y, side float64) []Point {
	c := b.Centre()
	switch {
	case y > c.Y:
		return []Point{{c.X, b.Y + b.Height}, {c.X, y}}
	case y < c.Y:
		return []Point{{c.X, b.Y}, {c.X, y}}
	}
	return []Point{{c.X + side*b.Width/2, y}}
}
