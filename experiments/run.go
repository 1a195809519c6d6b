package experiments

import (
	"cmp"
	"slices"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
)

// A Run is the record of an experiment: what made it, every job that was
// planned, and the results so far.
type Run struct {
	Format      int    `json:"format"`
	Name        string `json:"name"`
	Description string `json:"description,omitempty"`
	// Study names the analysis that the experiment asks for beyond the scores, if any.
	Study string `json:"study,omitempty"`
	// Command is the command line that started the run, as a shell would take it.
	Command string `json:"command,omitempty"`
	Version string `json:"version"`
	// Build identifies the very program that ran.
	Build string `json:"build"`
	// Seeds are those to report on, and TuningSeeds those to tune on.
	Seeds       []uint64 `json:"seeds,omitempty"`
	TuningSeeds []uint64 `json:"tuning_seeds,omitempty"`
	// TuningShare is the share of the log files that were kept for tuning, and SplitSeed picked them.
	TuningShare float64 `json:"tuning_share,omitempty"`
	SplitSeed   uint64  `json:"split_seed,omitempty"`
	// Rule says how the experiment wants to be scored. No job depends on it.
	Rule eval.Rule `json:"rule"`
	// Parameters holds, by spec, the value of each detector's every parameter.
	Parameters map[string]map[string]string `json:"parameters,omitempty"`
	// Labels holds what tables and figures call a detector or grid, by its [eval.Job.Name].
	Labels map[string]string `json:"labels,omitempty"`
	// Own names the detectors and grids that do not come with driftbench.
	Own []string `json:"own,omitempty"`
	// Models holds, by scenario, the BPMN text of the model before any drift.
	// It is kept with the curves, for drawing.
	Models map[string]string `json:"models,omitempty"`
	// Entries has one for each planned job, by log and then by detector.
	Entries []Entry `json:"-"`
}

// An Entry is a job of a run. Until it is done, only its labels are set.
type Entry struct {
	eval.Job
	Key  Key  `json:"key,omitzero"`
	Done bool `json:"done"`
	// Reused marks a job whose result was in the store when the run began.
	Reused bool `json:"reused,omitempty"`
	// Shown marks a job that the experiment wants drawn. It keeps the detector's
	// Curves, and the Dates on which evenly spaced cases began, first to last.
	Shown  bool              `json:"shown,omitempty"`
	Dates  []time.Time       `json:"dates,omitempty"`
	Curves []detectors.Curve `json:"curves,omitempty"`
	// NearMisses are the closest in each hundredth of the log, also of a job that is shown.
	NearMisses []drift.NearMiss `json:"near_misses,omitempty"`
}

// Jobs returns the jobs that are done, failed ones included.
func (r *Run) Jobs() []eval.Job { return r.jobs(func(e *Entry) bool { return e.Done }) }

// Missing returns the labels of the jobs that were planned and are not done.
func (r *Run) Missing() []eval.Job { return r.jobs(func(e *Entry) bool { return !e.Done }) }

// Failed returns the jobs in which the detector gave no answer.
func (r *Run) Failed() []eval.Job { return r.jobs(func(e *Entry) bool { return e.Failure != "" }) }

// Reused returns how many jobs took a result that an earlier command had stored.
func (r *Run) Reused() int { return len(r.jobs(func(e *Entry) bool { return e.Reused })) }

func (r *Run) jobs(keep func(*Entry) bool) []eval.Job {
	var jobs []eval.Job
	for i := range r.Entries {
		if keep(&r.Entries[i]) {
			jobs = append(jobs, r.Entries[i].Job)
		}
	}
	return jobs
}

// sort puts the entries in an order that no merging or sharding changes.
func (r *Run) sort() {
	slices.SortStableFunc(r.Entries, func(a, b Entry) int {
		return cmp.Or(a.Compare(b.LogID), cmp.Compare(a.Detector, b.Detector))
	})
}
