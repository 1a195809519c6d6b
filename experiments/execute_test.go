package experiments

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/klauspost/compress/gzip"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/logfile"
)

// probeCalls counts the jobs of the detector probe, which finds a change in the
// middle of a log, or does what its parameter says.
var probeCalls atomic.Int64

func init() {
	detectors.Register(detectors.Method{Name: "probe", Timing: detectors.Offline, New: func(p *detectors.Params) detectors.Detector {
		var does string
		p.String(&does, "does", "")
		return detectors.Func(func(_ context.Context, log *eventlog.Log) (detectors.Result, error) {
			probeCalls.Add(1)
			found := drift.Detection{Position: log.Len() / 2}
			switch does {
			case "panic":
				panic("on purpose")
			case "hang":
				time.Sleep(time.Hour)
			case "nan":
				found.Score = math.NaN()
			}
			curve := detectors.Curve{Positions: []int{1, 2}, Values: []float64{math.Inf(1), 1.0 / 3}}
			return detectors.Result{Detections: []drift.Detection{found}, Curves: []detectors.Curve{curve}}, nil
		})
	}})
}

// fourLogs returns a folder of logs of 20, 22, 24 and 26 cases.
func fourLogs(t *testing.T) string {
	dir := t.TempDir()
	for i := range 4 {
		if err := logfile.Write(filepath.Join(dir, fmt.Sprint(i, ".csv")), detectortest.Log(1, 20+2*i)); err != nil {
			t.Fatal(err)
		}
	}
	write(t, filepath.Join(dir, "truth.tsv"), "log\tchanges\n0\t10\n1\t11\n2\n3\t5 20\n")
	return dir
}

// execute returns the run, and how often probe was called.
func execute(t *testing.T, logs string, options Options, e Execution) (*Run, int64) {
	t.Helper()
	if options.Detectors == nil {
		options.Detectors = []string{"probe", "never"}
	}
	plan, err := NewPlan(t.Context(), logs, options)
	if err != nil {
		t.Fatal(err)
	}
	probeCalls.Store(0)
	run, err := plan.Execute(t.Context(), e)
	if err != nil {
		t.Fatal(err)
	}
	return run, probeCalls.Load()
}

func load(t *testing.T, dirs ...string) *Run {
	t.Helper()
	run, err := Load(dirs...)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func sameResults(t *testing.T, want, got *Run) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Entry{}, "Job.Seconds", "Job.PeakBytes", "Reused"), cmpopts.EquateEmpty()); diff != "" {
		t.Error(diff)
	}
}

func TestARerunDoesOnlyWhatIsMissing(t *testing.T) {
	logs, e := fourLogs(t), Execution{Dir: t.TempDir()}
	first, calls := execute(t, logs, Options{}, e)
	if tally := first.Rule.Pool(first.Jobs()); calls != 4 || tally.TP != 3 || tally.FP != 1 || tally.FN != 5 {
		t.Errorf("%d calls gave %+v", calls, tally)
	}
	strict := write(t, filepath.Join(logs, "strict.yaml"), "logs: .\ntolerance: 0")
	if run, calls := execute(t, strict, Options{}, e); calls != 0 || run.Rule.Pool(run.Jobs()).TP != 2 {
		t.Errorf("a new tolerance took %d calls, and gave %+v", calls, run.Rule.Pool(run.Jobs()))
	}
	write(t, storeIn(e.Dir).path(first.Entries[1].Key), `{"format":1,"tru`)
	again, calls := execute(t, logs, Options{}, e)
	if sameResults(t, first, again); calls != 1 || first.Reused() != 0 || again.Reused() != 7 {
		t.Errorf("one damaged result took %d calls, and %d results were reused", calls, again.Reused())
	}
	if err := logfile.Write(filepath.Join(logs, "0.csv"), detectortest.Log(1, 40)); err != nil {
		t.Fatal(err)
	}
	if run, calls := execute(t, logs, Options{}, e); calls != 1 || run.Entries[1].Detections[0].Position != 20 {
		t.Errorf("one new log took %d calls, and gave %+v", calls, run.Entries[1].Detections)
	}
	if _, calls := execute(t, logs, Options{Order: "file"}, e); calls != 4 {
		t.Errorf("another order took %d calls", calls)
	}
	execute(t, logs, Options{Detectors: []string{"periodic"}, Only: []string{"1"}}, e)
	if jobs := load(t, e.Dir).Jobs(); len(jobs) != 1 {
		t.Errorf("the folder mixes in earlier runs: %+v", jobs)
	}
}

