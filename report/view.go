package report

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/experiments"
	"github.com/driftbench/driftbench/internal/scoring"
	"github.com/driftbench/driftbench/report/figure"
)

// A view is one detector on one log.
type view struct {
	Detector, Outcome string
	// Remarks tell how near the detector came to each change that it missed.
	Remarks []string
	// Key says what the figure shows, and what its marks mean.
	Key    string
	Figure *figure.Figure
	Cases  int
	// Dates are when evenly spaced cases began, from the first to the last, in Unix seconds.
	Dates []int64
	// Windows are the sizes that the reader can pick from, starting at Window.
	Windows []int
	Window  int
	// Findings are the first detections, and Unlisted counts the rest.
	Findings []finding
	Unlisted int

	own, hasCurves bool
}

func (v *view) isWorthAFile() bool { return v.own || v.hasCurves }

// A finding is a detection, with the truth's verdict on it.
type finding struct {
	drift.Detection
	Verdict string
	Hit     bool
}

// viewOf shows a job at a window size, or at the middle one if that is 0.
func viewOf(detector string, job *experiments.Entry, dates []time.Time, rule scoring.Rule, window int) *view {
	score, title := rule.ScoreJob(job.Job), detector+" on "+job.Label()
	v := &view{
		Detector: detector, Cases: job.Truth.Cases, Dates: unixSeconds(dates), Windows: windowsOf(job.Curves), Window: window, hasCurves: len(job.Curves) > 0,
		Outcome: fmt.Sprintf("Changes found: %d of %d. False positives: %d.", score.TP, score.TP+score.FN, score.FP),
	}
	if job.Failure != "" {
		v.Outcome = "The detector failed: " + job.Failure
	}
	if window == 0 && len(v.Windows) > 0 {
		v.Window = v.Windows[len(v.Windows)/2]
	}
	chart := figure.Spectrum{
		Title: title, Cases: v.Cases, Changes: append([]drift.Change{}, job.Truth.Changes...), Detections: job.Detections,
		Curves: inReadableUnits(job.Curves), Window: v.Window,
	}
	if score.FN > 0 {
		chart.NearMisses, v.Remarks = job.NearMisses, missesOf(job, score, rule.For(job.Scenario))
	}
	v.Key, v.Figure = keyOf(chart), chart.Draw(job.Label()+" "+detector, title)
	for i, d := range job.Detections[:min(len(job.Detections), mostListed)] {
		d.Causes = d.Causes[:min(len(d.Causes), mostCauses)]
		f := finding{Detection: d, Verdict: "false positive"}
		if score.Aside[i] {
			f.Verdict, f.Hit = outsideTrack, true
		} else if c := slices.Index(score.Matches, i); c >= 0 {
			f.Verdict, f.Hit = fmt.Sprintf("finds change %d", c+1), true
		}
		v.Findings = append(v.Findings, f)
	}
	v.Unlisted = len(job.Detections) - len(v.Findings)
	return v
}

func keyOf(chart figure.Spectrum) string {
	var key []string
	add := func(drawn bool, meaning string) {
		if drawn {
			key = append(key, meaning)
		}
	}
	add(len(chart.Changes) > 0, "A diamond is a true change.")
	add(len(chart.Detections) > 0, "A triangle is a detection.")
	add(slices.ContainsFunc(chart.Changes, func(c drift.Change) bool { return c.End > c.Position }) ||
		slices.ContainsFunc(chart.Detections, func(d drift.Detection) bool { return d.End > d.Position }), "A bar spans a slow change.")
	add(slices.ContainsFunc(chart.Detections, func(d drift.Detection) bool { return d.Alarm > 0 }), "A whisker ends where the detector could raise its alarm.")
	add(len(windowsOf(chart.Curves)) > 1, "Pale curves are those of the other window sizes, and the heatmap has a row for each size.")
	return strings.Join(key, " ")
}

// inReadableUnits rescales each curve whose name ends in "(s)" to the largest
// unit of time that it reaches three of.
func inReadableUnits(curves []detectors.Curve) []detectors.Curve {
	units := []struct {
		name    string
		seconds float64
	}{{"days", 86400}, {"hours", 3600}, {"minutes", 60}}
	curves = slices.Clone(curves)
	for i, c := range curves {
		name, isTime := strings.CutSuffix(c.Name, " (s)")
		for _, unit := range units {
			if isTime && slices.ContainsFunc(c.Values, func(v float64) bool { return v >= 3*unit.seconds }) {
				curves[i].Name = name + " (" + unit.name + ")"
				curves[i].Threshold /= unit.seconds
				curves[i].Values = floats.ScaleTo(make([]float64, len(c.Values)), 1/unit.seconds, c.Values)
				break
			}
		}
	}
	return curves
}

// unixSeconds gives a case with no date its neighbour's, and is empty if none has one.
func unixSeconds(dates []time.Time) (seconds []int64) {
	known := slices.IndexFunc(dates, func(date time.Time) bool { return !date.IsZero() })
	if known < 0 {
		return nil
	}
	for i, date := range dates {
		if !date.IsZero() {
			known = i
		}
		seconds = append(seconds, dates[known].Unix())
	}
	return seconds
}

func windowsOf(curves []detectors.Curve) (sizes []int) {
	for _, c := range curves {
		if c.Window > 0 {
			sizes = append(sizes, c.Window)
		}
	}
	slices.Sort(sizes)
	return slices.Compact(sizes)
}
