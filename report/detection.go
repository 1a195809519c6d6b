package report

import (
	"io"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/atomicfile"
	"github.com/driftbench/driftbench/internal/build"
	"github.com/driftbench/driftbench/report/internal/story"
	"github.com/driftbench/driftbench/report/internal/words"
)

// A Detection is what one detector found in one log, whose truth is unknown.
type Detection struct {
	// Name names the log, and Summary says how its file was read.
	Name    string
	Summary eventlog.Summary
	// Log is what the detector read. If it was filtered, Numbering relates it
	// to the whole log, in which Found and Curves count; otherwise it is nil.
	Log       *eventlog.Log
	Filter    eventlog.Filter
	Numbering *eventlog.Numbering
	// Found is sorted, as [detectors.Run] leaves it.
	Found  drift.Detections
	Curves []detectors.Curve
	// Command is the command line that made the detections, if one did.
	Command string
}

// The strongest changes get their details: up to so many, and while the page, less
// its links to them, stays within so many bytes.
const (
	mostDetails = 30
	largestPage = 1_800_000
)

// Write writes the findings as one HTML page.
func (d Detection) Write(path string) error {
	page := struct {
		*story.Story
		Title string
		Facts []fact
	}{
		story.New(story.Source{Log: d.Log, Filter: d.Filter, Numbering: d.Numbering, Summary: d.Summary, Found: d.Found, Curves: d.Curves}),
		words.Name(d.Name),
		[]fact{{"Command", d.Command}, {"Detector", d.Found.Detector}, {"Order", string(d.Found.Order)}, {"Version", build.Version()}},
	}
	bare, err := render("log.html", page)
	if err != nil {
		return err
	}
	room, strongest := largestPage-len(bare), page.Strongest()
	for _, change := range strongest[:min(len(strongest), mostDetails)] {
		comparison, err := page.Compare(change)
		if err != nil {
			return err
		}
		detail, err := render("comparison", comparison)
		if err != nil {
			return err
		}
		if room -= len(detail); room < 0 {
			break
		}
		change.Detail = detail
	}
	return atomicfile.Write(path, func(w io.Writer) error { return templates().ExecuteTemplate(w, "log.html", page) })
}
