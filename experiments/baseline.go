package experiments

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/internal/inputs"
)

// SaveBaseline writes in dir what the regression gate needs of a finished run,
// as one run file that is small enough to commit. It leaves out curves, run
// times and the wording of explanations. It refuses a run with failed jobs.
func (r *Run) SaveBaseline(dir string) error {
	if missing := len(r.Missing()); missing > 0 {
		return fmt.Errorf("the run is incomplete: %d of its %d jobs are missing; finish it before making it a baseline", missing, len(r.Entries))
	}
	if failed := r.Failed(); len(failed) > 0 {
		return fmt.Errorf("%s failed on %s, so a baseline would guard nothing there; mend that, or leave it out of the run", failed[0].Detector, failed[0].Label())
	}
	if old, err := readRun(filepath.Join(dir, RunFile)); err == nil && slices.ContainsFunc(old.Entries, func(e Entry) bool { return e.Key != Key{} }) {
		return fmt.Errorf("%s holds a whole run, which would be lost; give the baseline a folder of its own", dir)
	}
	if err := Claim(dir); err != nil {
		return err
	}
	baseline := *r
	baseline.Study, baseline.Models, baseline.Entries = "", nil, nil
	for _, e := range r.Entries {
		job := e.Job
		job.Seconds, job.PeakBytes, job.Detections = 0, 0, slices.Clone(job.Detections)
		for i, d := range job.Detections {
			job.Detections[i] = drift.Detection{Position: d.Position, End: d.End, Alarm: d.Alarm, Begun: d.Begun, Shape: d.Shape}
			for _, cause := range d.Causes {
				job.Detections[i].Causes = append(job.Detections[i].Causes, drift.Cause{Subject: cause.Subject})
			}
		}
		baseline.Entries = append(baseline.Entries, Entry{Job: job, Done: true})
	}
	return baseline.Save(dir)
}

// FloorsPath returns where the floors of a baseline are looked for.
func FloorsPath(baseline string) string {
	return filepath.Join(filepath.Dir(RunPath(baseline)), "floors.txt")
}

// LoadFloors reads the floors that lie beside a baseline, if any do: one on each
// line as [eval.ParseFloors] reads it, among empty lines and lines that begin with #.
func LoadFloors(baseline string) ([]eval.Floor, error) {
	path := FloorsPath(baseline)
	data, err := inputs.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, unlessAbsent(err)
	}
	var floors []eval.Floor
	for i, line := range lineBreak.Split(string(data), -1) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		floor, err := eval.ParseFloors(line)
		if err != nil {
			return nil, fmt.Errorf("%s:%d: %w", path, i+1, err)
		}
		floors = append(floors, floor...)
	}
	return floors, nil
}

var lineBreak = regexp.MustCompile(`\r\n?|\n`)
