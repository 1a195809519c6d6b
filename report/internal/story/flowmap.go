package story

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/d2lang/dagro"
	"github.com/mattn/go-runewidth"

	"github.com/driftbench/driftbench/internal/bidi"
	"github.com/driftbench/driftbench/report/internal/contrast"
	"github.com/driftbench/driftbench/report/internal/words"
)

// A Map is a flow that is laid out once and drawn for each side, so that everything
// keeps its place. The layout is dagre's, after Sugiyama. Sizes are in CSS pixels.
type Map struct {
	Width, Height int
	Start, End    Box
	Sides         [2]Drawing
	// Key says what has each mark.
	Key []Marked
	// Omits says what is left out.
	Omits string
}

// A Box is a rectangle on a map.
type Box struct{ X, Y, Width, Height int }

// A Drawing is one side's.
type Drawing struct {
	Nodes  []Node
	Arrows []Arrow
}

// A Node is an activity.
type Node struct {
	Box
	Name, Share, Time string
	// Mark is that of its share, and Pace that of its time.
	Mark, Pace contrast.Mark
	// Repeats is the share of the cases that have it twice in a row, if that matters.
	Repeats     string
	RepeatsMark contrast.Mark
	// Absent is set if no case of this side has it.
	Absent bool
}

// An Arrow is a path, with its share of the cases at X and Y.
type Arrow struct {
	Line, Head, Share string
	X, Y              int
	Weight            float64
	Mark              contrast.Mark
	Absent            bool
}

// sizeOf returns the room that a step takes, in the bold type of a map: lines for its
// name, which breaks between words, for its figures, and perhaps for its repeats.
func sizeOf(step contrast.Step) (width, height int) {
	const narrowest, widest, padding, space, lineHeight, mostLines = 116, 164, 10, 4, 15, 3
	var lengths []int
	for word := range strings.FieldsSeq(bidi.Strip(step.Name)) {
		length := 0
		for _, r := range word {
			if length += 7 * runewidth.RuneWidth(r); unicode.IsUpper(r) {
				length += 2
			}
		}
		lengths, width = append(lengths, length), max(width, length)
	}
	width = min(max(width, narrowest), widest)
	lines, used := 1, 0
	for _, length := range lengths {
		if used > 0 && used+length > width {
			lines, used = lines+1, 0
		}
		lines, used = lines+(length-1)/width, used+(length-1)%width+1+space
	}
	if lines = min(lines, mostLines) + 1; showsRepeats(step) {
		lines++
	}
	return width + padding, lines*lineHeight + padding
}

// mapsOf returns none for a log with no activities.
func mapsOf(both *contrast.Contrast) ([]Map, error) {
	flows := []contrast.Flow{both.Flow(10, 18, 0.03), both.Flow(26, 48, 0.005)}
	if main, more := flows[0], flows[1]; len(main.Steps) == 0 {
		return nil, nil
	} else if len(more.Steps)+len(more.Paths) <= len(main.Steps)+len(main.Paths)+4 {
		flows = flows[1:]
	}
	maps := make([]Map, len(flows))
	for i, flow := range flows {
		var err error
		if maps[i], err = layOut(flow); err != nil {
			return nil, err
		}
	}
	return maps, nil
}

// signs say on an arrow what its colour does.
var signs = map[contrast.Mark]string{contrast.Added: "▲", contrast.Commoner: "▲", contrast.Rarer: "▼", contrast.Lost: "▼"}

