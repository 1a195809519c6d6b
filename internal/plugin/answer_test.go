package plugin

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// dailyLog has a case at noon on each day from 1 March 2024.
func dailyLog(cases int) *eventlog.Log {
	log := &eventlog.Log{Order: drift.TimeOrder}
	for c := range cases {
		log.Append(strconv.Itoa(c), eventlog.Event{Activity: "a", Complete: time.Date(2024, 3, 1+c, 12, 0, 0, 0, time.UTC)})
	}
	return log
}

func TestTimesStandForPositions(t *testing.T) {
	for keys, want := range map[string][2]int{
		`"time": "2024-03-03T12:00:00Z"`:                 {2, 0},
		`"time": "2024-03-03T12:00:00.000001Z"`:          {3, 0},
		`"time": "2024-03-03 13:00:00+02:00"`:            {2, 0},
		`"time": "2024-03-03T13:00"`:                     {3, 0},
		`"time": "2024-03-02", "end_time": "2030-01-01"`: {1, 5},
		`"time": "2024-03-02", "position": 4.0`:          {4, 0},
		`"time": "2024-03-02", "position": null`:         {1, 0},
	} {
		result, err := parseAnswer([]byte(`{"detections": [{`+keys+`}]}`), dailyLog(5))
		if err != nil || [2]int{result.Detections[0].Position, result.Detections[0].End} != want {
			t.Errorf("%s: got %+v, %v", keys, result, err)
		}
	}
	untimed := &eventlog.Log{}
	untimed.Append("1", eventlog.Event{Activity: "a"})
	if _, err := parseAnswer([]byte(`{"detections": [{"time": "2024-03-02"}]}`), untimed); err == nil {
		t.Error("a time was placed in a log with none")
	}
}

const threeCurves = `{"detections": [], "curves": [
	{"name": "p", "window": 2, "threshold": 0.9, "positions": [1, 2.0, 3], "values": [0.5, null, 1]},
	{"name": "daily", "times": ["2024-03-02", "2024-03-03"], "values": [7, 8]},
	{"values": [4, 5, 6]}]}`

func TestCurves(t *testing.T) {
	result, err := parseAnswer([]byte(threeCurves), dailyLog(3))
	want := []detectors.Curve{
		{Name: "p", Window: 2, Threshold: 0.9, Positions: []int{1, 3}, Values: []float64{0.5, 1}},
		{Name: "daily", Positions: []int{1, 2}, Values: []float64{7, 8}},
		{Name: "statistic", Positions: []int{0, 1, 2}, Values: []float64{4, 5, 6}},
	}
	if diff := cmp.Diff(want, result.Curves); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestBadAnswers(t *testing.T) {
	for keys, want := range map[string]string{
		`[{"time": 1709380800}]`:             "not written like",
		`[{"time": "02/03/2024"}]`:           "not written like",
		`[null]`:                             `no "position"`,
		`[], "curves": [1]`:                  "not written like",
		`[], "curves": [{"values": [1, 2]}]`: "2 values and 0 positions",
		`[], "curves": [{"positions": [4], "values": [1]}]`:       "position 4 is out of place",
		`[], "curves": [{"positions": [2, 1], "values": [1, 1]}]`: "position 1 is out of place",
	} {
		if _, err := parseAnswer([]byte(`{"detections": `+keys+`}`), dailyLog(3)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", keys, err, want)
		}
	}
}

func FuzzParseAnswer(f *testing.F) {
	f.Add(threeCurves)
	f.Add(`{"detections": [{"time": "2024-03-02", "end_time": "2024-03-03 10:00"}]}`)
	f.Fuzz(func(t *testing.T, answer string) {
		result, err := parseAnswer([]byte(answer), dailyLog(3))
		if err != nil {
			return
		}
		if err := drift.NewDetections(3, drift.FileOrder, result.Detections).Validate(); err != nil {
			t.Error(err)
		}
		for _, c := range result.Curves {
			if len(c.Positions) != len(c.Values) {
				t.Errorf("accepted %+v", c)
			}
		}
	})
}
