package emd

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/simd"
	"github.com/driftbench/driftbench/internal/testenv"
)

func TestCurvesMatchPOTOnEveryPath(t *testing.T) {
	for _, test := range []struct{ reference, log, settings string }{
		{"bose", "cdrift/Bose/bose_log.xes.gz", "windows=200+400+600+800,stride=50"},
		{"ostovar_skip_2", "cdrift/Ostovar/Atomic_Skip_output_Skip_2.xes.gz", "windows=200+600,stride=100"},
		{"loanapp_service", "logs/simod_loanapp.csv.gz", "windows=50+100,stride=10,time=service,bins=kmeans,k=3"},
		{"loanapp_sojourn", "logs/simod_loanapp.csv.gz", "windows=50+100,stride=10,time=sojourn,bins=kmeans,k=3"},
	} {
		t.Run(test.reference, func(t *testing.T) {
			want := readPoints(t, testenv.Shared(t, "reference", "emd", test.reference+".csv"))
			log, _, err := logfile.Read(t.Context(), testenv.Shared(t, "data", test.log), logfile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			for path := range simd.Each() {
				points, worst := 0, 0.0
				for _, curve := range curvesOf(t, "emd:"+test.settings, log) {
					for i, at := range curve.Positions {
						points, worst = points+1, max(worst, math.Abs(curve.Values[i]-want[[2]int{curve.Window, at}]))
					}
				}
				t.Logf("%v: %d points, off by at most %.1e", path, points, worst)
				if points != len(want) || !(worst <= 1e-9) {
					t.Errorf("want %d points within 1e-9", len(want))
				}
			}
		})
	}
}

// readPoints returns the values of a file of curves, by window and position.
func readPoints(t *testing.T, path string) map[[2]int]float64 {
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	points := map[[2]int]float64{}
	for _, line := range strings.Fields(string(text))[1:] {
		var window, position int
		var value float64
		if _, err := fmt.Sscanf(line, "%d,%d,%g", &window, &position, &value); err != nil {
			t.Fatal(err)
		}
		points[[2]int{window, position}] = value
	}
	return points
}
