package all_test

import (
	"slices"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
)

func TestEveryDetectorTellsWhatItCouldJudge(t *testing.T) {
	for _, name := range detectors.Names() {
		if name == "never" || name == "periodic" || name == "scan" {
			continue // these look at no case
		}
		specs := []string{name}
		if method, _ := detectors.Lookup(name); slices.ContainsFunc(method.Params(), func(p detectors.Param) bool { return p.Name == "published" }) {
			specs = append(specs, name+":published=true")
		}
		for _, spec := range specs {
			d, err := detectors.New(spec)
			if err != nil {
				t.Fatal(err)
			}
			for cases, short := range map[int]bool{0: true, 5: true, 1200: false} {
				found, _, err := detectors.Run(t.Context(), d, detectortest.Log(1, cases))
				if err != nil || found.Analysed == nil {
					t.Fatalf("%s on %d cases: no range, and error %v", spec, cases, err)
				}
				noted := slices.ContainsFunc(found.Notes, func(n drift.Note) bool { return n.Kind == drift.ShortNote })
				if from, to := found.Analysed[0], found.Analysed[1]; noted != short || (from == to) != short || !short && (from > 600 || to <= 600) {
					t.Errorf("%s on %d cases: got %v and %v", spec, cases, *found.Analysed, found.Notes)
				}
			}
		}
	}
}
