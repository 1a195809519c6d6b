package emd

import (
	"slices"
	"testing"

	"github.com/driftbench/driftbench/internal/editdist"
)

func TestGiantsCostWhatOtherTracesDo(t *testing.T) {
	traces, _ := variantsOf(randomLog(1, 70, 9, 12), nil)
	giants, _ := variantsOf(randomLog(2, 3, 9, 2200), nil)
	for i, giant := range giants {
		traces = slices.Insert(traces, 2+30*i, giant)
	}
	for _, costs := range []Costs{{1, 1}, {2, 1}} {
		s := newSpace(traces, costs, 1)
		s.table.reset(traces)
		if err := s.table.fill(t.Context(), s.metric, make([]span, len(traces))); err != nil || len(s.table.giants) != len(giants) {
			t.Fatal(err, s.table.giants)
		}
		batch := editdist.NewBatch(s.edits)
		for i, a := range traces {
			batch.Load(traces[i : i+1])
			for j, b := range traces[:i+1] {
				var edits [editdist.Lanes]int
				batch.Distances(b, &edits)
				if want := cost(edits[0], s.rate(a), s.rate(b)); s.table.costs[i][j] != want || s.table.costs[j][i] != want {
					t.Fatalf("%v: points %d and %d cost %d and %d, want %d", costs, i, j, s.table.costs[i][j], s.table.costs[j][i], want)
				}
			}
		}
	}
}
