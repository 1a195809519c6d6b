package drift_test

import (
	"slices"
	"testing"

	"github.com/driftbench/driftbench/drift"
)

func TestStretches(t *testing.T) {
	for name, test := range map[string]struct {
		spans [][2]int
		want  []drift.Stretch
	}{
		"none":         {nil, []drift.Stretch{{From: 0, To: 100, Version: 1}}},
		"ends, twice":  {[][2]int{{0, 0}, {40, 0}, {40, 40}, {100, 0}}, []drift.Stretch{{From: 0, To: 40, Version: 1}, {From: 40, To: 100, Version: 2}}},
		"slow":         {[][2]int{{20, 50}}, []drift.Stretch{{From: 0, To: 20, Version: 1}, {From: 20, To: 50, Version: 1, Changing: true}, {From: 50, To: 100, Version: 2}}},
		"within, over": {[][2]int{{20, 50}, {30, 0}, {45, 100}}, []drift.Stretch{{From: 0, To: 20, Version: 1}, {From: 20, To: 100, Version: 1, Changing: true}}},
	} {
		found := drift.NewDetections(100, drift.TimeOrder, nil)
		for _, span := range test.spans {
			found.Detections = append(found.Detections, drift.Detection{Position: span[0], End: span[1]})
		}
		if got := found.Stretches(); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
