package detectors_test

import (
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
)

func TestNeeding(t *testing.T) {
	for name, test := range map[string]struct {
		result        detectors.Result
		before, after int
		want          [2]int
		short         bool
	}{
		"two windows":         {before: 20, after: 20, want: [2]int{20, 81}},
		"that just fit":       {before: 50, after: 50, want: [2]int{50, 51}},
		"that do not":         {before: 50, after: 51, short: true},
		"a warm-up":           {before: 30, want: [2]int{30, 100}},
		"that takes it all":   {before: 100, short: true},
		"of the usable cases": {result: detectors.Result{Analysed: &[2]int{10, 60}}, before: 20, after: 20, want: [2]int{30, 41}},
		"too few usable":      {result: detectors.Result{Analysed: &[2]int{10, 40}}, before: 20, after: 20, short: true},
		"a late detection":    {result: detectors.Result{Detections: []drift.Detection{{Position: 95}}}, before: 20, after: 20, want: [2]int{20, 96}},
	} {
		got := test.result.Needing(test.before, test.after, 100)
		if *got.Analysed != test.want || (len(got.Notes) == 1 && got.Notes[0].Kind == drift.ShortNote) != test.short {
			t.Errorf("%s: got %v and %v", name, *got.Analysed, got.Notes)
		}
	}
}
