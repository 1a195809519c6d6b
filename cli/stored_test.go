package cli_test

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
)

// stored holds files that the first release (316e214) wrote or read. They are
// never to be made again: every later release must open them whole.
const stored = "testdata/stored"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// losesNothing checks that each JSON value in was is in is too, which may add keys.
func losesNothing(t *testing.T, was, is io.Reader) {
	t.Helper()
	added := cmp.FilterPath(func(p cmp.Path) bool {
		_, inMap := p.Last().(cmp.MapIndex)
		old, _ := p.Last().Values()
		return inMap && !old.IsValid()
	}, cmp.Ignore())
	for before, after := json.NewDecoder(was), json.NewDecoder(is); before.More(); {
		var want, got any
		_, _ = before.Decode(&want), after.Decode(&got)
		if diff := cmp.Diff(want, got, added, cmpopts.EquateEmpty()); want == nil || diff != "" {
			t.Fatal(diff)
		}
	}
}

func TestStoredRunsOpenWhole(t *testing.T) {
	unpacked := func(dir string) io.Reader {
		return must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(experiments.RunPath(dir))))))
	}
	for _, name := range []string{"run", "baseline", "imported"} {
		dir, again := filepath.Join(stored, name), t.TempDir()
		if err := must(experiments.Load(dir)).Save(again); err != nil {
			t.Fatal(err)
		}
		losesNothing(t, unpacked(dir), unpacked(again))
	}
}

func TestStoredImportsKnowTheirOrigin(t *testing.T) {
	want := &scoring.Origin{Method: "Bose J", Settings: map[string]string{"Note": "a,b", "Window Size": "100"}}
	if diff := cmp.Diff(want, must(experiments.Load(filepath.Join(stored, "imported"))).Entries[0].Imported); diff != "" {
		t.Error(diff)
	}
}

func TestStoredDocumentsOpenWhole(t *testing.T) {
	truth, found := must(os.ReadFile(stored+"/log.truth.json")), must(os.ReadFile(stored+"/detections.json"))
	losesNothing(t, bytes.NewReader(truth), bytes.NewReader(must(json.Marshal(must(drift.ParseTruth("truth", truth))))))
	losesNothing(t, bytes.NewReader(found), bytes.NewReader(must(json.Marshal(must(drift.ParseDetections("detections", found))))))
}
