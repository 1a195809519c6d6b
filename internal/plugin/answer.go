package plugin

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/detectors"
	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/zone"
)

// An object is a JSON object whose values are yet to be read.
type object map[string]json.RawMessage

// parseAnswer reads a detections document, which may leave out the header keys
// that driftbench knows already, have times in place of positions, and have curves.
func parseAnswer(output []byte, log *eventlog.Log) (result detectors.Result, err error) {
	var answer object
	if err := json.Unmarshal(bytes.TrimPrefix(output, []byte("\uFEFF")), &answer); err != nil || answer == nil {
		return result, errors.New(`its output is not a JSON object; print only {"detections": [{"position": 1200}]}, with no NaN or Infinity, and messages to standard error`)
	}
	timeline := &timeline{log: log}
	if result.Curves, err = parseCurves(answer["curves"], timeline); err != nil {
		return result, err
	}
	delete(answer, "curves")
	if err := placeDetections(answer, timeline); err != nil {
		return result, err
	}
	for key, value := range map[string]string{"format": strconv.Itoa(drift.Format), "cases": strconv.Itoa(log.Len()), "order": `"file"`} {
		if answer[key] == nil {
			answer[key] = json.RawMessage(value)
		}
	}
	document, err := json.Marshal(answer)
	if err != nil {
		return result, err
	}
	found, err := drift.ParseDetections("output", document)
	if err == nil && found.Cases != log.Len() {
		err = fmt.Errorf("it counts %d cases, but was given %d; count one for each case id", found.Cases, log.Len())
	}
	result.Detections = found.Detections
	return result, err
}

// placeDetections turns "time" and "end_time" into the positions that a detection lacks.
func placeDetections(answer object, t *timeline) (err error) {
	var found []object
	if json.Unmarshal(answer["detections"], &found) != nil {
		return nil // reading the document will say what is wrong
	}
	for i, d := range found {
		for _, keys := range [][2]string{{"time", "position"}, {"end_time", "end"}} {
			moment, position := d[keys[0]], d[keys[1]]
			if delete(d, keys[0]); isAbsent(moment) || !isAbsent(position) {
				continue
			}
			at, err := t.position(moment)
			if err != nil {
				return fmt.Errorf("detection %d: %w", i+1, err)
			}
			d[keys[1]] = json.RawMessage(strconv.Itoa(at))
		}
	}
	answer["detections"], err = json.Marshal(found)
	return err
}

func isAbsent(value json.RawMessage) bool { return value == nil || string(value) == "null" }

// A timeline turns times into positions.
type timeline struct {
	log   *eventlog.Log
	began []eventlog.Time // once it is needed
}

// position returns how many cases began before a time. One with no offset is in UTC, as the log is.
func (t *timeline) position(value json.RawMessage) (int, error) {
	text := strings.Trim(string(value), `"`)
	moment, ok := zone.ParseTime(text)
	if !ok {
		return 0, fmt.Errorf("the time %.40q is not written like 2024-03-01T09:30:00Z", text)
	}
	if t.began == nil {
		if t.began = t.log.Beginnings(); t.began == nil {
			return 0, errors.New("a time names no position here, as the cases have no times or are not in order of them; answer with positions")
		}
	}
	before, _ := slices.BinarySearch(t.began, eventlog.TimeOf(moment))
	return before, nil
}

// A curve is a [detectors.Curve] as a plug-in writes it. A null value is a gap.
type curve struct {
	Name      string
	Window    float64
	Threshold float64
	Positions []float64
	Times     []json.RawMessage
	Values    []*float64
}

func parseCurves(list json.RawMessage, t *timeline) ([]detectors.Curve, error) {
	if isAbsent(list) {
		return nil, nil
	}
	var written []curve
	if err := json.Unmarshal(list, &written); err != nil {
		return nil, errors.New(`its curves are not written like [{"name": "distance", "positions": [100, 200], "values": [0.1, 0.7]}]`)
	}
	curves := make([]detectors.Curve, len(written))
	for i, c := range written {
		var err error
		if curves[i], err = c.placed(t); err != nil {
			return nil, fmt.Errorf("curve %d: %w", i+1, err)
		}
	}
	return curves, nil
}

func (c curve) placed(t *timeline) (placed detectors.Curve, err error) {
	cases := t.log.Len()
	switch {
	case c.Positions != nil:
	case c.Times != nil:
		for _, moment := range c.Times {
			at, err := t.position(moment)
			if err != nil {
				return placed, err
			}
			c.Positions = append(c.Positions, float64(at))
		}
	case len(c.Values) == cases:
		for at := range cases {
			c.Positions = append(c.Positions, float64(at))
		}
	}
	if len(c.Positions) != len(c.Values) {
		return placed, fmt.Errorf("it has %d values and %d positions or times; give one for each value, or a value for each of the %d cases", len(c.Values), len(c.Positions), cases)
	}
	placed = detectors.Curve{Name: cmp.Or(c.Name, "statistic"), Window: int(c.Window), Threshold: c.Threshold}
	for i, at := range c.Positions {
		if at != math.Trunc(at) || at < 0 || at > float64(cases) || i > 0 && at < c.Positions[i-1] {
			return placed, fmt.Errorf("position %g is out of place; use whole numbers from 0 to %d, in order", at, cases)
		}
		if c.Values[i] != nil {
			placed.Positions, placed.Values = append(placed.Positions, int(at)), append(placed.Values, *c.Values[i])
		}
	}
	return placed, nil
}
