package experiments

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/atomicfile"
)

// A Key holds the hashes of all that determines a job's result. An imported
// job has none.
type Key struct {
	// Log covers the program's build, and the inputs of the log and its truth.
	Log string `json:"log"`
	// Detector covers the spec, and a plug-in's command and version.
	Detector string `json:"detector"`
}

// hash returns a name for its parts, which are plain data.
func hash(parts ...any) string {
	data, err := json.Marshal(parts)
	if err != nil {
		panic(err)
	}
	return fmt.Sprintf("%.12x", sha256.Sum256(data))
}

var hashPattern = regexp.MustCompile(`^[0-9a-f]{24}$`)

// An outcome is what the store keeps of a job. It has no labels, so that a
// result serves any experiment that plans the same work.
type outcome struct {
	Format     int               `json:"format"`
	Truth      drift.Truth       `json:"truth"`
	Noise      float64           `json:"noise,omitempty"`
	Detections []drift.Detection `json:"detections"`
	Curves     []detectors.Curve `json:"curves,omitempty"`
	Failure    string            `json:"failure,omitempty"`
	Seconds    float64           `json:"seconds"`
}

func (e *Entry) finish(o outcome) {
	e.Truth, e.Detections, e.Curves, e.Failure, e.Seconds = o.Truth, o.Detections, o.Curves, o.Failure, o.Seconds
	e.Done = true
}

// A store is the folder, inside a run folder, that holds a file for each job.
// Any number of processes may share it, as each file is written atomically.
type store string

func storeIn(dir string) store { return store(filepath.Join(dir, "store")) }

// create makes the store, and keeps its thousands of files out of git.
func (s store) create() error {
	return atomicfile.WriteBytes(filepath.Join(string(s), ".gitignore"), []byte("*\n"))
}

func (s store) path(key Key) string {
	return filepath.Join(string(s), key.Log, key.Detector+".json")
}

func (s store) put(key Key, o outcome) error {
	o.Format = Format
	data, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(s.path(key), data)
}

// fill finishes an entry if the store has its result. A damaged file counts as
// absent, so that the job runs again.
func (s store) fill(e *Entry) error {
	if e.Done || !hashPattern.MatchString(e.Key.Log) || !hashPattern.MatchString(e.Key.Detector) {
		return nil
	}
	data, err := os.ReadFile(s.path(e.Key))
	if err != nil {
		return unlessAbsent(err)
	}
	var o outcome
	if json.Unmarshal(data, &o) == nil && o.Format == Format {
		e.finish(o)
	}
	return nil
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
