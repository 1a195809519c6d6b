package baseline

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/window"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// A size is a window size whose default shrinks on a short log.
type size struct{ named, byDefault int }

func (s *size) bind(p *detectors.Params, name, help string) {
	p.Int(&s.named, name, 0, fmt.Sprintf("%s; 0 means %d, or less on a short log", help, s.byDefault))
}

// on returns the size for a log, or 0 if it is too small for any.
// See [window.Sizes]. In the published form, any log gets the same size.
func (s size) on(log *eventlog.Log, f form) (int, error) {
	if err := checkEvents(log); err != nil {
		return 0, err
	}
	if f.published {
		return cmp.Or(s.named, s.byDefault), nil
	}
	var named []int
	if s.named > 0 {
		named = []int{s.named}
	}
	sizes, err := window.Sizes(log.Len(), named, []int{s.byDefault})
	if len(sizes) == 0 {
		return 0, err
	}
	return sizes[0], nil
}

// checkEvents refuses a plain column of numbers, in which no change could be found.
func checkEvents(log *eventlog.Log) error {
	if log.Len() > 0 && log.Events() == 0 {
		return errors.New("it compares activities, and the input has none; for a column of numbers use adwin, cusum, page-hinkley or kifer")
	}
	return nil
}

// defaultSupport keeps rare relations from passing for changes: that all 20
// sightings of a steady relation fall in one of two equal windows has a chance
// of about two in a million.
const defaultSupport = 20

func detection(position, alarm int, score float64) drift.Detection {
	return drift.Detection{Position: position, Alarm: alarm, Score: score, Perspective: drift.ControlFlow}
}

// resultOf leaves out the curve of a log too short for any test.
func resultOf(found []drift.Detection, curve detectors.Curve, threshold float64) detectors.Result {
	if len(curve.Values) == 0 {
		return detectors.Result{}
	}
	curve.Threshold = threshold
	return detectors.Result{Detections: found, Curves: []detectors.Curve{curve}}
}

// atPeaks returns a detection, with no alarm, at each peak of the curve.
func atPeaks(threshold float64, curve detectors.Curve) []drift.Detection {
	var found []drift.Detection
	for _, peak := range window.Peaks(threshold, curve) {
		found = append(found, detection(peak.Position, 0, peak.Height))
	}
	return found
}

// checkWindows refuses limits of an adaptive window that contradict each other.
func checkWindows(least, most int) error {
	if least > most {
		return fmt.Errorf("min-window=%d is above max-window=%d; lower the one or raise the other", least, most)
	}
	return nil
}
