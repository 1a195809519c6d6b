package detectors_test

import (
	"context"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/detectors/detectortest"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// fixed reports changes wherever it is told to.
type fixed struct {
	at    []int
	score float64
	shape drift.Shape
}

func (f *fixed) Detect(context.Context, *eventlog.Log) (result detectors.Result, _ error) {
	for _, at := range f.at {
		result.Detections = append(result.Detections, drift.Detection{Position: at, Score: f.score, Shape: f.shape})
	}
	return result, nil
}

func init() {
	detectors.Register(detectors.Method{Name: "fixed", Timing: detectors.Offline, New: func(p *detectors.Params) detectors.Detector {
		d := &fixed{at: []int{1, 2}, shape: drift.Sudden}
		p.Ints(&d.at, "at", 0, "positions")
		p.Float(&d.score, "score", 0, 1, "score")
		detectors.Choice(p, &d.shape, "shape", "shape", drift.Sudden, drift.Gradual)
		return d
	}})
}

func ExampleNew() {
	d, _ := detectors.New(" Fixed: AT = 30+10, shape=Gradual")
	found, _, _ := detectors.Run(context.Background(), d, detectortest.Log(1, 50))
	fmt.Println(found.Detector, d.Settings)
	for _, change := range found.Detections {
		fmt.Println(change.Position, change.Shape)
	}
	// Output:
	// fixed:at=30+10,shape=Gradual map[at:30+10 score:0 shape:Gradual]
	// 10 gradual
	// 30 gradual
}

func TestBadSpecsNameTheRemedy(t *testing.T) {
	for spec, want := range map[string]string{
		"":                                   "does not begin with a name",
		"../x":                               "does not begin with a name",
		"fixd":                               `did you mean "fixed"?`,
		"fixed:scor=1":                       `did you mean "score"?`,
		"fixed:at=1,2":                       "join lists with +",
		"fixed:at=1,at=2":                    "twice",
		"fixed:at=-1":                        "whole number from 0",
		"fixed:score=NaN":                    "number from 0 to 1",
		"fixed:shape=xyzzyxx":                "one of: sudden, gradual",
		"fixed:" + strings.Repeat("a", 5000): "the limit is 4096",
	} {
		if _, err := detectors.New(spec); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", spec, err, want)
		}
	}
}

func FuzzSpecSurvivesItsTextForm(f *testing.F) {
	f.Add(`adwin:activity=Check\, then file,delta=0.1`)
	f.Add(`a:b=c\`)
	f.Fuzz(func(t *testing.T, text string) {
		spec, err := detectors.ParseSpec(text)
		if err != nil || len(text) > 2000 {
			return
		}
		if again, err := detectors.ParseSpec(spec.String()); err != nil || !reflect.DeepEqual(spec, again) {
			t.Errorf("%+v came back as %+v, %v", spec, again, err)
		}
	})
}

func answering(found ...drift.Detection) detectors.Func {
	return func(context.Context, *eventlog.Log) (detectors.Result, error) {
		return detectors.Result{Detections: found}, nil
	}
}

func TestRunDatesAnAlarmByItsLastFinishedCase(t *testing.T) {
	hour := func(h int) time.Time { return time.Date(2020, 1, 1, h, 0, 0, 0, time.UTC) }
	var log eventlog.Log
	for c, end := range []int{9, 3, 12} {
		log.Append(fmt.Sprint(c), eventlog.Event{Activity: "a", Start: hour(c), Complete: hour(end)})
	}
	found, _, err := detectors.Run(t.Context(), answering(drift.Detection{Position: 1, Alarm: 2}), &log)
	if d := found.Detections[0]; err != nil || d.Time != hour(1) || d.AlarmTime != hour(9) {
		t.Errorf("got %+v, %v", d, err)
	}
}

func TestRunRefusesWhatIsNoAnswer(t *testing.T) {
	for want, d := range map[string]detectors.Func{
		"position 11 is outside": answering(drift.Detection{Position: 11}),
		"alarm 11 is outside":    answering(drift.Detection{Position: 1, Alarm: 11}),
		"panicked: oops":         func(context.Context, *eventlog.Log) (detectors.Result, error) { panic("oops") },
	} {
		if _, _, err := detectors.Run(t.Context(), d, detectortest.Log(1, 10)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
