package report_test

import (
	"strings"
	"testing"

	_ "github.com/driftbench/driftbench/detectors/all"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report"
)

func TestWarnsOfASettingAtTheEdge(t *testing.T) {
	for _, c := range []struct{ grid, values, finders, want string }{
		{"periodic:every=*", "50 100 200", "200", "every=200 is the highest"},
		{"periodic:every=*", "50 100 200", "50", "every=50 is the lowest"},
		{"periodic:every=*", "50 100 200", "100", ""},
		{"periodic:every=*", "100 200 400", "100 200", ""}, // a plateau
		{"spc:drift=*", "2 3 4", "2", ""},                  // it takes nothing lower
		{"plugin:p=*", "0.01 1e-4", "1e-4", "p=0.0001 is the lowest"},
		{"adwin:signal=*", "auto length", "length", ""},
	} {
		run := &experiments.Run{}
		for value := range strings.FieldsSeq(c.values) {
			job := scoring.Job{Grid: c.grid, Detector: strings.Replace(c.grid, "*", value, 1), Truth: drift.NewTruth(9, drift.TimeOrder, []drift.Change{{Position: 5}})}
			if strings.Contains(" "+c.finders+" ", " "+value+" ") {
				job.Detections = []drift.Detection{{Position: 5}}
			}
			run.Entries = append(run.Entries, experiments.Entry{Job: job, Done: true})
		}
		if got := strings.Join(report.New(run).Warnings(), "\n"); !strings.Contains(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
