package records

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
)

// MaxColumns is the most columns of a table.
const MaxColumns = 10_000

// A Table makes a log of the rows of a CSV or Parquet file.
type Table struct {
	*Builder
	roles
	attributes      []*Attribute // of each column, or nil
	series          int          // the column of a series, or absent
	ofCase, ofEvent []int
	cases           map[string]int32 // nil while each new id sorts after the last
	current         int32            // the case of the previous row
	parts           []string
}

// NewTable finds the role of each column from its name and a sample of rows.
func NewTable(names []string, sample [][]string, options Options) (*Table, error) {
	if len(names) > MaxColumns {
		return nil, fmt.Errorf("there are more than the limit of %d columns; keep those that you need", MaxColumns)
	}
	h := &header{names: names, sample: sample}
	r, err := h.roles(options)
	if err != nil {
		return nil, err
	}
	t := &Table{Builder: NewBuilder(options), attributes: make([]*Attribute, len(names)), roles: r, series: absent}
	hasCase, hasActivity := r.id != absent, !slices.Contains(r.activity, absent)
	switch {
	case options.Series && (options.Columns.Value != "" || !hasCase && !hasActivity && len(h.numeric()) > 0):
		return t, t.addSeries(h)
	case !hasCase && !hasActivity:
		return nil, fmt.Errorf("there are no cases: no case or activity column is among %s; name them with --case-column and --activity-column", h.list(nil))
	case !hasCase:
		return nil, fmt.Errorf("there are no cases: no case column is among %s; name it with --case-column", h.list(nil))
	case !hasActivity:
		return nil, fmt.Errorf("there are no activity names: no activity column is among %s; name it with --activity-column", h.list(nil))
	}
	if name := h.name(r.end); name != "" && !IsNumber(name) && newClock(options).fits(name) {
		return nil, fmt.Errorf("the first row holds the time %q, so it is no header; add a row that names the columns", name)
	}
	var classifier []string
	for _, i := range r.activity {
		classifier = append(classifier, names[i])
	}
	t.Summary.Columns = Columns{
		Case: h.name(r.id), Activity: strings.Join(classifier, "+"), Resource: h.name(r.resource),
		Start: h.name(r.start), End: h.name(r.end), Lifecycle: h.name(r.lifecycle), Instance: h.name(r.instance),
	}
	return t, t.addAttributes(names)
}

func (t *Table) addAttributes(names []string) (err error) {
	taken := t.all()
	for i, column := range names {
		if slices.Contains(taken, i) {
			continue
		}
		name, ofCase := attributeName(column)
		set, columns := &t.ofEvents, &t.ofEvent
		if ofCase {
			set, columns = &t.ofCases, &t.ofCase
		}
		for set.byName[name] != nil {
			name += "." + strconv.Itoa(i+1)
		}
		if t.attributes[i], err = set.get(name, t.options); err != nil {
			return err
		}
		if t.attributes[i] != nil {
			*columns = append(*columns, i)
		}
	}
	return nil
}

func (t *Table) addSeries(h *header) (err error) {
	if given := t.options.Columns.Value; given != "" {
		if t.series = h.find(given, nil); t.series == absent {
			return suggest.Unknown("column", given, h.names)
		}
	} else if numeric := h.numeric(); len(numeric) == 1 {
		t.series = numeric[0]
	} else {
		return fmt.Errorf("there are no cases, and several columns of numbers among %s; name the columns of a log with --case-column and --activity-column, or a series with --value-column", h.list(nil))
	}
	name := cmp.Or(h.names[t.series], "value")
	t.Summary.Columns.Value = name
	values, err := t.ofCases.get(name, Options{})
	values.least, values.decimalComma = eventlog.Number, true
	t.attributes[t.series] = values
	return err
}

// Declare notes the kind that the file gives a column's values; see [Attribute.Declare].
func (t *Table) Declare(column int, kind eventlog.Kind) {
	if !t.isSeries() {
		t.attributes[column].Declare(kind)
	}
}

