package records

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/internal/suggest"
)

// absent is the index of a column that a table lacks.
const absent = -1

// A header finds columns by their names, and by a sample of their values.
type header struct {
	names  []string
	sample [][]string
	err    error  // about the first column that the user named in vain
	doubt  string // about the roles
	// numbering says which columns hold the numbers of rows.
	numbering []bool
}

// newHeader finds the columns of row numbers, and names any other that has no name.
func newHeader(names []string, sample [][]string) *header {
	h := &header{names: slices.Clone(names), sample: sample, numbering: make([]bool, len(names))}
	leading := true
	for i, name := range names {
		if rowNumbers.MatchString(name) || leading && unnamed.MatchString(name) {
			values := h.values(i)
			h.numbering[i] = values != nil && every(func(value string) bool { _, ok := parseInteger(value); return ok })(values)
		}
		if leading = leading && h.numbering[i]; name == "" {
			h.names[i] = columnName(i)
		}
	}
	return h
}

func columnName(i int) string { return "column " + strconv.Itoa(i+1) }

// cell returns what a row, which may be short, has in a column, which may be absent.
func cell(row []string, column int) string {
	if uint(column) >= uint(len(row)) {
		return ""
	}
	return row[column]
}

// IsHeader reports whether a row names a case and an activity column.
func IsHeader(row []string, schema eventlog.Schema) bool {
	h := header{names: row}
	names := func(given string, usual []string) bool {
		_, err := strconv.Atoi(given)
		return err != nil && h.find(given, usual) != absent
	}
	activity, _, _ := strings.Cut(cmp.Or(schema.Classifier, schema.Columns.Activity), "+")
	return len(row) <= MaxColumns && names(schema.Columns.Case, caseNames) && names(activity, activityNames)
}

// find returns the column that the user gave, or else the one with a usual name.
func (h *header) find(given string, usual []string) int {
	if given == "" {
		best, rank := absent, len(usual)
		for i, name := range h.names {
			if r := slices.Index(usual[:rank], plain(name)); r >= 0 {
				best, rank = i, r
			}
		}
		return best
	}
	if i := slices.Index(h.names, given); i >= 0 {
		return i
	}
	if i := slices.IndexFunc(h.names, func(name string) bool { return strings.EqualFold(name, given) }); i >= 0 {
		return i
	}
	if n, err := strconv.Atoi(given); err == nil && n >= 1 && n <= len(h.names) {
		return n - 1
	}
	if given != eventlog.NoColumn && h.err == nil {
		h.err = suggest.Unknown("column", given, h.names)
	}
	return absent
}

// findAll is like find, but takes several names joined by "+".
func (h *header) findAll(given string, usual []string) []int {
	names := strings.Split(given, "+")
	if slices.Contains(h.names, given) {
		names = []string{given}
	}
	var columns []int
	for _, name := range names {
		if i := h.find(strings.TrimSpace(name), usual); i != absent {
			columns = append(columns, i)
		}
	}
	return columns
}

// values returns what the sample has in a column, without the missing values.
func (h *header) values(column int) []string {
	var values []string
	for _, row := range h.sample {
		if value := cell(row, column); !IsMissing(value) {
			values = append(values, value)
		}
	}
	return values
}

// where returns the columns, apart from row numbers and those taken, whose values fit.
func (h *header) where(taken []int, fit func(values []string) bool) []int {
	var columns []int
	for i := range h.names {
		if h.numbering[i] || slices.Contains(taken, i) {
			continue
		}
		if values := h.values(i); len(values) > 0 && fit(values) {
			columns = append(columns, i)
		}
	}
	return columns
}

// every makes a test of all values from a test of one.
func every(fits func(value string) bool) func(values []string) bool {
	return func(values []string) bool {
		return !slices.ContainsFunc(values, func(value string) bool { return !fits(value) })
	}
}

// name returns the names of some columns as a flag would give them.
func (h *header) name(columns ...int) string {
	var names []string
	for _, i := range columns {
		if i != absent {
			names = append(names, h.names[i])
		}
	}
	return strings.Join(names, "+")
}

// list quotes the names of some columns, or of all for nil.
func (h *header) list(columns []int) string {
	var names []string
	for i, name := range h.names {
		if columns == nil || slices.Contains(columns, i) {
			names = append(names, name)
		}
	}
	return Some(names)
}

// Some quotes names for a message, and cuts a long list short.
func Some(names []string) string {
	const most = 30
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", name))
	}
	if len(names) > most {
		quoted = append(quoted, "...")
	}
	return strings.Join(quoted, ", ")
}

// flag returns a flag that names some columns, ready to paste. It gives their
// numbers where a shell might act on their names.
func (h *header) flag(flag string, columns ...int) string {
	if name := h.name(columns...); !strings.ContainsAny(name, "$`!%\"\\") && strconv.Quote(name) == `"`+name+`"` {
		return fmt.Sprintf("%s %q", flag, name)
	}
	var numbers []string
	for _, i := range columns {
		numbers = append(numbers, strconv.Itoa(i+1))
	}
	return flag + " " + strings.Join(numbers, "+")
}
