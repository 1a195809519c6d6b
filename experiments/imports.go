package experiments

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"github.com/driftbench/driftbench/eval"
	"github.com/driftbench/driftbench/internal/datasets"
	"github.com/driftbench/driftbench/internal/yamlfile"
)

// addImports adds, as jobs that are done, other tools' detections on the planned
// logs. An experiment with no logs of its own takes them all.
func (p *planner) addImports(context.Context) error {
	hasLogs := len(p.file.Scenarios)+len(p.file.Streams)+len(p.file.Logs) > 0
	seen := map[[3]string]bool{}
	for _, path := range p.importPaths() {
		jobs, err := datasets.ReadResults(p.file.path(path.Value))
		if err != nil {
			return path.Wrap(err)
		}
		jobs = slices.DeleteFunc(jobs, func(job eval.Job) bool {
			_, planned := p.planned[job.LogID]
			return !p.wanted(job.LogID) || hasLogs && !planned
		})
		p.warnIf(len(jobs) == 0, path.Value+" has no row for any of these logs")
		for _, job := range jobs {
			job.Tuning = p.planned[job.LogID]
			id := [3]string{job.Scenario, job.Log, job.Detector}
			if seen[id] {
				return path.Errorf("%s on %s is imported twice; remove it from %s", job.Detector, job.Log, path.Value)
			}
			p.plan.Run.Entries, seen[id] = append(p.plan.Run.Entries, Entry{Job: job, Done: true}), true
		}
	}
	return nil
}

// importPaths returns the files that are named, or else the study's own file if
// it lies in a cdrift folder. Whoever picks the detectors gets those alone.
func (p *planner) importPaths() []yamlfile.At[string] {
	if p.file.Import != nil || len(p.options.Detectors) > 0 {
		return p.file.Import
	}
	for _, e := range p.file.Logs {
		for _, name := range []string{"algorithm_results.csv", "algorithm_results.csv.gz"} {
			path := filepath.Join(e.Folder, name)
			if _, err := os.Stat(p.file.path(path)); err == nil && e.Layout == datasets.CDrift {
				return []yamlfile.At[string]{{Value: path}}
			}
		}
	}
	return nil
}