// AllowDecimalCommas lets attributes hold numbers such as 1,5, as a series always may.
func (t *Table) AllowDecimalCommas() {
	for _, a := range t.attributes {
		if a != nil {
			a.decimalComma = true
		}
	}
}

// Needs returns how many cells a row must have to fill every role.
func (t *Table) Needs() int { return 1 + max(slices.Max(t.all()), t.series) }

// HasActivity reports whether a row, which may be short, names an activity.
func (t *Table) HasActivity(cells []string) bool {
	i := t.roles.activity[0]
	return i != absent && i < len(cells) && cells[i] != ""
}

// IsTime reports whether a column holds the start or completion time.
func (t *Table) IsTime(column int) bool { return column == t.roles.start || column == t.roles.end }

func (t *Table) isSeries() bool { return t.series != absent }

// AddRow adds a row, which has a cell for every column.
func (t *Table) AddRow(cells []string) error {
	if t.isSeries() {
		return t.addValue(cells[t.series])
	}
	if cells[t.id] == "" {
		t.SetAside("no case id")
		return nil
	}
	if err := t.enterCase(cells[t.id]); err != nil {
		return err
	}
	for _, i := range t.ofCase {
		t.attributes[i].Add(t.current, cells[i])
	}
	cell := func(i int) string {
		if i == absent {
			return ""
		}
		return cells[i]
	}
	t.parts = t.parts[:0]
	for _, i := range t.roles.activity {
		t.parts = append(t.parts, cells[i])
	}
	record := Record{Classify(t.parts), cell(t.roles.resource), cell(t.roles.lifecycle), cell(t.roles.instance), cell(t.roles.start), cell(t.roles.end)}
	if record.Activity == "" && record == (Record{}) {
		return nil // the row that stands for a case with no events
	}
	row, err := t.Add(t.current, &record)
	for _, i := range t.ofEvent {
		t.attributes[i].Add(row, cells[i])
	}
	return err
}

// Classify returns the activity that the values of a classifier's keys make.
func Classify(parts []string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	if !slices.ContainsFunc(parts, func(part string) bool { return part != "" }) {
		return ""
	}
	return strings.Join(parts, "+")
}

// enterCase makes the case of that id, which may be new, the current one.
func (t *Table) enterCase(id string) (err error) {
	ids := t.log.IDs
	if len(ids) > 0 && ids[t.current] == id {
		return nil
	}
	if t.cases == nil && len(ids) > 0 && !sortsAfter(id, ids[t.current]) {
		t.cases = make(map[string]int32, len(ids))
		for c, known := range ids {
			t.cases[known] = int32(c)
		}
	}
	if c, known := t.cases[id]; known {
		t.current = c
		return nil
	}
	if t.current, err = t.NewCase(); err != nil {
		return err
	}
	if id = t.SetID(t.current, id); t.cases != nil {
		t.cases[id] = t.current
	}
	return nil
}

func (t *Table) addValue(text string) error {
	if !IsNumber(text) && !IsMissing(text) {
		return fmt.Errorf("%.60q in column %q is not a number; correct it, or choose another column with --value-column", text, t.Summary.Columns.Value)
	}
	c, err := t.NewCase()
	t.Summary.Records++
	t.attributes[t.series].Add(c, text)
	return err
}

// Log returns the log of the rows; see [Builder.Log].
func (t *Table) Log(ctx context.Context) (*eventlog.Log, Summary, error) {
	t.cases = nil
	log, summary, err := t.Builder.Log(ctx)
	if err == nil && t.isSeries() && (len(log.CaseAttributes) == 0 || log.CaseAttributes[0].Kind != eventlog.Number) {
		return nil, Summary{}, errors.New("the series has no numbers, or commas that could be decimal or group thousands; write its numbers like 1234.5")
	}
	return log, summary, err
}
