package models_test

import (
	"reflect"
	"testing"

	"github.com/driftbench/driftbench/internal/models/random"
	"github.com/driftbench/driftbench/models"
	"github.com/driftbench/driftbench/models/modelfile"
)

// crosses reports whether the box from p to q reaches inside b.
func crosses(p, q models.Point, b models.Box) bool {
	return max(p.X, q.X) > b.X && min(p.X, q.X) < b.X+b.Width && max(p.Y, q.Y) > b.Y && min(p.Y, q.Y) < b.Y+b.Height
}

func TestLayoutKeepsNodesApartAndFlowsClear(t *testing.T) {
	for seed := range uint64(100) {
		m, _ := random.Model(random.Options{Activities: 30}, seed)
		m = m.Layout()
		for _, n := range m.Nodes {
			for _, other := range m.Nodes {
				if n.ID != other.ID && crosses(n.Bounds.Centre(), n.Bounds.Centre(), other.Bounds) {
					t.Fatalf("seed %d: %s lies on %s", seed, n, other)
				}
			}
			for _, f := range m.Flows {
				for i, q := range f.Waypoints[1:] {
					if p := f.Waypoints[i]; crosses(p, q, n.Bounds) || p.X != q.X && p.Y != q.Y {
						t.Fatalf("seed %d: flow %s crosses %s, or slants", seed, f.ID, n)
					}
				}
			}
		}
	}
}

func TestLayoutKeepsAFilesOwnDiagram(t *testing.T) {
	m, err := modelfile.Load("insurance")
	if err != nil {
		t.Fatal(err)
	}
	m.Nodes[0].Bounds.Y += 7
	if !reflect.DeepEqual(m.Layout(), m) {
		t.Error("the diagram changed")
	}
}