func layOut(flow contrast.Flow) (Map, error) {
	in := dagro.LayoutInput{RankDir: "TB", RankSep: 22, NodeSep: 16, EdgeSep: 6, MarginX: 4, MarginY: 4, Acyclicer: "greedy"}
	node := func(width, height int) int {
		in.Nodes = append(in.Nodes, dagro.LayoutNode{ID: "n" + strconv.Itoa(len(in.Nodes)), Parent: -1, Width: float64(width), Height: float64(height)})
		return len(in.Nodes) - 1
	}
	for _, step := range flow.Steps {
		node(sizeOf(step))
	}
	start, end := node(64, 22), node(64, 22)
	for _, p := range flow.Paths {
		edge := dagro.NewLayoutEdge(p.From, p.To)
		if p.From == contrast.Outside {
			edge.V = start
		}
		if p.To == contrast.Outside {
			edge.W = end
		}
		edge.Width, edge.Height, edge.LabelPos = 30, 14, "c"
		if p.Mark() != "" {
			edge.Width += 12 // for its sign
		}
		edge.Weight = 1 + math.Round(10*(p.On(contrast.Before)+p.On(contrast.After))) // common paths run straight, and down
		in.Edges = append(in.Edges, edge)
	}
	var out dagro.LayoutOutput
	if err := dagro.LayoutTyped(&in, &out); err != nil {
		return Map{}, fmt.Errorf("cannot lay out the process map: %w", err)
	}
	box := func(i int) Box {
		n := out.Nodes[i]
		return Box{int(n.X - n.Width/2), int(n.Y - n.Height/2), int(n.Width), int(n.Height)}
	}
	m := Map{Width: int(out.Width), Height: int(out.Height), Start: box(start), End: box(end), Key: keyOf(flow), Omits: omits(flow)}
	for side := range m.Sides {
		d := &m.Sides[side]
		for i, step := range flow.Steps {
			d.Nodes = append(d.Nodes, nodeOf(step, side, box(i)))
		}
		for i, p := range flow.Paths {
			e, share := out.Edges[i], p.On(side)
			a := Arrow{Share: words.Percent(share), X: int(e.X), Y: int(e.Y), Weight: math.Round(10+40*share) / 10, Mark: p.Mark(), Absent: share == 0}
			if side == contrast.After {
				a.Share += signs[a.Mark]
			}
			a.Line, a.Head = route(e.Points, a.Weight)
			d.Arrows = append(d.Arrows, a)
		}
	}
	return m, nil
}

func showsRepeats(step contrast.Step) bool {
	return step.Repeats.Mark() != "" || max(step.Repeats.On(contrast.Before), step.Repeats.On(contrast.After)) >= 0.1
}

func nodeOf(step contrast.Step, side int, box Box) Node {
	n := Node{Box: box, Name: step.Name, Share: words.Percent(step.On(side)), Mark: step.Mark(), Pace: step.Pace, Absent: step.On(side) == 0}
	if seconds := step.Seconds[side]; !math.IsNaN(seconds) {
		n.Time = words.Duration(seconds, 2)
	}
	if showsRepeats(step) {
		n.Repeats, n.RepeatsMark = words.Percent(step.Repeats.On(side)), step.Repeats.Mark()
	}
	return n
}

// route returns the SVG paths of a line with rounded corners, and of its arrowhead.
func route(points []dagro.Point, weight float64) (line, head string) {
	last := len(points) - 1
	tip, before := points[last], points[last-1]
	sin, cos := math.Sincos(math.Atan2(tip.Y-before.Y, tip.X-before.X))
	length, half := 5+weight, 2.5+0.7*weight
	base := dagro.Point{X: tip.X - length*cos, Y: tip.Y - length*sin}

	var path strings.Builder
	fmt.Fprintf(&path, "M%.0f %.0f", points[0].X, points[0].Y)
	for i := 1; i < last; i++ {
		p, next := points[i], base
		if i < last-1 {
			next = dagro.Point{X: (p.X + points[i+1].X) / 2, Y: (p.Y + points[i+1].Y) / 2}
		}
		fmt.Fprintf(&path, "Q%.0f %.0f %.0f %.0f", p.X, p.Y, next.X, next.Y)
	}
	return path.String(), fmt.Sprintf("M%.0f %.0fL%.1f %.1fl%.1f %.1fz", tip.X, tip.Y, base.X+half*sin, base.Y-half*cos, -2*half*sin, 2*half*cos)
}
