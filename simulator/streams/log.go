package streams

import (
	"strconv"

	"github.com/driftbench/driftbench/drift"
	"github.com/driftbench/driftbench/eventlog"
)

// Label is the case attribute that holds an example's label.
const Label = "label"

// Log draws the stream as a log of cases without events. Each feature is a
// case attribute, and so is the label, if there is one.
func (p Plan) Log(seed uint64) (*eventlog.Log, drift.Truth, error) {
	s, err := p.Generate(seed)
	if err != nil {
		return nil, drift.Truth{}, err
	}
	n := len(s.Examples)
	log := &eventlog.Log{Order: s.Truth.Order, IDs: make([]string, n), Ends: make([]int, n)}
	for c := range log.IDs {
		log.IDs[c] = strconv.Itoa(c)
	}
	addColumn := func(f Feature, value func(drift.Example) float64) {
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
		addColumn(Feature{Name: Label, Values: []string{"no", "yes"}}, func(e drift.Example) float64 { return float64(e.Label) })
	}
	return log, s.Truth, nil
}
