package report

import (
	"fmt"
	"strconv"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/build"
	"github.com/driftbench/driftbench/report/figure"
)

// A Detection is what one detector found in one log, whose truth is unknown.
type Detection struct {
	// Name names the log.
	Name string
	// Log is what the detector read. If it was filtered, Numbering relates it
	// to the whole log, in which Found and Curves count; otherwise it is nil.
	Log       *eventlog.Log
	Numbering *eventlog.Numbering
	Found     drift.Detections
	Curves    []detectors.Curve
	// Command is the command line that made the detections, if one did.
	Command string
}

// Write writes the findings as one HTML page.
func (d Detection) Write(path string) error {
	const listed = 1000 // more than in a run's report, which has many views
	chart := figure.Spectrum{Cases: d.Found.Cases, Detections: d.Found.Detections, Curves: d.Curves}
	v := newView(d.Name, d.Found.Detector, chart, d.dates(), listed)
	v.Outcome, v.Remarks = fmt.Sprintf("Changes detected: %d.", len(d.Found.Detections)), Remarks(d.Found)
	if len(d.Found.Detections) == 0 {
		v.Outcome, v.Remarks = v.Remarks[0], v.Remarks[1:]
	}
	p := page{
		Title: d.Name,
		Text:  fmt.Sprintf("What %s found in %d cases, numbered in %s order.", d.Found.Detector, d.Found.Cases, d.Found.Order),
		Logs:  []*shownLog{{Name: d.Name, Views: []*view{v}}},
		Facts: []fact{{"Command", d.Command}, {"Version", build.Version()}, {"Detector", d.Found.Detector}, {"Events", strconv.Itoa(d.Log.Events())}},
	}
	return atomicfile.Write(path, p.write)
}

// dates returns when evenly spaced cases began; in most logs, every case.
func (d Detection) dates() []time.Time {
	const mostDates = 10_000
	if d.Log.Len() == 0 {
		return nil
	}
	dates := make([]time.Time, min(d.Found.Cases, mostDates))
	for i := range dates {
		position := i * (d.Found.Cases - 1) / max(len(dates)-1, 1)
		if d.Numbering != nil {
			position = d.Numbering.Filtered(position)
		}
		dates[i] = d.Log.Began(min(position, d.Log.Len()-1)).UTC()
	}
	return dates
}
