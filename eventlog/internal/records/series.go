package records

import (
	"errors"
	"fmt"
	"slices"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
)

// numeric returns the named columns that hold numbers, or mostly so: a stray
// value should get an error of its own.
func (h *header) numeric() []int {
	return h.where(nil, func(values []string) bool { return 2*len(slices.DeleteFunc(values, IsNumber)) < len(values) })
}

// beginSeries makes the table read one column of numbers, each a case.
func (t *Table) beginSeries(h *header) error {
	if given := t.schema.Columns.Value; given != "" {
		if t.series = h.find(given, nil); t.series == absent {
			return suggest.Unknown("column", given, h.names)
		}
	} else if numeric := h.numeric(); len(numeric) == 1 {
		t.series = numeric[0]
	} else {
		return fmt.Errorf("%w, or --value-column for a series of numbers", h.errNoLog(t.roles))
	}
	values := &Attribute{name: h.names[t.series], least: eventlog.Number, decimalComma: true}
	t.Summary.Columns.Value, t.attributes[t.series], t.ofCases.all = values.name, values, []*Attribute{values}
	return nil
}

func (t *Table) isSeries() bool { return t.series != absent }

func (t *Table) addValue(text string) error {
	if !IsNumber(text) && !IsMissing(text) {
		return fmt.Errorf("%.60q in column %q is not a number; correct it, or choose another column with --value-column", text, t.Summary.Columns.Value)
	}
	c, err := t.NewCase()
	t.Summary.Records++
	t.attributes[t.series].Add(c, text)
	return err
}

func checkSeries(log *eventlog.Log) error {
	if len(log.CaseAttributes) == 0 || log.CaseAttributes[0].Kind != eventlog.Number {
		return errors.New("the series has no numbers, or commas that could be decimal or group thousands; write its numbers like 1234.5")
	}
	return nil
}
