// Package lecture lets an experiment run the methods of Gama's lecture "Change
// Detection" as it runs any other: a stream becomes a log, and a learner becomes
// a detector whose detections are its adaptations and whose curve is its error.
package lecture

import (
	"errors"
	"slices"
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/learners"
	"github.com/driftbench/driftbench/simulator/streams"
)

// labelName is the case attribute that holds an example's label.
const labelName = "label"

// Generate draws a stream as a log of cases without events. Each feature is a
// case attribute, and so is the label, if there is one.
func Generate(plan streams.Plan, seed uint64) (*eventlog.Log, drift.Truth, error) {
	s, err := plan.Generate(seed)
	if err != nil {
		return nil, drift.Truth{}, err
	}
	n := len(s.Examples)
	log := &eventlog.Log{Order: s.Truth.Order, IDs: make([]string, n), Ends: make([]int, n)}
	for c := range log.IDs {
		log.IDs[c] = strconv.Itoa(c)
	}
	addColumn := func(f streams.Feature, value func(drift.Example) float64) {
		column := eventlog.Attribute{Name: f.Name, Kind: eventlog.Number, Values: make([]float64, n)}
		for _, name := range f.Values {
			column.Kind = eventlog.Text
			column.Labels.Intern(name)
		}
		for c, e := range s.Examples {
			column.Values[c] = value(e)
		}
		log.CaseAttributes = append(log.CaseAttributes, column)
	}
	for i, f := range s.Features {
		addColumn(f, func(e drift.Example) float64 { return e.Features[i] })
	}
	if s.Labelled {
		addColumn(streams.Feature{Name: labelName, Values: []string{"no", "yes"}}, func(e drift.Example) float64 { return float64(e.Label) })
	}
	return log, s.Truth, nil
}

// examplesOf is the inverse of [Generate].
func examplesOf(log *eventlog.Log) (learners.Schema, []drift.Example, error) {
	at := slices.IndexFunc(log.CaseAttributes, func(a eventlog.Attribute) bool { return a.Name == labelName && a.Kind == eventlog.Text })
	if at < 0 {
		return learners.Schema{}, nil, errors.New("a learner needs labelled examples; use a sea or stagger stream")
	}
	labels, features := log.CaseAttributes[at], slices.Delete(slices.Clone(log.CaseAttributes), at, at+1)
	schema := learners.Schema{Classes: labels.Labels.Len()}
	for _, f := range features {
		schema.Values = append(schema.Values, f.Labels.Len())
	}
	examples := make([]drift.Example, log.Len())
	cells := make([]float64, 0, len(examples)*len(features))
	for c := range examples {
		for _, f := range features {
			cells = append(cells, f.Values[c])
		}
		examples[c] = drift.Example{Features: cells[c*len(features):], Label: int(labels.Values[c])}
	}
	return schema, examples, nil
}
