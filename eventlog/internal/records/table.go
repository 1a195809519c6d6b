package records

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// MaxColumns is the most columns of a table.
const MaxColumns = 10_000

// A Table makes a log of the rows of a CSV or Parquet file.
type Table struct {
	*Builder
	roles                     roles
	attributes                []*Attribute     // of each column, or nil
	series                    int              // the column of a series, or absent
	caseColumns, eventColumns []int            // those with an attribute
	cases                     map[string]int32 // nil while each new id sorts after the last
	current                   int32            // the case of the previous row
}

// NewTable finds the role of each column from its name and a sample of rows.
func NewTable(names []string, sample [][]string, schema eventlog.Schema) (*Table, error) {
	if len(names) > MaxColumns {
		return nil, fmt.Errorf("there are more than the limit of %d columns; keep those that you need", MaxColumns)
	}
	h := &header{names: names, sample: sample}
	r, err := h.roles(schema)
	if err != nil {
		return nil, err
	}
	t := &Table{Builder: NewBuilder(schema), attributes: make([]*Attribute, len(names)), roles: r, series: absent}
	if schema.Series && (schema.Columns.Value != "" || r.id == absent && r.activity == nil && h.numeric() != nil) {
		return t, t.beginSeries(h)
	}
	if !r.isLog() {
		return nil, h.errNoLog(r)
	}
	if name := h.name(r.end...); !IsNumber(name) && newClock(schema, "").fits(name) {
		return nil, fmt.Errorf("the first row holds the time %q, so it is no header; add a row that names the columns", name)
	}
	t.Summary.Columns = eventlog.Columns{
		Case: h.name(r.id), Activity: h.name(r.activity...), Resource: h.name(r.resource),
		Start: h.name(r.start...), End: h.name(r.end...), Lifecycle: h.name(r.lifecycle), Instance: h.name(r.instance),
	}
	return t, t.addAttributes(names)
}

func (t *Table) addAttributes(names []string) (err error) {
	taken := t.roles.all()
	for i, column := range names {
		if slices.Contains(taken, i) {
			continue
		}
		name, ofCase := attributeName(column)
		set, columns := &t.ofEvents, &t.eventColumns
		if ofCase {
			set, columns = &t.ofCases, &t.caseColumns
		}
		for set.byName[name] != nil {
			name += "." + strconv.Itoa(i+1)
		}
		if t.attributes[i], err = set.get(name); err != nil {
			return err
		}
		if t.attributes[i] != nil {
			*columns = append(*columns, i)
		}
	}
	return nil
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

// Needs returns how many cells a row must have. Only attributes and the
// resource may be left off its end.
func (t *Table) Needs() int {
	r := t.roles
	r.resource = absent
	return 1 + max(slices.Max(r.all()), t.series)
}

// HasActivity reports whether a row, which may be short, names an activity.
func (t *Table) HasActivity(cells []string) bool {
	columns := t.roles.activity
	return columns != nil && columns[0] < len(cells) && cells[columns[0]] != ""
}

// IsTime reports whether a column holds the start or completion time.
func (t *Table) IsTime(column int) bool {
	return slices.Contains(t.roles.start, column) || slices.Contains(t.roles.end, column)
}

// AddRow adds a row, which has a cell for every column.
func (t *Table) AddRow(cells []string) error {
	if t.isSeries() {
		return t.addValue(cells[t.series])
	}
	if cells[t.roles.id] == "" {
		t.SetAside("no case id")
		return nil
	}
	if err := t.enterCase(cells[t.roles.id]); err != nil {
		return err
	}
	for _, i := range t.caseColumns {
		t.attributes[i].Add(t.current, cells[i])
	}
	record := t.roles.record(cells)
	if record.Activity == "" && record == (Record{}) && !slices.ContainsFunc(t.eventColumns, func(i int) bool { return cells[i] != "" }) {
		return nil // the row that stands for a case with no events
	}
	row, err := t.Add(t.current, &record)
	for _, i := range t.eventColumns {
		t.attributes[i].Add(row, cells[i])
	}
	return err
}

func (r *roles) record(cells []string) Record {
	cell := func(i int) string {
		if i == absent {
			return ""
		}
		return cells[i]
	}
	joined := func(columns []int, separator string) string {
		parts := make([]string, 0, 2)
		for _, i := range columns {
			parts = append(parts, cells[i])
		}
		return Join(parts, separator)
	}
	return Record{
		Activity: joined(r.activity, "+"), Start: joined(r.start, " "), End: joined(r.end, " "),
		Resource: cell(r.resource), Lifecycle: cell(r.lifecycle), Instance: cell(r.instance),
	}
}

// Join joins the parts of an activity or a time, and gives "" if all are empty.
func Join(parts []string, separator string) string {
	if len(parts) == 1 {
		return parts[0]
	}
	if !slices.ContainsFunc(parts, func(part string) bool { return part != "" }) {
		return ""
	}
	return strings.Join(parts, separator)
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

// Log returns the log of the rows; see [Builder.Log].
func (t *Table) Log(ctx context.Context) (*eventlog.Log, eventlog.Summary, error) {
	t.cases = nil
	log, summary, err := t.Builder.Log(ctx)
	if err == nil && t.isSeries() {
		err = checkSeries(log)
	}
	return log, summary, err
}
