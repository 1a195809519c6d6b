package models

import "slices"

// Distances in a computed diagram, in pixels.
const (
	margin    = 60
	columnGap = 50
	rowHeight = 120
)

// Layout returns a copy of m in which every node has bounds and every flow has
// waypoints. If the model came with a place for every node, those are kept.
// Otherwise it is drawn afresh from left to right, with the longest path on top
// and each further branch below. The graph must be valid.
func (m *Model) Layout() *Model {
	m = m.Clone()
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
	for _, id := range slices.Backward(d.finishOrder(g.Start.ID, map[string]bool{}, nil)) {
		for _, f := range g.Out[id] {
			if !d.back[f] {
				d.column[f.To] = max(d.column[f.To], d.column[id]+1)
			}
		}
	}
	d.place(&Flow{From: g.Start.ID, To: g.Start.ID})
	return d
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
	widths := make([]float64, len(m.Nodes))
	for _, n := range m.Nodes {
		width, _ := n.Kind.size()
		widths[d.column[n.ID]] = max(widths[d.column[n.ID]], width)
	}
	centres, x := make([]float64, len(widths)), float64(margin)
	for i, width := range widths {
		centres[i], x = x+width/2, x+width+columnGap
	}
	for i, n := range m.Nodes {
		width, height := n.Kind.size()
		m.Nodes[i].Bounds = Box{centres[d.column[n.ID]] - width/2, rowCentre(d.row[n.ID]) - height/2, width, height}
	}
	for i := range m.Flows {
		f := &m.Flows[i]
		y := rowCentre(d.lane[f])
		entering := toLane(d.Node[f.To].Bounds, y, -1)
		slices.Reverse(entering)
		f.Waypoints = append(toLane(d.Node[f.From].Bounds, y, 1), entering...)
	}
}

func rowCentre(row int) float64 { return margin + (float64(row)+0.5)*rowHeight }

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
