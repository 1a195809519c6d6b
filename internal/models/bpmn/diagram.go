package bpmn

import (
	"slices"

	"github.com/driftbench/driftbench/models"
)

// placeElements copies the coordinates of the first diagram that shows every
// node. Malformed coordinates count as absent, as nothing else needs them.
func placeElements(m *models.Model, definitions *element) {
	for _, plane := range definitions.all("BPMNDiagram", "BPMNPlane") {
		boxes, routes := map[string]models.Box{}, map[string][]models.Point{}
		for _, shape := range plane.all("BPMNShape") {
			if b := shape.first("Bounds"); b != nil {
				boxes[shape.ref("bpmnElement")] = models.Box{X: b.pixels("x"), Y: b.pixels("y"), Width: b.pixels("width"), Height: b.pixels("height")}
			}
		}
		if slices.ContainsFunc(m.Nodes, func(n models.Node) bool { return boxes[n.ID] == models.Box{} }) {
			continue
		}
		for _, edge := range plane.all("BPMNEdge") {
			for _, p := range edge.all("waypoint") {
				routes[edge.ref("bpmnElement")] = append(routes[edge.ref("bpmnElement")], models.Point{X: p.pixels("x"), Y: p.pixels("y")})
			}
		}
		for i, n := range m.Nodes {
			m.Nodes[i].Bounds = boxes[n.ID]
		}
		for i, f := range m.Flows {
			m.Flows[i].Waypoints = routes[f.ID]
		}
		return
	}
}

func (e *element) pixels(name string) float64 {
	x, _ := e.number(name)
	return x
}
