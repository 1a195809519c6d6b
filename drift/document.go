package drift

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Format is the version of the truth and detections documents.
const Format = 1

// A Header says which log a document's positions count in.
type Header struct {
	Format int   `json:"format"`
	Cases  int   `json:"cases"`
	Order  Order `json:"order"`
}

// Truth lists every change in one log, by position.
type Truth struct {
	Header
	Changes []Change `json:"changes"`
	// Versions, if the truth is labelled, says which version of the process each case
	// followed: in pairs of a version and how many cases in a row have it. Version 0 has no drift.
	Versions [][2]int `json:"versions,omitempty"`
}

// Detections lists what one detector found in one log, by position.
type Detections struct {
	Header
	// Detector is the spec of the detector, if it is known.
	Detector   string      `json:"detector,omitempty"`
	Detections []Detection `json:"detections"`
	// Analysed is the range [from, to) of the cases that the detector could judge,
	// or nil if it does not say.
	Analysed *[2]int `json:"analysed,omitempty"`
	Notes    []Note  `json:"notes,omitempty"`
	// NearMisses are no part of the document, and serve to draw a detector's misses.
	NearMisses []NearMiss `json:"-"`
}

// A NearMiss is a test that led to no detection.
type NearMiss struct {
	Position int `json:"position"`
	// Share is the test's statistic as a share of its threshold. It is 1 or more only
	// if some further rule rejected the finding.
	Share float64 `json:"share"`
}

// NewTruth returns the truth of a log. A change with no End becomes sudden.
func NewTruth(cases int, order Order, changes []Change) Truth {
	spans := make([]Change, len(changes))
	for i, c := range changes {
		c.End = max(c.End, c.Position)
		spans[i] = c
	}
	return Truth{Header: Header{Format, cases, order}, Changes: spans}
}

// NewDetections returns the document for what a detector found in a log.
func NewDetections(cases int, order Order, found []Detection) Detections {
	return Detections{Header: Header{Format, cases, order}, Detections: append([]Detection{}, found...)}
}

// ParseTruth reads a truth document. Errors begin with name.
func ParseTruth(name string, data []byte) (Truth, error) {
	var t Truth
	if err := parse(name, data, "changes", &t); err != nil {
		return Truth{}, err
	}
	t.Changes = NewTruth(t.Cases, t.Order, t.Changes).Changes
	return t, nil
}

// ParseDetections reads a detections document. Errors begin with name.
func ParseDetections(name string, data []byte) (Detections, error) {
	var d Detections
	if err := parse(name, data, "detections", &d); err != nil {
		return Detections{}, err
	}
	return d, nil
}

// Validate reports a bad header, or a change that lies outside the log.
func (t Truth) Validate() error {
	if err := t.validate(); err != nil {
		return err
	}
	for i, c := range t.Changes {
		if err := t.contains(c.Position, c.End); err != nil {
			return fmt.Errorf("change %d: %w", i+1, err)
		}
	}
	return nil
}

// Validate reports a bad header, or a detection that lies outside the log.
func (d Detections) Validate() error {
	if err := d.validate(); err != nil {
		return err
	}
	for i, found := range d.Detections {
		if err := d.contains(found.Position, found.End); err != nil {
			return fmt.Errorf("detection %d: %w", i+1, err)
		}
		if found.Alarm < 0 || found.Alarm > d.Cases {
			return fmt.Errorf("detection %d: alarm %d is outside the log; use 1 to %d", i+1, found.Alarm, d.Cases)
		}
		if found.Begun != 0 && (found.Begun < found.Alarm || found.Begun > d.Cases) {
			return fmt.Errorf("detection %d: begun %d is out of range; use %d to %d", i+1, found.Begun, found.Alarm, d.Cases)
		}
	}
	return nil
}

func (h Header) validate() error {
	switch {
	case h.Format > Format:
		return fmt.Errorf("format %d is newer than this driftbench reads; upgrade driftbench", h.Format)
	case h.Format != Format:
		return fmt.Errorf(`the format version is missing; add "format": %d`, Format)
	case h.Cases < 0:
		return errors.New(`"cases" is negative; give the number of cases in the log`)
	case h.Order != TimeOrder && h.Order != FileOrder:
		return fmt.Errorf(`"order" is %q; use "time" or "file"`, h.Order)
	}
	return nil
}

func (h Header) contains(position, end int) error {
	if position < 0 || position > h.Cases {
		return fmt.Errorf(`position %d is outside the log; use 0 to %d, or correct "cases"`, position, h.Cases)
	}
	if end != 0 && (end < position || end > h.Cases) {
		return fmt.Errorf("end %d is out of range; use %d to %d", end, position, h.Cases)
	}
	return nil
}

// wholeNumber matches a count that is written as 1200.0, as numpy and R do.
var wholeNumber = regexp.MustCompile(`("(?:format|cases|position|end|alarm|begun)"\s*:\s*\d+)\.0+([\s,}])`)

// parse decodes a document whose items stand under the key list.
func parse(name string, data []byte, list string, doc interface{ Validate() error }) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	data = wholeNumber.ReplaceAll(data, []byte("$1$2"))
	if err := json.Unmarshal(data, doc); err != nil {
		return fmt.Errorf(`%s%s; write {"format":1, "cases":6000, "order":"time", %q:[{"position":1200}]}`,
			name, explain(data, err), list)
	}
	if err := requirePositions(data, list); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if err := doc.Validate(); err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// requirePositions refuses what would otherwise decode as an empty list or as
// position 0: the other kind of document, or a misspelt key.
func requirePositions(data []byte, list string) error {
	type items []struct{ Position *int }
	var doc struct{ Changes, Detections items }
	if err := json.Unmarshal(data, &doc); err != nil {
		return err
	}
	found := map[string]items{"changes": doc.Changes, "detections": doc.Detections}[list]
	if found == nil {
		return fmt.Errorf("there is no %q list; check that this is the right file, and write [] for none", list)
	}
	for i, item := range found {
		if item.Position == nil {
			return fmt.Errorf(`item %d of %q has no "position"; add one`, i+1, list)
		}
	}
	return nil
}

// explain words a decoding error, after its line if that is known.
func explain(data []byte, err error) string {
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(int(offset), len(data))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Sprintf(":%d: this is not JSON (%v)", line(syntax.Offset), err)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf(":%d: %s cannot be this %s", line(mistyped.Offset), cmp.Or(mistyped.Field, "the document"), mistyped.Value)
	}
	if date, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Sprintf(":%d: the time %q is not written like 2024-03-01T09:30:00Z", line(int64(max(bytes.Index(data, []byte(date.Value)), 0))), date.Value)
	}
	return ": " + err.Error()
}