func TestShardsAndWorkersChangeNothing(t *testing.T) {
	logs, shared := fourLogs(t), t.TempDir()
	want, _ := execute(t, logs, Options{}, Execution{Dir: t.TempDir(), Workers: 1})
	var own []string
	for i := 1; i <= 3; i++ {
		own = append(own, t.TempDir())
		execute(t, logs, Options{}, Execution{Dir: own[i-1], Shard: Shard{i, 3}, Workers: 4})
		execute(t, logs, Options{}, Execution{Dir: shared, Shard: Shard{i, 3}})
	}
	sameResults(t, want, load(t, own...))
	if missing := load(t, own[1], own[2], own[1]).Missing(); len(missing) != 4 {
		t.Errorf("without shard 1, which has two logs, %d jobs are missing", len(missing))
	}
	if err := os.RemoveAll(string(storeIn(shared))); err != nil {
		t.Fatal(err)
	}
	sameResults(t, want, load(t, filepath.Join(shared, RunFile)))
}

func TestAnInterruptedRunKeepsItsJobsAndBlamesNoDetector(t *testing.T) {
	logs, dir := fourLogs(t), t.TempDir()
	plan, err := NewPlan(t.Context(), logs, Options{Detectors: []string{"probe"}})
	if err != nil {
		t.Fatal(err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	_, err = plan.Execute(ctx, Execution{Dir: dir, Workers: 1, Progress: func(done, _ int) {
		if done == 1 {
			interrupt()
		}
	}})
	run := load(t, dir)
	if !errors.Is(err, context.Canceled) || len(run.Jobs()) == 0 || len(run.Missing()) == 0 || len(run.Failed()) > 0 {
		t.Errorf("%v left %d jobs, %d missing and %d failed", err, len(run.Jobs()), len(run.Missing()), len(run.Failed()))
	}
	if _, calls := execute(t, logs, Options{Detectors: []string{"probe"}}, Execution{Dir: dir}); int(calls) != len(run.Missing()) {
		t.Errorf("resuming took %d calls", calls)
	}
}

func TestABadDetectorCostsOnlyItsJobs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		defer time.Sleep(time.Hour) // for the detector that is left behind
		options := Options{Detectors: []string{"never", "probe:does=hang"}, Only: []string{"0"}, Timeout: time.Minute}
		run, _ := execute(t, fourLogs(t), options, Execution{Dir: t.TempDir(), Workers: 1})
		if failed := run.Failed(); len(failed) != 1 || !strings.Contains(failed[0].Failure, "no answer within 1m0s") {
			t.Errorf("got %+v", failed)
		}
	})
	logs, e := fourLogs(t), Execution{Dir: t.TempDir()}
	options := Options{Detectors: []string{"probe", "probe:does=panic", "probe:does=nan"}}
	if run, _ := execute(t, logs, options, e); len(run.Jobs()) != 12 || len(run.Failed()) != 8 {
		t.Errorf("%d of %d jobs failed", len(run.Failed()), len(run.Jobs()))
	}
	if _, calls := execute(t, logs, options, e); calls != 8 {
		t.Errorf("trying the failed jobs again took %d calls", calls)
	}
}

func TestOnlyTheFirstLogKeepsItsCurves(t *testing.T) {
	logs, e := fourLogs(t), Execution{Dir: t.TempDir()}
	execute(t, logs, Options{Detectors: []string{"probe"}}, e)
	run, _ := execute(t, logs, Options{Detectors: []string{"probe"}, Only: []string{"[12]"}}, e)
	want := []detectors.Curve{{Positions: []int{2}, Values: []float64{0.33333}}}
	if diff := cmp.Diff(want, run.Entries[0].Curves); diff != "" || len(run.Entries[0].Dates) != keptDates || run.Entries[1].Curves != nil {
		t.Errorf("%s in %+v", diff, run.Entries)
	}
}

