package records

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
)

// MaxColumns is the most columns of a table.
const MaxColumns = 10_000

// A Table makes a log of the rows of a CSV file, a Parquet table or a sheet.
type Table struct {
	*Builder
	roles        roles
	attributes   []*Attribute // of each column, or nil
	series       int          // the column of a series, or absent
	caseColumns  []*caseColumn
	eventColumns []int // those with an attribute
	takesBatches bool
	probe        *clock           // for cells that may be no time
	cases        map[string]int32 // nil while each new id sorts after the last
	current      int32            // the case of the previous row
}

// NewTable finds the role of each column from its name and a sample of rows.
func NewTable(names []string, sample [][]string, schema eventlog.Schema) (*Table, error) {
	if len(names) > MaxColumns {
		return nil, fmt.Errorf("there are more than the limit of %d columns; keep those that you need", MaxColumns)
	}
	h := newHeader(names, sample)
	r, err := h.roles(schema)
	if err != nil {
		return nil, err
	}
	t := &Table{Builder: NewBuilder(schema), attributes: make([]*Attribute, len(names)), roles: r, series: absent, probe: newClock(schema, "")}
	if schema.Series && (schema.Columns.Value != "" || r.id == absent && r.activity == nil && h.numeric() != nil) {
		t.takesBatches = true
		return t, t.beginSeries(h)
	}
	if !r.isLog() {
		return nil, h.errNoLog(r)
	}
	if name := h.name(r.end...); !IsNumber(name) && t.probe.fits(name) {
		return nil, fmt.Errorf("the first row holds the time %q, so it is no header; add a row that names the columns", name)
	}
	t.Summary.Columns = eventlog.Columns{
		Case: h.name(r.id), Activity: h.name(r.activity...), Resource: h.name(r.resource),
		Start: h.name(r.start...), End: h.name(r.end...), Lifecycle: h.name(r.lifecycle), Instance: h.name(r.instance),
	}
	if h.doubt != "" {
		t.Doubtf("%s", h.doubt)
	}
	t.takesBatches = t.suitsBatches()
	return t, t.addAttributes(h)
}

func (t *Table) addAttributes(h *header) (err error) {
	taken := t.roles.all()
	for i, column := range h.names {
		switch {
		case slices.Contains(taken, i):
			continue
		case h.numbering[i]:
			t.ofEvents.numbered = true
			continue
		case rowNumbers.MatchString(column):
			column = columnName(i)
		}
		name, ofCase := attributeName(column)
		set := &t.ofEvents
		if ofCase {
			set = &t.ofCases
		}
		switch t.attributes[i], err = set.get(set.unused(name, i)); {
		case err != nil:
			return err
		case t.attributes[i] == nil:
		case ofCase:
			t.caseColumns = append(t.caseColumns, &caseColumn{index: i, first: t.attributes[i]})
		default:
			t.eventColumns = append(t.eventColumns, i)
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

// DeclareText notes that the file marks one value as text; see [Attribute.DeclareValue].
func (t *Table) DeclareText(column int, value string) {
	if !t.isSeries() {
		t.attributes[column].DeclareValue(eventlog.Text, value)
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

// NoteTitle tells of the rows above the header, if there are any.
func (t *Table) NoteTitle(rows int) {
	if rows > 0 {
		t.Notef("rows skipped above the header: %d", rows)
	}
}

// Needs returns how many cells a row must have. Only attributes and the
// resource may be left off its end.
func (t *Table) Needs() int {
	r := t.roles
	r.resource = absent
	return 1 + max(slices.Max(r.all()), t.series)
}

var totalLabel = regexp.MustCompile(`(?i)^((grand |sub)?totals?|sum):?$`)

// IsTotalLabel reports whether text may begin a spreadsheet's row of sums.
func IsTotalLabel(text string) bool { return text >= "A" && totalLabel.MatchString(text) }

// SkipTotals sets aside a row, which may be short, if it is one of sums.
func (t *Table) SkipTotals(cells []string) bool {
	if columns := t.roles.activity; columns != nil && cell(cells, columns[0]) != "" || !IsTotalLabel(cells[0]) {
		return false
	}
	t.SetAside("a row of totals")
	return true
}

// CouldBeRow reports whether cells have a time where a row does, or, if rows
// have none, are as many as a row's.
func (t *Table) CouldBeRow(cells []string) bool {
	if t.roles.end == nil {
		return len(cells) == len(t.attributes)
	}
	return len(cells) >= t.Needs() && (t.probe.fits(joinTime(cells, t.roles.end)) || t.probe.fits(joinTime(cells, t.roles.start)) ||
		len(cells) == len(t.attributes) && IsNumber(cells[t.roles.end[0]]))
}

// IsTime reports whether a column holds the start or completion time.
func (t *Table) IsTime(column int) bool {
	return slices.Contains(t.roles.start, column) || slices.Contains(t.roles.end, column)
}

// AddRow adds a row, which has a cell for every column.
func (t *Table) AddRow(cells []string) (err error) {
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
	row, record := int32(-1), t.roles.record(cells)
	// A row with nothing of an event stands for a case with no events.
	if record.Activity != "" || record != (Record{}) || slices.ContainsFunc(t.eventColumns, func(i int) bool { return cells[i] != "" }) {
		row, err = t.Add(t.current, &record)
	}
	for _, column := range t.caseColumns {
		column.add(t.current, row, cells[column.index])
	}
	for _, i := range t.eventColumns {
		t.attributes[i].Add(row, cells[i])
	}
	return err
}

func (r *roles) record(cells []string) Record {
	return Record{
		Activity: Join(pick(make([]string, 0, 2), cells, r.activity), "+"), Start: joinTime(cells, r.start), End: joinTime(cells, r.end),
		Resource: cell(cells, r.resource), Lifecycle: cell(cells, r.lifecycle), Instance: cell(cells, r.instance),
	}
}

// pick appends the cells of some columns.
func pick(parts, cells []string, columns []int) []string {
	for _, i := range columns {
		parts = append(parts, cells[i])
	}
	return parts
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
	if isRounded(id) {
		return fmt.Errorf("a spreadsheet has rounded the case id %.40q, so cases would merge; export the log again with its ids as text", id)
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
	for _, column := range t.caseColumns {
		if err := t.settleCaseColumn(column); err != nil {
			return nil, eventlog.Summary{}, err
		}
	}
	if t.caseColumns = nil; !t.isSeries() && len(t.log.IDs) > 0 && every(endsInPadding)(t.log.IDs) {
		t.Doubtf("every case id has only zeros after its 15th digit, as when a spreadsheet has rounded them; if so, cases have merged")
	}
	log, summary, err := t.Builder.Log(ctx)
	if err == nil && t.isSeries() {
		err = checkSeries(log)
	}
	return log, summary, err
}
