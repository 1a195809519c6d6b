package xlsxlog

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
	"github.com/driftbench/driftbench/internal/suggest"
)

const (
	sampleRows  = 1000
	sampleBytes = 8 << 20 // of memory
	maxTitle    = 50      // rows above the header
	maxSheets   = 1000
)

// A head is what the first rows of a sheet show of its table.
type head struct {
	sheet
	header int // its index among the rows that have a value, or -1 for bare numbers
	margin int // the columns to the left of the table
	names  []string
	sample [][]string
	isLog  bool // the header names a case and an activity column
}

// choose returns the sheet that the user named, or else the one that holds a log,
// and the names of the others that hold anything.
func (b *book) choose(ctx context.Context, schema eventlog.Schema) (best head, others []string, err error) {
	if len(b.sheets) > maxSheets {
		return best, nil, fmt.Errorf("there are more than the limit of %d sheets; save the log's as a file of its own", maxSheets)
	}
	if schema.Sheet != "" {
		s, err := b.named(schema.Sheet)
		if err == nil {
			best, err = b.headOf(ctx, s, schema)
		}
		return best, nil, err
	}
	var rivals []string
	for _, s := range b.sheets {
		h, err := b.headOf(ctx, s, schema)
		if errors.Is(err, errEmpty) {
			continue
		} else if err != nil {
			return best, nil, err
		}
		others = append(others, s.name)
		switch order := slices.Compare(h.rank(), best.rank()); {
		case order > 0 || rivals == nil:
			best, rivals = h, []string{s.name}
		case order == 0:
			rivals = append(rivals, s.name)
		}
	}
	switch {
	case rivals == nil:
		return best, nil, errEmpty
	case len(rivals) > 1:
		return best, nil, fmt.Errorf("any of the sheets %s could hold the log; name one with --sheet", records.Some(rivals))
	case len(others) == 1:
		return best, nil, nil
	}
	return best, slices.DeleteFunc(others, func(name string) bool { return name == best.name }), nil
}

// rank prefers a log's header with rows below it, then a sheet that is shown, and
// then a table of several columns.
func (h head) rank() []int {
	var rank []int
	for _, merit := range []bool{h.isLog && h.sample != nil, !h.hidden, len(h.names) > 1 && h.sample != nil} {
		if rank = append(rank, 0); merit {
			rank[len(rank)-1] = 1
		}
	}
	return rank
}

func (b *book) named(name string) (sheet, error) {
	var names []string
	for _, s := range b.sheets {
		if strings.EqualFold(s.name, name) {
			return s, nil
		}
		names = append(names, s.name)
	}
	if n, err := strconv.Atoi(name); err == nil && n >= 1 && n <= len(b.sheets) {
		return b.sheets[n-1], nil
	}
	return sheet{}, suggest.Unknown("sheet", name, names)
}

var (
	errEnough = errors.New("the sample is full")
	errEmpty  = errors.New("there are no cases: no cell has a value")
)

func (b *book) headOf(ctx context.Context, s sheet, schema eventlog.Schema) (head, error) {
	var rows [][]string
	size := 0
	_, err := b.rows(ctx, s, func(_ int, cells []string) error {
		row := make([]string, len(cells))
		for i, cell := range cells {
			row[i], size = strings.Clone(cell), size+16+len(cell)
		}
		if rows = append(rows, row); len(rows) == sampleRows || size > sampleBytes {
			return errEnough
		}
		return nil
	})
	if err != nil && !errors.Is(err, errEnough) {
		return head{}, fmt.Errorf("sheet %q: %w", s.name, err)
	} else if rows == nil {
		return head{}, errEmpty
	}
	return layOut(s, rows, schema), nil
}

// layOut finds the header: the first row that names a case and an activity
// column, or else the first that is mostly as full as the fullest.
func layOut(s sheet, rows [][]string, schema eventlog.Schema) head {
	h, top := head{sheet: s}, rows[:min(len(rows), maxTitle)]
	h.header = slices.IndexFunc(top, func(row []string) bool { return records.IsHeader(row, schema) })
	if h.isLog = h.header >= 0; !h.isLog {
		var filled []int
		for _, row := range top {
			filled = append(filled, len(slices.DeleteFunc(slices.Clone(row), func(cell string) bool { return cell == "" })))
		}
		h.header = slices.IndexFunc(filled, func(n int) bool { return 2*n > slices.Max(filled) })
	}
	rows = rows[h.header:]
	h.margin = records.MaxColumns
	width := 0
	for _, row := range rows {
		h.margin, width = min(h.margin, slices.IndexFunc(row, isFilled)), max(width, len(row))
	}
	for _, row := range rows {
		h.sample = append(h.sample, row[h.margin:])
	}
	if first := h.sample[0]; len(first) == 1 && records.IsNumber(first[0]) {
		h.header, h.names = h.header-1, []string{"value"}
	} else if h.names, h.sample = widen(first, width-h.margin), h.sample[1:]; len(h.sample) == 0 {
		h.sample = nil
	}
	return h
}

func (h head) newTable(schema eventlog.Schema) (*records.Table, error) {
	table, err := records.NewTable(h.names, h.sample, schema)
	if err != nil {
		return nil, err
	}
	table.AllowDecimalCommas() // in numbers that are stored as text
	table.NoteTitle(h.header)
	return table, nil
}
