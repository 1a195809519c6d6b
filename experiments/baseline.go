package experiments

import (
	"fmt"
	"os"
	"slices"

	"github.com/driftbench/driftbench/drift"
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
	if _, err := os.Stat(string(storeIn(dir))); err == nil {
		return fmt.Errorf("%s holds a whole run, which would be lost; give the baseline a folder of its own", dir)
	}
	if err := Claim(dir); err != nil {
		return err
	}
	baseline := *r
	baseline.Study, baseline.Models, baseline.Entries = "", nil, nil
	for _, e := range r.Entries {
		job := e.Job
		job.Seconds, job.Detections = 0, slices.Clone(job.Detections)
		for i, d := range job.Detections {
			job.Detections[i] = drift.Detection{Position: d.Position, Alarm: d.Alarm}
			for _, cause := range d.Causes {
				job.Detections[i].Causes = append(job.Detections[i].Causes, drift.Cause{Subject: cause.Subject})
			}
		}
		baseline.Entries = append(baseline.Entries, Entry{Job: job, Done: true})
	}
	return baseline.Save(dir)
}
