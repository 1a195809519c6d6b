package baseline

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/testenv"
)

// ourWords turns the spec of an imported row of the study into that of a published form.
var ourWords = strings.NewReplacer(
	" (imported):", ":published=true,",
	"Bose J", "j-measure", "Bose WC", "window-count", "Martjushev ADWIN J", "martjushev", "ProDrift", "prodrift",
	"Process Graph Metrics", "graph-metrics", "Zheng DBSCAN", "rinv", "LCDD", "lcdd",
	"Complete-Window Size", "complete-window", "Detection-Window Size", "detection-window", "Stable Period", "stable-period",
	"Min Adaptive Window", "min-window", "Max Adaptive Window", "max-window", "Window Size", "window",
	"SW Step Size", "stride", "ADWIN Step Size", "step", "P-Value", "p", "MRID", "mrid", "Epsilon", "epsilon",
)

// An agreement compares a published form's detections with the study's.
type agreement struct {
	theirs, ours eval.Tally
	same         int // detections at the very same case
}

func (a *agreement) add(row eval.Job, found []drift.Detection, cases int) {
	rule := eval.Rule{Tolerance: eval.DefaultTolerance}
	a.theirs.Add(rule.Score(row.Truth.Changes, row.Detections).Tally)
	a.ours.Add(rule.Score(row.Truth.Changes, found).Tally)
	for _, theirs := range row.Detections {
		if slices.ContainsFunc(found, func(d drift.Detection) bool { return d.Position == min(theirs.Position, cases) }) {
			a.same++
		}
	}
}

// check makes a row of the table in docs/detectors/baselines.md.
func (a *agreement) check(t *testing.T, name string) {
	t.Helper()
	theirs, ours := a.theirs.TP+a.theirs.FP, a.ours.TP+a.ours.FP
	t.Logf("%s: F1 %.4f in the study, %.4f here; %d of its %d detections are among our %d", name, a.theirs.F1(), a.ours.F1(), a.same, theirs, ours)
	if gap := a.ours.F1() - a.theirs.F1(); max(gap, -gap) > 0.01 || 100*a.same < 98*max(theirs, ours) {
		t.Errorf("%s departs from the study", name)
	}
}

// againstTheStudy runs the published forms at those of the study's settings that pass.
func againstTheStudy(t *testing.T, pass func(*detectors.Instance) bool) {
	t.Helper()
	testenv.Long(t)
	rows, err := datasets.ReadResults(testenv.Shared(t, "data", "cdrift", "algorithm_results.csv.gz"))
	if err != nil {
		t.Fatal(err)
	}
	slices.SortStableFunc(rows, func(a, b eval.Job) int { return strings.Compare(a.Log, b.Log) })
	agreements := map[string]*agreement{}
	for _, name := range methods {
		agreements[name] = &agreement{}
	}
	var log *eventlog.Log
	for i, row := range rows {
		if i == 0 || row.Log != rows[i-1].Log {
			path := testenv.Shared(t, "data", "cdrift", row.Scenario, row.Log+".xes.gz")
			if log, _, err = logfile.Read(t.Context(), path, logfile.Options{Order: drift.FileOrder}); err != nil {
				t.Fatal(err)
			}
		}
		spec := ourWords.Replace(row.Detector)
		if name, _, _ := strings.Cut(spec, ":"); agreements[name] != nil && pass(instance(t, spec)) {
			agreements[name].add(row, detect(t, spec, log), log.Len())
		}
	}
	for _, name := range methods {
		if agreements[name].same == 0 {
			t.Errorf("nothing of %s agrees", name)
		}
		agreements[name].check(t, name)
	}
}

func TestStudyAtItsBestSettings(t *testing.T) {
	againstTheStudy(t, func(d *detectors.Instance) bool {
		return maps.Equal(d.Settings, instance(t, d.Spec.Name+":published=true").Settings)
	})
}

// TestStudyAtOtherSettings takes one row in twenty, as all would take half an hour.
func TestStudyAtOtherSettings(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	againstTheStudy(t, func(*detectors.Instance) bool { return random.IntN(20) == 0 })
}
