package figure

import (
	"cmp"
	"math"
	"slices"
	"sort"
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

// Sizes in a diagram.
const (
	diagramMargin = 24
	widestGap     = 14 // between columns or rows
	symbolRadius  = 11 // of a gateway or an event
)

// Draw lays the diagram out. In SVG, each highlighted node is a group "changed".
func (d Process) Draw(name, caption string) *Figure {
	m := d.Model.Layout()
	across := newSqueeze(m, func(p models.Point) float64 { return p.X })
	down := newSqueeze(m, func(p models.Point) float64 { return p.Y })
	place := func(p models.Point) point { return point{across.at(p.X), down.at(p.Y)} }
	f := &Figure{Name: name, Caption: caption, width: across.size(), height: down.size()}

	nodes := m.Graph().Node
	// A symbol keeps its size whatever room it is given, so flows must reach to its rim.
	attach := func(id string, end *point) {
		if n := nodes[id]; n.Kind != models.Task {
			middle := place(n.Bounds.Centre())
			sin, cos := math.Sincos(math.Atan2(end.y-middle.y, end.x-middle.x))
			*end = point{middle.x + symbolRadius*cos, middle.y + symbolRadius*sin}
		}
	}
	flows, heads := shape{pen: axisPen}, filled(muted)
	for _, flow := range m.Flows {
		var route []point
		for _, p := range flow.Waypoints {
			route = append(route, place(p))
		}
		last := len(route) - 1
		attach(flow.From, &route[0])
		attach(flow.To, &route[last])
		flows.lines, heads.lines = append(flows.lines, route), append(heads.lines, arrowhead(route[last-1], route[last]))
	}
	f.add(flows, heads)
	for _, n := range m.Nodes {
		from, to := cornersOf(n)
		f.add(d.node(n, box{across.at(from.X), down.at(from.Y), across.at(to.X), down.at(to.Y)}, place(n.Bounds.Centre())))
	}
	return f
}

func cornersOf(n models.Node) (from, to models.Point) {
	return models.Point{X: n.Bounds.X, Y: n.Bounds.Y}, models.Point{X: n.Bounds.X + n.Bounds.Width, Y: n.Bounds.Y + n.Bounds.Height}
}

// A squeeze maps one axis of a diagram onto a shorter one, mostly by narrowing
// the stretches that hold no task, so that names stay legible on a page.
type squeeze struct{ from, to []float64 }

func newSqueeze(m *models.Model, axis func(models.Point) float64) squeeze {
	var s squeeze
	for _, n := range m.Nodes {
		from, to := cornersOf(n)
		s.from = append(s.from, axis(from), axis(to))
	}
	for _, flow := range m.Flows {
		for _, p := range flow.Waypoints {
			s.from = append(s.from, axis(p))
		}
	}
	slices.Sort(s.from)
	s.from = slices.Compact(s.from)
	scales := make([]float64, len(s.from)) // of the stretch that ends at each edge; 0 if it is empty
	for _, n := range m.Nodes {
		from, to := cornersOf(n)
		scale := 2 * symbolRadius / (axis(to) - axis(from))
		if n.Kind == models.Task {
			scale = 0.8
		}
		for i := sort.SearchFloat64s(s.from, axis(from)) + 1; i < len(s.from) && s.from[i] <= axis(to); i++ {
			scales[i] = max(scales[i], scale)
		}
	}
	s.to = []float64{diagramMargin}
	for i := 1; i < len(s.from); i++ {
		length := s.from[i] - s.from[i-1]
		s.to = append(s.to, s.to[i-1]+cmp.Or(scales[i]*length, min(length, widestGap)))
	}
	return s
}

func (s squeeze) at(v float64) float64 {
	i := min(max(sort.SearchFloat64s(s.from, v), 1), len(s.from)-1)
	return s.to[i-1] + (s.to[i]-s.to[i-1])*Range{s.from[i-1], s.from[i]}.share(v)
}

func (s squeeze) size() float64 { return math.Ceil(s.to[len(s.to)-1] + diagramMargin) }

func arrowhead(from, to point) []point {
	sin, cos := math.Sincos(math.Atan2(to.y-from.y, to.x-from.x))
	base := point{to.x - 7*cos, to.y - 7*sin}
	return []point{to, {base.x + 3*sin, base.y - 3*cos}, {base.x - 3*sin, base.y + 3*cos}}
}

// Highlights reports whether any node is highlighted.
func (d Process) Highlights() bool {
	return slices.ContainsFunc(d.Model.Nodes, func(n models.Node) bool { return d.numbersAt(n) != nil })
}

// numbersAt returns those of the changes that touch a node.
func (d Process) numbersAt(n models.Node) (numbers []string) {
	for i, c := range d.Changes {
		if n.Kind == models.Start && c.Arrivals || n.Name != "" && slices.Contains(c.Activities, n.Name) {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return numbers
}

func (d Process) node(n models.Node, b box, middle point) group {
	numbers := d.numbersAt(n)
	g := group{class: "node", tip: n.Name}
	fill, edge := white, pen{colour: ink, width: 1}
	if numbers != nil {
		g.class, fill, edge = "changed", paleOrange, pen{colour: vermilion, width: 2.5}
		g.marks = append(g.marks, text(shorten(strings.Join(numbers, ","), 64), middle.x, b.top-9, centre).in(vermilion))
	}
	switch {
	case n.Kind == models.Task:
		g.marks = append(append(g.marks, filled(fill, rounded(b, 6)).outlined(edge)), wrapped(n.Name, b)...)
	case n.Kind.IsGateway():
		g.marks = append(g.marks, filled(fill, polygon(middle, symbolRadius, 4, 0)).outlined(edge), gatewaySign(n.Kind, middle, symbolRadius/2.4))
	default:
		if n.Kind == models.End || n.Kind == models.Terminate {
			edge.width = 3
		}
		g.marks = append(g.marks, filled(fill, polygon(middle, symbolRadius, 24, 0)).outlined(edge))
		if n.Kind == models.Catch {
			g.marks = append(g.marks, filled(fill, polygon(middle, symbolRadius-3, 24, 0)).outlined(edge))
		}
	}
	return g
}

func gatewaySign(kind models.Kind, middle point, radius float64) shape {
	stroke := pen{colour: ink, width: 1.5}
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
	width, most := b.right-b.left-2, max(1, int((b.bottom-b.top)/lineHeight))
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
