package datasets

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/internal/testenv"
)

const results = `Algorithm,Log Source,Log,Detected Changepoints,Actual Changepoints for Log,Duration,Window Size,Note
Bose J,Ostovar,Loop_2,"[948.6, np.int64(5000)]","[999, 1999]",00:17:26,100.0,"a,b"
Bose J,Ostovar,Loop_2,[],"[999, 1999]",00:00:00,200.0,
Mine,Elsewhere,x,[-1],[],,,
`

var studyRule = scoring.Rule{Tolerance: 200}

// outAndIn exports jobs and imports them again.
func outAndIn(t *testing.T, jobs []scoring.Job) []scoring.Job {
	header, rows := ResultRows(jobs, studyRule)
	var out bytes.Buffer
	if err := csv.NewWriter(&out).WriteAll(append([][]string{header}, rows...)); err != nil {
		t.Fatal(err)
	}
	again, err := readResults(sheet{"exported.csv", out.String()})
	if err != nil {
		t.Fatal(err)
	}
	return again
}

func TestResultsInAndOut(t *testing.T) {
	jobs, err := readResults(sheet{"r.csv", results})
	if err != nil {
		t.Fatal(err)
	}
	want := scoring.Job{
		LogID:    scoring.LogID{Scenario: "Ostovar", Log: "Loop_2", Noise: 0.02},
		Detector: `Bose J (imported):Note=a\,b,Window Size=100`, Grid: "Bose J (imported)",
		Imported:   &scoring.Origin{Method: "Bose J", Settings: map[string]string{"Note": "a,b", "Window Size": "100"}},
		Truth:      drift.NewTruth(0, drift.FileOrder, controlFlowChanges(1000, 2000)),
		Detections: []drift.Detection{{Position: 950}, {Position: 5001}},
		Seconds:    17*60 + 26,
	}
	if diff := cmp.Diff(want, jobs[0]); diff != "" || jobs[2].Grid != "" {
		t.Errorf("%s; a lone setting has the grid %q", diff, jobs[2].Grid)
	}
	if diff := cmp.Diff(jobs, outAndIn(t, jobs)); diff != "" {
		t.Error(diff)
	}
}

func TestResultsRefused(t *testing.T) {
	for text, want := range map[string]string{
		results + "Mine,Elsewhere,x,[],[]\n": "r.csv:5: Mine (imported) on x is listed twice",
		results + "Mine,Elsewhere,y,,[]\n":   "r.csv:5: Detected Changepoints is",
		results + ",Elsewhere,y,[],[]\n":     "r.csv:5: the row has no Algorithm",
		results + "Mine,Elsewhere,y,\"[1, 2": "check the quotes",
	} {
		if _, err := readResults(sheet{"r.csv", text}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

// The first figure of each method is the one that Adams et al. publish, on the
// noise-free logs. The second was recomputed independently on all 90 logs.
func TestTheStudysFiguresAreReproduced(t *testing.T) {
	want := map[string]string{
		"Zheng DBSCAN": "0.8642 0.5801", "Earth Mover's Distance": "0.8333 0.8494", "Bose J": "0.7901 0.7629",
		"Process Graph Metrics": "0.7647 0.8018", "Martjushev ADWIN J": "0.7500 0.6893", "Bose WC": "0.7429 0.7713",
		"LCDD": "0.6742 0.5772", "ProDrift": "0.5965 0.5414",
	}
	read, err := ReadResults(testenv.Shared(t, "data", "cdrift", "algorithm_results.csv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	for _, all := range [][]scoring.Job{read, outAndIn(t, read)} {
		clean := slices.DeleteFunc(slices.Clone(all), func(job scoring.Job) bool { return job.Noise > 0 })
		got := map[string]string{}
		for _, jobs := range [][]scoring.Job{clean, all} {
			for _, entry := range studyRule.Rank(jobs) {
				name := entry.Imported().Method
				got[name] = strings.TrimSpace(fmt.Sprintf("%s %.4f", got[name], entry.Total.F1()))
			}
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Error(diff)
		}
	}
}
