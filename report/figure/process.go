package figure

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/models"
)

// A Process is the BPMN diagram of a model. The tasks that the changes touch
// are highlighted and carry the changes' numbers; for arrivals, the start event is.
type Process struct {
	Model   *models.Model
	Changes []drift.Change
}

// diagramScale makes a diagram smaller than BPMN's customary size, around text of the usual size.
const diagramScale = 0.8

// Draw lays the diagram out. In SVG, each highlighted node is a group "changed".
func (d Process) Draw(name, caption string) *Figure {
	m := d.Model.Layout()
	extent := extentOf(m)
	const margin = 24
	place := func(x, y float64) point {
		return point{margin + diagramScale*(x-extent.left), margin + diagramScale*(y-extent.top)}
	}
	corner := place(extent.right, extent.bottom)
	f := &Figure{Name: name, Caption: caption, width: math.Ceil(corner.x + margin), height: math.Ceil(corner.y + margin)}
	flows, heads := shape{pen: axisPen}, filled(muted)
	for _, flow := range m.Flows {
		var route []point
		for _, p := range flow.Waypoints {
			route = append(route, place(p.X, p.Y))
		}
		flows.lines = append(flows.lines, route)
		heads.lines = append(heads.lines, arrowhead(route[len(route)-2], route[len(route)-1]))
	}
	f.add(flows, heads)
	for _, n := range m.Nodes {
		from, to := place(n.Bounds.X, n.Bounds.Y), place(n.Bounds.X+n.Bounds.Width, n.Bounds.Y+n.Bounds.Height)
		f.add(d.node(n, box{from.x, from.y, to.x, to.y}))
	}
	return f
}

func extentOf(m *models.Model) box {
	b := box{math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)}
	include := func(x, y float64) { b = box{min(b.left, x), min(b.top, y), max(b.right, x), max(b.bottom, y)} }
	for _, n := range m.Nodes {
		include(n.Bounds.X, n.Bounds.Y)
		include(n.Bounds.X+n.Bounds.Width, n.Bounds.Y+n.Bounds.Height)
	}
	for _, flow := range m.Flows {
		for _, p := range flow.Waypoints {
			include(p.X, p.Y)
		}
	}
	return b
}

func arrowhead(from, to point) []point {
	sin, cos := math.Sincos(math.Atan2(to.y-from.y, to.x-from.x))
	base := point{to.x - 7*cos, to.y - 7*sin}
	return []point{to, {base.x + 3*sin, base.y - 3*cos}, {base.x - 3*sin, base.y + 3*cos}}
}

func (d Process) node(n models.Node, b box) group {
	var numbers []string
	for i, c := range d.Changes {
		if n.Kind == models.Start && c.Arrivals || n.Name != "" && slices.Contains(c.Activities, n.Name) {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	g := group{class: "node", tip: n.Name}
	fill, edge := white, pen{colour: ink, width: 1}
	if numbers != nil {
		g.class, fill, edge = "changed", paleOrange, pen{colour: vermilion, width: 2.5}
		g.marks = append(g.marks, text(shorten(strings.Join(numbers, ","), 70), b.middle().x, b.top-10, centre).in(vermilion))
	}
	middle, radius := b.middle(), min(b.right-b.left, b.bottom-b.top)/2
	switch {
	case n.Kind == models.Task:
		g.marks = append(append(g.marks, filled(fill, rounded(b, min(7, radius))).outlined(edge)), wrapped(n.Name, b)...)
	case n.Kind.IsGateway():
		g.marks = append(g.marks, filled(fill, polygon(middle, radius, 4, 0)).outlined(edge), gatewaySign(n.Kind, middle, radius/2.4))
	default:
		if n.Kind == models.End || n.Kind == models.Terminate {
			edge.width = 3
		}
		g.marks = append(g.marks, filled(fill, polygon(middle, radius, 24, 0)).outlined(edge))
		if n.Kind == models.Catch {
			g.marks = append(g.marks, filled(fill, polygon(middle, radius-3, 24, 0)).outlined(edge))
		}
	}
	return g
}

func gatewaySign(kind models.Kind, middle point, radius float64) shape {
	stroke := pen{colour: ink, width: 2}
	cross := func(turn float64) shape {
		ends := polygon(middle, radius, 4, turn)
		return shape{lines: [][]point{{ends[0], ends[2]}, {ends[1], ends[3]}}, pen: stroke}
	}
	switch kind {
	case models.Parallel:
		return cross(0)
	case models.Inclusive:
		return filled(white, polygon(middle, radius, 20, 0)).outlined(stroke)
	case models.EventBased:
		return filled(white, polygon(middle, radius, 5, 0)).outlined(stroke)
	}
	return cross(0.125)
}

func rounded(b box, radius float64) (outline []point) {
	centres := box{b.left + radius, b.top + radius, b.right - radius, b.bottom - radius}.corners()
	for i, c := range centres { // clockwise from the top left
		outline = append(outline, polygon(c, radius, 12, float64(i-1)/4)[:4]...)
	}
	return outline
}

// wrapped breaks a name into centred lines that fit a box, and shortens what does not.
func wrapped(name string, b box) (labels []mark) {
	const lineHeight = 13
	width, most := b.right-b.left-4, max(1, int((b.bottom-b.top)/lineHeight))
	var lines []string
	for _, word := range strings.Fields(name) {
		if last := len(lines) - 1; last >= 0 && (len(lines) == most || textWidth(lines[last]+" "+word) <= width) {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	for i, line := range lines {
		labels = append(labels, text(shorten(line, width), b.middle().x, b.middle().y+lineHeight*(float64(i)-float64(len(lines)-1)/2), centre))
	}
	return labels
}
