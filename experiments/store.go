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
	"slices"
	"strings"
	"time"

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
	Detections []drift.Detection `json:"detections"`
	Shown      bool              `json:"shown,omitempty"`
	Dates      []time.Time       `json:"dates,omitempty"`
	Curves     []detectors.Curve `json:"curves,omitempty"`
	NearMisses []drift.NearMiss  `json:"near_misses,omitempty"`
	Failure    string            `json:"failure,omitempty"`
	Seconds    float64           `json:"seconds"`
	PeakBytes  int64             `json:"peak_bytes,omitempty"`
	// Code is the fingerprint of the plug-in's files when the job ran.
	Code string `json:"code,omitempty"`
}

func (e *Entry) finish(o outcome) {
	e.Done, e.Truth, e.Detections, e.Failure = true, o.Truth, o.Detections, o.Failure
	e.Seconds, e.PeakBytes = o.Seconds, o.PeakBytes
	if e.Shown {
		e.Dates, e.Curves, e.NearMisses = o.Dates, o.Curves, o.NearMisses
	}
}

// A store is the folder, inside a run folder, that holds a file for each job.
// Any number of processes may share it, as each file is written atomically.
type store string

func storeIn(dir string) store { return store(filepath.Join(dir, "store")) }

// ignore keeps the store's thousands of files out of git.
func (s store) ignore() error { return atomicfile.WriteBytes(s.file(".gitignore"), []byte("*\n")) }

func (s store) path(key Key) string {
	return filepath.Join(string(s), key.Log, key.Detector+".json")
}

func (s store) put(key Key, o outcome) error {
	o.Format = Format
	data, err := json.Marshal(o)
	if err != nil {
		return err
	}
	return atomicfile.WriteUnsynced(s.path(key), data)
}

// get returns a job's result. A file that is damaged, as by a power cut, counts
// as absent, so that the job runs again.
func (s store) get(key Key) (o outcome, ok bool) {
	if !hashPattern.MatchString(key.Log) || !hashPattern.MatchString(key.Detector) {
		return o, false
	}
	data, err := os.ReadFile(s.path(key))
	ok = err == nil && json.Unmarshal(data, &o) == nil && o.Format == Format
	return o, ok
}

// lacking returns the logs that have jobs with no result, and only those jobs.
func (s store) lacking(logs []plannedLog) []plannedLog {
	var left []plannedLog
	for _, log := range logs {
		if len(log.jobs) == 0 {
			continue
		}
		// One listing for each log spares a cluster's file system a call for each job.
		files, _ := os.ReadDir(filepath.Dir(s.path(log.jobs[0].key))) // no folder, no results
		log.jobs = slices.DeleteFunc(slices.Clone(log.jobs), func(job plannedJob) bool {
			_, stored := slices.BinarySearchFunc(files, filepath.Base(s.path(job.key)), func(f fs.DirEntry, name string) int {
				return strings.Compare(f.Name(), name)
			})
			return stored
		})
		if len(log.jobs) > 0 {
			left = append(left, log)
		}
	}
	return left
}

func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
