package drift_test

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"

	"github.com/driftbench/driftbench/drift"
)

func ExampleParseTruth() {
	truth, _ := drift.ParseTruth("truth.json", []byte(
		`{"format":1, "cases":6000, "order":"time", "changes":[{"position":1200}, {"position":3000, "end":3500}]}`))
	for _, change := range truth.Changes {
		fmt.Println(change.Position, change.End, change.Distance(3400))
	}
	// Output:
	// 1200 1200 2200
	// 3000 3500 0
}

func TestBadDocumentsNameTheCause(t *testing.T) {
	const head = `{"format":1, "cases":10, "order":"time",` + "\n"
	for text, want := range map[string]string{
		head + `"changes":[{"position":"3"}]}`:                 "t.json:2:",
		head + `"changes":[`:                                   "t.json:2:",
		head + `"changes":[{"position":2.05}]}`:                "t.json:2: changes.position cannot be this number 2.05",
		head + `"changes":[{"position":2,"time":"1 May"}]}`:    `t.json:2: the time "1 May"`,
		head + `"detections":[]}`:                              `no "changes" list`,
		head + `"changes":[{"pos":3}]}`:                        `item 1 of "changes" has no "position"`,
		head + `"changes":[{"position":11}]}`:                  "position 11 is outside the log",
		head + `"changes":[{"position":5, "end":4}]}`:          "end 4 is out of range",
		`{"format":2, "cases":1, "order":"time","changes":[]}`: "upgrade driftbench",
		`{"cases":1, "order":"time", "changes":[]}`:            `add "format": 1`,
		`{"format":1, "cases":1, "changes":[]}`:                `use "time" or "file"`,
	} {
		if _, err := drift.ParseTruth("t.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestOtherSpellingsGiveTheSameTruth(t *testing.T) {
	truth, err := drift.ParseTruth("t.json", []byte(`{"format":1.0, "cases":90.0, "order":"Time", "changes":[{"position":20.0,"end":30.00}]}`))
	if want := drift.NewTruth(90, drift.TimeOrder, []drift.Change{{Position: 20, End: 30}}); err != nil || !reflect.DeepEqual(truth, want) {
		t.Errorf("got %+v, %v", truth, err)
	}
}

func TestNoDetectionsIsAnEmptyList(t *testing.T) {
	text, _ := json.Marshal(drift.NewDetections(3, drift.FileOrder, nil))
	if want := `{"format":1,"cases":3,"order":"file","detections":[]}`; string(text) != want {
		t.Errorf("got %s, want %s", text, want)
	}
	if _, err := drift.ParseDetections("d.json", append([]byte("\ufeff"), text...)); err != nil {
		t.Errorf("with a byte-order mark: %v", err)
	}
}

func FuzzTruthSurvivesWriting(f *testing.F) {
	f.Add([]byte(`{"format":1,"cases":9,"order":"time","changes":[{"position":2,"end":5,"shape":"gradual"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		truth, err := drift.ParseTruth("t.json", data)
		if err != nil {
			return
		}
		text, _ := json.Marshal(truth)
		again, err := drift.ParseTruth("t.json", text)
		if textAgain, _ := json.Marshal(again); err != nil || !reflect.DeepEqual(text, textAgain) {
			t.Errorf("%s came back as %s, %v", text, textAgain, err)
		}
	})
}
