package report_test

import (
	"slices"
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/report"
)

func TestRemarks(t *testing.T) {
	for analysed, want := range map[*[2]int][]string{
		nil:      {"No change was found."},
		{0, 50}:  {"No change was found."},
		{10, 41}: {"No change was found.", "Positions 10 to 40 could be judged, of 50 cases."},
		{7, 7}:   {"Nothing could be judged."},
	} {
		found := drift.NewDetections(50, drift.TimeOrder, nil)
		found.Analysed = analysed
		if got := report.Remarks(found); !slices.Equal(got, want) {
			t.Errorf("%v: got %q", analysed, got)
		}
	}
}
