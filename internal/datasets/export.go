package datasets

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/internal/scoring"
)

// ResultRows lays jobs out as algorithm_results.csv does, so that the study's
// scripts and [ReadResults] can read them. That layout has no place for alarms or
// for the end of a gradual change, and a failed job has no detections in it.
func ResultRows(jobs []scoring.Job, rule scoring.Rule) (header []string, rows [][]string) {
	header = slices.Clone(resultColumns)
	for _, job := range jobs {
		name, settings := methodOf(job)
		score := rule.ScoreJob(job)
		seconds := int(math.Round(job.Seconds))
		cells := []string{
			name, job.Scenario, logName(job.LogID),
			formatPoints(job.Detections, func(d drift.Detection) int { return d.Position }),
			formatPoints(job.Truth.Changes, func(c drift.Change) int { return c.Position }),
			formatFigure(score.F1()), formatFigure(score.LocationError.Value()),
			fmt.Sprintf("%02d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60), string(job.Truth.Order),
		}
		for _, setting := range settings {
			if indexFold(resultColumns, setting.Key) >= 0 {
				setting.Key += " parameter"
			}
			if indexFold(header, setting.Key) < 0 {
				header = append(header, setting.Key)
			}
			cells = pad(cells, len(header))
			cells[indexFold(header, setting.Key)] = setting.Value
		}
		rows = append(rows, cells)
	}
	for i := range rows {
		rows[i] = pad(rows[i], len(header))
	}
	return header, rows
}

func methodOf(job scoring.Job) (name string, settings []detectors.Setting) {
	if job.Imported != nil {
		return job.Imported.Method, specOf(job.Imported).Settings
	}
	spec, _ := detectors.ParseSpec(job.Detector) // it ran, so it is one
	return cmp.Or(spec.Name, job.Detector), spec.Settings
}

func logName(id scoring.LogID) string {
	return cmp.Or(id.Log, fmt.Sprintf("seed%d_magnitude%g_noise%g", id.Seed, id.Magnitude, id.Noise))
}

func pad(cells []string, width int) []string {
	return append(cells, make([]string, width-len(cells))...)
}

func formatPoints[T any](items []T, position func(T) int) string {
	points := make([]string, len(items))
	for i, item := range items {
		points[i] = strconv.Itoa(position(item) - studyOffset)
	}
	return "[" + strings.Join(points, ", ") + "]"
}

func formatFigure(f scoring.Figure) string {
	if !f.Defined() {
		return ""
	}
	return fmt.Sprint(float64(f))
}
