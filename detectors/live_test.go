package detectors_test

import (
	"context"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

func TestBegunIsWorkedOutWhateverADetectorSays(t *testing.T) {
	log := detectortest.Slow(detectortest.Log(1, 500), 100)
	liar := detectors.Func(func(context.Context, *eventlog.Log) (detectors.Result, error) {
		return detectors.Result{Detections: []drift.Detection{{Position: 90, Alarm: 100, Begun: 101, AlarmTime: time.Unix(1, 0)}}}, nil
	})
	finished, want := eventlog.NoTime, 0
	for c := range log.Len() {
		if c < 100 {
			finished = max(finished, log.Finished(c))
		}
		if log.Began(c) <= finished {
			want++
		}
	}
	found, _, err := detectors.Run(t.Context(), liar, log)
	if err != nil || found.Detections[0].Begun != want || want < 150 {
		t.Errorf("want %d, got %+v, %v", want, found.Detections, err)
	}
}

func TestRecordsComeOnceEachInOrderOfTime(t *testing.T) {
	log := detectortest.Slow(detectortest.Log(1, 500), 100)
	latest, told := eventlog.NoTime, make([]int, log.Len())
	for r := range log.Records() {
		if r.Time < latest || r.Time != r.Complete || r.Last || r.Activity != log.Trace(int(r.Case))[told[r.Case]] {
			t.Fatalf("after %d came %+v", latest, r)
		}
		latest, told[r.Case] = r.Time, told[r.Case]+1
	}
	for c, events := range told {
		if events != len(log.Trace(c)) {
			t.Fatalf("case %d had %d records", c, events)
		}
	}
}
