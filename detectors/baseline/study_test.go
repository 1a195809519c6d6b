package baseline

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/eventlog/logfile"
	"github.com/driftbench/driftbench/internal/testenv"
)

// study holds each method's best setting in the cdrift study, and its published F1.
var study = []struct {
	spec string
	f1   float64
}{
	{"j-measure:window=200,stride=2,pool=mean", 0.7901},
	{"window-count:window=200,stride=2,pool=mean", 0.7429},
	{"martjushev:min-window=400,max-window=400,step=50,pool=mean,p=0.4", 0.7500},
	{"prodrift:window=300,stride=2,p=0.05", 0.5965},
	{"graph-metrics:min-window=300,max-window=700,p=0.1", 0.7647},
	{"rinv:mrid=400,epsilon=160,support=1", 0.8642},
	{"lcdd:complete-window=400,detection-window=400,stable-period=10,support=1", 0.6742},
}

// TestPublishedF1 makes the table in docs/detectors/baselines.md.
func TestPublishedF1(t *testing.T) {
	testenv.Long(t)
	truths := map[string][]int{"Bose": {1200, 2400, 3600, 4800}, "Ceravolo": {500}, "Ostovar": {1000, 2000}}
	paths, err := filepath.Glob(testenv.Shared(t, "data", "cdrift", "*", "*.xes.gz"))
	paths = slices.DeleteFunc(paths, regexp.MustCompile(`(noise[1-9]\w*|_[25])\.xes\.gz$`).MatchString)
	if err != nil || len(paths) != 24 {
		t.Fatalf("found %d noise-free logs, want 24: %v", len(paths), err)
	}
	tuned, byDefault := make([]eval.Tally, len(study)), make([]eval.Tally, len(study))
	for _, path := range paths {
		log, _, err := logfile.Read(t.Context(), path, logfile.Options{Order: drift.FileOrder})
		if err != nil {
			t.Fatal(err)
		}
		truth := truths[filepath.Base(filepath.Dir(path))]
		for i, method := range study {
			name, _, _ := strings.Cut(method.spec, ":")
			tuned[i].Add(score(detect(t, method.spec, log), truth...))
			byDefault[i].Add(score(detect(t, name, log), truth...))
		}
	}
	for i, method := range study {
		t.Logf("published %.4f, ours %.4f, at our defaults %.4f: %s", method.f1, tuned[i].F1(), byDefault[i].F1(), method.spec)
		if float64(tuned[i].F1()) < method.f1-0.05 {
			t.Errorf("%s falls more than 0.05 short", method.spec)
		}
	}
}
