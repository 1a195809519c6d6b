package gatetest_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/experiments/gatetest"
)

// answer is what the detector "oracle" says of every log.
var answer []drift.Detection

func init() {
	oracle := detectors.Func(func(context.Context, *eventlog.Log) (detectors.Result, error) {
		return detectors.Result{Detections: answer}, nil
	})
	detectors.Register(detectors.Method{Name: "oracle", Timing: detectors.Offline, New: func(*detectors.Params) detectors.Detector { return oracle }})
}

// A recorder keeps the errors that would fail a test.
type recorder struct {
	testing.TB
	errors string
}

func (r *recorder) Error(args ...any) { r.errors += fmt.Sprintln(args...) }

func TestCheck(t *testing.T) {
	baseline, file := filepath.Join(t.TempDir(), "baseline"), filepath.Join(t.TempDir(), "e.yaml")
	if err := os.WriteFile(file, []byte("scenarios: [long-term]\nseeds: 2\ndetectors: [oracle]\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	answer = []drift.Detection{{Position: 2000}}
	t.Setenv("DRIFTBENCH_UPDATE", "1")
	gatetest.Check(t, baseline, file, experiments.Options{})
	t.Setenv("DRIFTBENCH_UPDATE", "")
	gatetest.Check(t, baseline, file, experiments.Options{}, "f1=1")

	answer = nil
	weakened := &recorder{TB: t}
	gatetest.Check(weakened, baseline, file, experiments.Options{})
	if !strings.Contains(weakened.errors, "oracle on long-term: F1 1.000 → 0.000") {
		t.Errorf("got %q", weakened.errors)
	}
}
