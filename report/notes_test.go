package report_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors/detectortest"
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

func TestThePageHasNotesAsText(t *testing.T) {
	found := drift.NewDetections(50, drift.TimeOrder, []drift.Detection{{Position: 20, Interval: [2]int{18, 23}}})
	found.Notes = []drift.Note{{Kind: drift.IgnoredNote, Text: "<b>lot</b> only counts the cases."}}
	path := filepath.Join(t.TempDir(), "page.html")
	if err := (report.Detection{Log: detectortest.Log(1, 50), Found: found}).Write(path); err != nil {
		t.Fatal(err)
	}
	page, err := os.ReadFile(path)
	for _, want := range []string{"Note: &lt;b&gt;lot&lt;/b&gt; only", "95% interval 18–23"} {
		if !strings.Contains(string(page), want) {
			t.Errorf("the page lacks %q (%v)", want, err)
		}
	}
}