func TestThinningKeepsThePeak(t *testing.T) {
	long := detectors.Curve{Positions: make([]int, 10*keptPoints+1), Values: make([]float64, 10*keptPoints+1)}
	long.Positions[12345], long.Values[12345] = 7, 1
	got := compact([]detectors.Curve{long})[0]
	if i := slices.Index(got.Values, 1); len(got.Values) > keptPoints || i < 0 || got.Positions[i] != 7 {
		t.Errorf("the peak is at %d of %d points", i, len(got.Values))
	}
}

func TestLoadRefusesToMixUnlikeRuns(t *testing.T) {
	logs, a, b := fourLogs(t), t.TempDir(), t.TempDir()
	run, _ := execute(t, logs, Options{}, Execution{Dir: a})
	execute(t, logs, Options{Order: "file", Detectors: []string{"periodic"}}, Execution{Dir: b})
	if _, err := Load(a, b); err == nil || !strings.Contains(err.Error(), "differ") {
		t.Errorf("two orders: %v", err)
	}
	for want, change := range map[string]func(*Run){
		"different builds":   func(r *Run) { r.Build = "another" },
		"upgrade driftbench": func(r *Run) { r.Format++ },
	} {
		other := *run
		change(&other)
		if err := other.Save(b); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(a, b); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	data, _ := os.ReadFile(filepath.Join(a, RunFile))
	if _, err := decodeRun(bytes.NewReader(data[:len(data)-1])); err == nil {
		t.Error("a truncated run file was read")
	}
}

func TestAFolderWithOtherFilesIsNotOverwritten(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "README.md"), "notes")
	if err := Claim(dir); err != nil {
		t.Error(err)
	}
	write(t, filepath.Join(dir, "summary.csv"), "mine")
	if err := Claim(dir); err == nil {
		t.Error("summary.csv would be overwritten")
	}
}

func TestAFolderServesOnePlanAtATime(t *testing.T) {
	logs, e := fourLogs(t), Execution{Dir: t.TempDir()}
	plan := func(detector string) *Plan {
		p, err := NewPlan(t.Context(), logs, Options{Detectors: []string{detector}})
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
	release, err := plan("never").Occupy(e.Dir)
	if err != nil {
		t.Fatal(err)
	}
	half := write(t, storeIn(e.Dir).file(".driftbench-half.tmp"), "")
	if _, err := plan("never").Execute(t.Context(), Execution{Dir: e.Dir, Shard: Shard{2, 2}}); err != nil {
		t.Errorf("a shard of the same plan: %v", err)
	}
	if _, err := plan("probe").Execute(t.Context(), e); err == nil || load(t, e.Dir).Entries[0].Detector != "never" {
		t.Errorf("another plan: %v", err)
	}
	if _, err := os.Stat(half); err != nil {
		t.Errorf("a file that another process may be writing: %v", err)
	}
	release()
	if _, err := plan("probe").Execute(t.Context(), e); err != nil {
		t.Errorf("once the folder is free: %v", err)
	}
}

func FuzzRunFile(f *testing.F) {
	f.Add(`{"format":1}` + "\n" + `{"scenario":"a","detector":"d","done":true}` + "\n" + `{"scenario":"a","key":{"log":".."}}`)
	f.Fuzz(func(t *testing.T, text string) {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write([]byte(text))
		_ = w.Close()
		run, err := decodeRun(&packed)
		if err != nil {
			return
		}
		twin, jobs := *run, len(run.Entries)
		if twin.Entries = slices.Clone(run.Entries); run.merge(&twin) == nil && len(run.Entries) > jobs {
			t.Errorf("merging a run with itself made %d jobs of %d", len(run.Entries), jobs)
		}
	})
}
