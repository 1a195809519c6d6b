package datasets

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eval"
)

// ResultRows lays jobs out as algorithm_results.csv does, so that the study's
// scripts and [ReadResults] can read them. That layout has no place for alarms or
// for the end of a gradual change, and a failed job has no detections in it.
func ResultRows(jobs []eval.Job, rule eval.Rule) (header []string, rows [][]string) {
	header = slices.Clone(resultColumns)
	for _, job := range jobs {
		name, settings := splitSpec(job.Detector)
		score := rule.ScoreJob(job)
		seconds := int(math.Round(job.Seconds))
		cells := []string{
			strings.TrimSuffix(name, imported), job.Scenario, logName(job.LogID),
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

// splitSpec also takes an imported method, whose names are no words of a spec.
func splitSpec(text string) (name string, settings []detectors.Setting) {
	if spec, err := detectors.ParseSpec(text); err == nil {
		return spec.Name, spec.Settings
	}
	name, rest, _ := strings.Cut(text, imported+":")
	for _, parts := range importedSetting.FindAllStringSubmatch(rest, -1) {
		settings = append(settings, detectors.Setting{Key: parts[1], Value: escaped.ReplaceAllString(parts[2], "$1")})
	}
	return name, settings
}

var (
	importedSetting = regexp.MustCompile(`([^=]+)=((?:\\.|[^,])*),?`)
	escaped         = regexp.MustCompile(`\\(.)`)
)

func logName(id eval.LogID) string {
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

func formatFigure(f eval.Figure) string {
	if !f.Defined() {
		return ""
	}
	return fmt.Sprint(float64(f))
}
