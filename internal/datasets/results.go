package datasets

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

// The columns of cdrift's algorithm_results.csv. Every other column is a
// parameter. Order is ours: the study's own rows count in file order.
const (
	algorithmColumn = "Algorithm"
	sourceColumn    = "Log Source"
	logColumn       = "Log"
	detectedColumn  = "Detected Changepoints"
	actualColumn    = "Actual Changepoints for Log"
	durationColumn  = "Duration"
	orderColumn     = "Order"
)

var resultColumns = []string{
	algorithmColumn, sourceColumn, logColumn, detectedColumn, actualColumn, "F1-Score", "Average Lag", durationColumn, orderColumn,
}

// studyOffset is how much lower the study counts: it names the last case before
// a change, from 0. Moving truth and detections alike leaves every score as it is.
const studyOffset = 1

// imported ends the name of an imported method, so that it differs from any of ours.
const imported = " (imported)"

// ReadResults reads a file in the layout of cdrift's algorithm_results.csv, which
// may be compressed, as one job for each row. The settings of a method form a
// grid. The jobs do not know their number of cases, and a detection may lie
// beyond the end of its log, as some of the study's do.
func ReadResults(path string) ([]scoring.Job, error) {
	s, err := openSheet(path)
	if err != nil {
		return nil, err
	}
	return readResults(s)
}

func readResults(s sheet) ([]scoring.Job, error) {
	var jobs []scoring.Job
	seen := map[[3]string]bool{}
	first, varied := map[string]string{}, map[string]bool{} // a setting of each method, and whether it has others
	err := s.each(resultColumns[:5], func(r row) error {
		job, err := readResult(r)
		id := [3]string{job.Scenario, job.Log, job.Detector}
		if err == nil && seen[id] {
			return fmt.Errorf("%s on %s is listed twice; keep one row, or add a column for what differs", job.Detector, job.Log)
		}
		first[job.Grid] = cmp.Or(first[job.Grid], job.Detector)
		varied[job.Grid] = varied[job.Grid] || first[job.Grid] != job.Detector
		jobs, seen[id] = append(jobs, job), true
		return err
	})
	if err != nil {
		return nil, err
	}
	for i := range jobs {
		if !varied[jobs[i].Grid] {
			jobs[i].Grid = ""
		}
	}
	return jobs, nil
}

func readResult(r row) (scoring.Job, error) {
	order := drift.Order(cmp.Or(strings.ToLower(r.get(orderColumn)), string(drift.FileOrder)))
	if order != drift.TimeOrder && order != drift.FileOrder {
		return scoring.Job{}, fmt.Errorf("the order is %q; use time or file", order)
	}
	if r.get(algorithmColumn) == "" || r.get(logColumn) == "" {
		return scoring.Job{}, fmt.Errorf("the row has no %s or no %s; fill them in, or remove it", algorithmColumn, logColumn)
	}
	detected, err := parsePoints(r, detectedColumn)
	if err != nil {
		return scoring.Job{}, err
	}
	actual, err := parsePoints(r, actualColumn)
	if err != nil {
		return scoring.Job{}, err
	}
	log := Log{Family: r.get(sourceColumn), Name: stem(r.get(logColumn))}
	kind := drift.Change{}
	if describeCDrift(&log, log.Family) {
		kind = log.Truth.Changes[0]
	}
	origin := originOf(r)
	spec := specOf(origin)
	job := scoring.Job{
		LogID:    scoring.LogID{Scenario: log.Family, Log: log.Name, Noise: log.Noise},
		Detector: spec.String(),
		Grid:     spec.Name,
		Imported: origin,
		Truth:    drift.NewTruth(0, order, changesAt(actual, kind)),
		Seconds:  parseClock(r.get(durationColumn)),
	}
	for _, position := range detected {
		job.Detections = append(job.Detections, drift.Detection{Position: position})
	}
	return job, nil
}

func originOf(r row) *scoring.Origin {
	origin := &scoring.Origin{Method: r.get(algorithmColumn), Settings: map[string]string{}}
	for i, value := range r.cells {
		// pandas writes its row numbers under no name, and whole numbers with ".0".
		if key := r.header[i]; key != "" && value != "" && indexFold(resultColumns, key) < 0 {
			origin.Settings[key] = strings.TrimSuffix(value, ".0")
		}
	}
	return origin
}

func specOf(origin *scoring.Origin) detectors.Spec {
	spec := detectors.Spec{Name: origin.Method + imported}
	for _, key := range slices.Sorted(maps.Keys(origin.Settings)) {
		spec.Settings = append(spec.Settings, detectors.Setting{Key: key, Value: origin.Settings[key]})
	}
	return spec
}

// numpyNumber is how NumPy 2 prints a number in a list.
var numpyNumber = regexp.MustCompile(`np\.\w+\(([^)]*)\)`)

// parsePoints reads a Python list of change points, some of which are fractions.
func parsePoints(r row, column string) ([]int, error) {
	var points []float64
	err := json.Unmarshal([]byte(numpyNumber.ReplaceAllString(r.get(column), "$1")), &points)
	if err != nil || slices.ContainsFunc(points, func(p float64) bool { return p < -studyOffset || p > 1e9 }) {
		return nil, fmt.Errorf("%s is %.40q; write a list such as [999, 1999], or [] for none", column, r.get(column))
	}
	positions := make([]int, len(points))
	for i, point := range points {
		positions[i] = int(math.Round(point)) + studyOffset
	}
	slices.Sort(positions)
	return positions, nil
}

// parseClock returns the seconds in 01:02:03, or 0, which means unknown.
func parseClock(text string) float64 {
	var hours, minutes, seconds uint16
	if _, err := fmt.Sscanf(text, "%d:%d:%d", &hours, &minutes, &seconds); err != nil {
		return 0
	}
	return 3600*float64(hours) + 60*float64(minutes) + float64(seconds)
}
