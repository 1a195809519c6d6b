// Package lecture lets an experiment run the methods of Gama's lecture "Change
// Detection" as it runs any other: a learner becomes a detector, on the log of a
// stream, whose detections are its adaptations and whose curve is its error.
package lecture

import (
	"errors"
	"slices"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/learners"
	"github.com/driftbench/driftbench/simulator/streams"
)

// examplesOf is the inverse of [streams.Plan.Log].
func examplesOf(log *eventlog.Log) (learners.Schema, []drift.Example, error) {
	at := slices.IndexFunc(log.CaseAttributes, func(a eventlog.Attribute) bool { return a.Name == streams.Label && a.Kind == eventlog.Text })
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
