// Package detectors is the contract between driftbench and a drift detector:
// a log goes in, detections come out. A detector never sees the truth.
//
// Each family of detectors is a package below this one that calls [Register].
// Import detectors/all for every built-in one, and make one from its spec with [New].
package detectors

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/bidi"
)

// A Detector finds changes in a log.
type Detector interface {
	// Detect gives the same result for the same log every time, leaves the log
	// as it is, and may be called from several goroutines. An empty, tiny or
	// constant log gives no detections. It returns ctx's error soon after ctx ends.
	Detect(ctx context.Context, log *eventlog.Log) (Result, error)
}

// Func makes a Detector of a function.
type Func func(ctx context.Context, log *eventlog.Log) (Result, error)

// Detect calls f.
func (f Func) Detect(ctx context.Context, log *eventlog.Log) (Result, error) { return f(ctx, log) }

// A Result is what a detector found.
type Result struct {
	Detections []drift.Detection
	// Analysed, unless it is nil, is the range [from, to) of the cases that could be judged.
	Analysed *[2]int
	// Notes tell of all that was set aside, or found and taken for no change.
	Notes []drift.Note
	// Curves, which are optional, show the statistic behind the detections.
	Curves []Curve
	// NearMisses, which are optional, serve where no curve has a Threshold.
	NearMisses []drift.NearMiss

	// replayed is set if [Replay] has timed the alarms.
	replayed bool
}

// A Curve is a detector's statistic along the log.
type Curve struct {
	// Name says what the values are, as an axis label would.
	Name string `json:"name"`
	// Window is the window size behind the curve, or 0 if there is none.
	Window    int       `json:"window,omitempty"`
	Positions []int     `json:"positions"`
	Values    []float64 `json:"values"`
	// Threshold, unless it is 0, is the least value that can lead to a detection.
	Threshold float64 `json:"threshold,omitempty"`
	// Explains holds the positions of the detections that rest on this curve alone.
	Explains []int `json:"explains,omitempty"`
	// Note tells a reader what is not plain to see, such as why it stops early.
	Note string `json:"note,omitempty"`
}

// Timing says how much of the log a detector needs before it can speak.
type Timing string

// The timings of a detector.
const (
	Online   Timing = "online"   // its alarms on the start of a log are the same as on the whole
	Windowed Timing = "windowed" // it has alarms, but bins or thresholds come from the whole log
	Offline  Timing = "offline"  // it has no alarms, and so no delay
)

// Run calls the detector and completes its answer: the detections come back
// sorted, checked against the log, and with their times and Begun. A panic becomes an error.
func Run(ctx context.Context, d Detector, log *eventlog.Log) (found drift.Detections, curves []Curve, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the detector panicked: %v", cause)
		}
	}()
	result, err := d.Detect(ctx, log)
	if err != nil {
		return drift.Detections{}, nil, err
	}
	found = drift.NewDetections(log.Len(), cmp.Or(log.Order, drift.FileOrder), result.Detections)
	found.Analysed, found.NearMisses = result.Analysed, result.NearMisses
	if err := found.Validate(); err != nil {
		return drift.Detections{}, nil, err
	}
	if instance, ok := d.(*Instance); ok {
		found.Detector = instance.Spec.String()
	}
	slices.SortStableFunc(found.Detections, func(a, b drift.Detection) int { return a.Position - b.Position })
	addTimes(found.Detections, log, result.replayed)
	for i, d := range found.Detections {
		found.Detections[i] = d.Isolated()
	}
	for _, note := range result.Notes {
		found.Notes = append(found.Notes, drift.Note{Kind: note.Kind, Text: bidi.Isolate(note.Text)})
	}
	return found, result.Curves, nil
}

// addTimes overwrites what a detector may have said of times. One that reads whole
// cases can raise an alarm only when all of those have finished.
func addTimes(found []drift.Detection, log *eventlog.Log, replayed bool) {
	var began []eventlog.Time
	if slices.ContainsFunc(found, func(d drift.Detection) bool { return d.Alarm > 0 }) {
		began = log.Beginnings()
	}
	finished, read := eventlog.NoTime, 0 // when the first so many cases had finished
	byAlarm := make([]*drift.Detection, len(found))
	for i := range found {
		byAlarm[i] = &found[i]
	}
	slices.SortFunc(byAlarm, func(a, b *drift.Detection) int { return a.Alarm - b.Alarm })
	for _, d := range byAlarm {
		if d.Position < log.Len() {
			d.Time = log.Began(d.Position).UTC()
		}
		if !replayed || began == nil {
			for ; read < d.Alarm; read++ {
				finished = max(finished, log.Finished(read))
			}
			d.AlarmTime = finished.UTC()
		}
		if d.Begun = 0; began != nil && !d.AlarmTime.IsZero() {
			begun, _ := slices.BinarySearch(began, eventlog.TimeOf(d.AlarmTime)+1)
			d.Begun = max(begun, d.Alarm)
		}
	}
}
