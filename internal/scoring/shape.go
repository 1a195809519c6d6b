package scoring

import (
	"slices"
	"strings"

	"github.com/driftbench/driftbench/drift"
)

// addShape scores the shape and the span of the detection that hit a change.
// The first switch of a recurring drift may also be called what it looks like
// alone, as nothing has yet come back.
func (t *Tally) addShape(c drift.Change, d drift.Detection, firstSwitch bool) {
	slow := c.End > c.Position
	alone := drift.Sudden
	if slow {
		alone = drift.Gradual
		t.Overlap = Mean{jaccard(c.Position, c.End, d.Position, max(d.End, d.Position)), 1}
	}
	if c.Shape != "" {
		t.Shape = oneIf(d.Shape == c.Shape || firstSwitch && d.Shape == alone)
	}
	if d.Shape != "" {
		t.Shapes = 1
	}
	if d.Shape != "" || d.End > 0 {
		t.Spans = 1
	}
}

// jaccard is the intersection over the union of two spans, of which one is not empty.
func jaccard(from, to, otherFrom, otherTo int) float64 {
	shared := max(min(to, otherTo)-max(from, otherFrom), 0)
	return float64(shared) / float64(to-from+otherTo-otherFrom-shared)
}

// firstSwitches marks each recurring change that is the earliest with its perspectives.
func firstSwitches(changes []drift.Change) []bool {
	first := make([]bool, len(changes))
	earliest := map[string]int{}
	for i, c := range changes {
		if c.Shape != drift.Recurring {
			continue
		}
		key := strings.Join(slices.Sorted(slices.Values(words(c.Perspectives))), " ")
		if k, seen := earliest[key]; !seen || c.Position < changes[k].Position {
			earliest[key] = i
		}
	}
	for _, i := range earliest {
		first[i] = true
	}
	return first
}
