package scoring

import (
	"cmp"
	"fmt"

	"github.com/driftbench/driftbench/drift"
)

// A LogID tells the logs of a run apart. Jobs with equal LogIDs read the same
// log, which is what pairs one detector with another, and a run with its baseline.
type LogID struct {
	// Scenario names the scenario, or the folder or family of a log file.
	Scenario string `json:"scenario"`
	// Log names a log that was read from a file, and is empty for a simulated one.
	Log  string `json:"log,omitempty"`
	Seed uint64 `json:"seed,omitempty"`
	// Magnitude is the size of the log's changes, or 0 if none was set.
	Magnitude float64 `json:"magnitude,omitempty"`
	// Strength is the experiment's name for that magnitude, if it has one. Unlike
	// a magnitude, it means the same in every scenario.
	Strength string `json:"strength,omitempty"`
	// Noise is the log's level of noise, as a share.
	Noise float64 `json:"noise,omitempty"`
	// Cases is the number of cases simulated if the experiment sweeps it, or else 0.
	Cases int `json:"cases,omitempty"`
}

// Compare orders logs by scenario, magnitude, strength, noise, cases, name and seed.
func (id LogID) Compare(other LogID) int {
	return cmp.Or(
		cmp.Compare(id.Scenario, other.Scenario),
		cmp.Compare(id.Magnitude, other.Magnitude),
		cmp.Compare(id.Strength, other.Strength),
		cmp.Compare(id.Noise, other.Noise),
		cmp.Compare(id.Cases, other.Cases),
		cmp.Compare(id.Log, other.Log),
		cmp.Compare(id.Seed, other.Seed))
}

// Label names the log for people.
func (id LogID) Label() string {
	label := fmt.Sprintf("%s, seed %d", id.Scenario, id.Seed)
	if id.Log != "" {
		label = id.Scenario + ": " + id.Log
	}
	if id.Strength != "" {
		label += ", strength " + id.Strength
	} else if id.Magnitude != 0 {
		label += fmt.Sprintf(", magnitude %g", id.Magnitude)
	}
	if id.Noise != 0 {
		label += fmt.Sprintf(", noise %g", id.Noise)
	}
	if id.Cases != 0 {
		label += fmt.Sprintf(", %d cases", id.Cases)
	}
	return label
}

// A Job is the record of one detector on one log.
type Job struct {
	LogID
	// Tuning marks a log that serves to choose a grid's setting, and is not reported.
	Tuning bool `json:"tuning,omitempty"`

	// Detector is the detector's spec, with the setting of its grid if it has one.
	Detector string `json:"detector"`
	// Grid is the same for all the settings of one parameter grid, of which only
	// the best is reported. It is empty for a detector with one setting.
	Grid string `json:"grid,omitempty"`
	// Imported, unless it is nil, says that another tool made the detections.
	Imported *Origin `json:"imported,omitempty"`
	// Timing is "online", "windowed" or "offline", or empty if it is not known.
	Timing string `json:"timing,omitempty"`

	// Truth also gives the number of cases, and the order that they count in.
	Truth      drift.Truth       `json:"truth"`
	Detections []drift.Detection `json:"detections"`
	// Failure says why the detector gave no answer, and is empty if it gave one.
	Failure string `json:"failure,omitempty"`
	// Seconds is how long the detector ran. No score depends on it.
	Seconds float64 `json:"seconds,omitempty"`
	// PeakBytes is the most memory that the detector's process held during the
	// job, the log included. It is 0 where that was not measured.
	PeakBytes int64 `json:"peak_bytes,omitempty"`
}

// An Origin is another tool's method, with its settings under that tool's names.
type Origin struct {
	Method   string            `json:"method"`
	Settings map[string]string `json:"settings,omitempty"`
}

// Name returns the name under which the job is ranked: its grid's, or else its detector's spec.
func (j Job) Name() string { return cmp.Or(j.Grid, j.Detector) }

// ChangeMagnitude returns the magnitude of the log's changes, where 1 is as their
// scenario wrote them. It is 0 for a log with none, and undefined if they differ
// in it or a log file's truth does not say.
func (j Job) ChangeMagnitude() Figure {
	magnitude := Figure(j.Magnitude)
	for i, c := range j.Truth.Changes {
		if i > 0 && j.magnitudeOf(c) != magnitude {
			return undefined
		}
		magnitude = j.magnitudeOf(c)
	}
	return magnitude
}

func (j Job) magnitudeOf(c drift.Change) Figure {
	if j.Magnitude == 0 && c.Magnitude == 0 && j.Log != "" {
		return undefined
	}
	return Figure(cmp.Or(j.Magnitude, c.Magnitude, 1))
}
