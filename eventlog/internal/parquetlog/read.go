// Package parquetlog reads and writes event logs as Parquet, the format that
// pandas, Polars and R's arrow load fastest. The table has the columns of a CSV
// log. Most programs use this package through package logfile.
package parquetlog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const (
	// sampleRows is how many rows show the roles of the columns.
	sampleRows = 512
	batchRows  = 1 << 13
)

// Read reads the Parquet file in data. Cases come in the order of their first
// rows. The fields of structs get dotted names; lists and maps are left out.
func Read(ctx context.Context, data []byte, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary, error) {
	return ReadParts(ctx, []Part{{Data: data}}, schema)
}

// ReadParts does what [Read] does for the files of one table, in the given order.
// A column that a part lacks is absent in its rows.
func ReadParts(ctx context.Context, parts []Part, schema eventlog.Schema) (log *eventlog.Log, summary eventlog.Summary, err error) {
	var current Part
	defer func() {
		if cause := asDamage(recover()); cause != nil {
			err = current.blame(cause)
		}
	}()
	r := &reader{schema: schema, layout: layout{places: map[string]int{}}}
	size := 0
	for _, current = range parts {
		s, err := r.open(current)
		if err != nil {
			return nil, summary, current.blame(err)
		}
		r.sources, size = append(r.sources, s), size+len(current.Data)
	}
	r.budget = unpackLimit(size)
	for _, s := range r.sources {
		current = s.Part
		if err := r.readPart(ctx, s); err != nil {
			return nil, summary, current.blame(err)
		}
	}
	if r.table == nil {
		return nil, summary, errors.New("there are no cases: the table has no rows")
	}
	if r.repeated != nil {
		r.table.Notef("nested lists and maps left out: %s", records.Some(r.repeated))
	}
	return r.table.Log(ctx)
}

func damaged(cause error) error {
	return fmt.Errorf("the Parquet data is cut off or damaged (%w); get the whole file", cause)
}

// asDamage makes an error of a panic, if there was one: the decoders trust the sizes and indices in a page.
func asDamage(cause any) error {
	if cause == nil {
		return nil
	}
	return damaged(fmt.Errorf("%v", cause))
}

// A reader hands rows to a table, to which they mean what their text would in a CSV file.
type reader struct {
	schema eventlog.Schema
	layout
	sources []source
	table   *records.Table
	budget  int // the bytes of text that the table may still unpack to

	rows  int // so far, in the part being read
	batch records.Batch
}

// A feed hands out the cells of a column.
type feed struct {
	*decoder
	page *page
	left records.Column // of the page
}

func (r *reader) readPart(ctx context.Context, s source) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	feeds := make([]feed, len(s.columns))
	for i, c := range s.columns {
		feeds[i].decoder = decode(ctx, c, s.file.RowGroups())
	}
	// A column that the part lacks has the same text in every row.
	same, constant := make([]int32, batchRows), make([]records.Column, len(r.names))
	for i := range constant {
		constant[i] = records.Column{Codes: same, Dictionary: &records.Dictionary{Texts: []string{s.keys[i]}}}
	}
	var sample [][]string
	r.rows, r.batch.Columns = 0, make([]records.Column, len(r.names))
	for left := s.rows(); left > 0; left -= r.batch.Rows {
		if r.batch.Rows = min(left, batchRows); r.table == nil {
			r.batch.Rows = min(left, sampleRows-len(sample))
		}
		if err := cmp.Or(r.fill(feeds, constant), ctx.Err()); err != nil {
			return err
		}
		if r.table != nil {
			if err := r.addBatch(); err != nil {
				return err
			}
			continue
		}
		for i := range r.batch.Rows {
			sample = append(sample, r.batch.Cells(nil, i, new([]byte)))
		}
		if len(sample) == sampleRows || r.batch.Rows == left {
			if err := r.begin(sample); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s source) rows() (rows int) {
	for _, group := range s.file.RowGroups() {
		rows += int(min(max(group.NumRows(), 0), math.MaxInt32))
	}
	return rows
}

// fill sets the next batch, which it shortens so that it lies in one page of each column.
func (r *reader) fill(feeds []feed, constant []records.Column) error {
	for i := range feeds {
		f := &feeds[i]
		for f.left.Len() == 0 {
			if f.page != nil {
				f.empty <- f.page
			}
			if f.page = <-f.full; f.page.err != nil {
				return f.page.err
			}
			f.left, r.budget = f.page.Column, r.budget-f.page.bytes
		}
		r.batch.Rows = min(r.batch.Rows, f.left.Len())
	}
	for i, c := range constant {
		r.batch.Columns[i] = c.Cut(r.batch.Rows)
	}
	for i := range feeds {
		r.batch.Columns[feeds[i].place] = feeds[i].left.Cut(r.batch.Rows)
	}
	if r.budget -= (rowCost + len(r.names)) * r.batch.Rows; r.budget < 0 {
		return errBomb
	}
	return nil
}

// begin makes the table of its first rows.
func (r *reader) begin(sample [][]string) (err error) {
	if r.table, err = records.NewTable(r.names, sample, r.schema); err != nil {
		return err
	}
	rows := 0
	for _, s := range r.sources {
		rows += s.rows()
		for _, c := range s.columns {
			r.table.Declare(c.place, c.kind)
		}
	}
	r.table.Expect(min(rows, r.budget/rowCost))
	for _, row := range sample {
		if err := r.addRow(row); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addBatch() error {
	if r.table.Takes(&r.batch) {
		row, err := r.table.AddBatch(&r.batch)
		if err != nil {
			return fmt.Errorf("row %d: %w", r.rows+row+1, err)
		}
		r.rows += r.batch.Rows
		return nil
	}
	var cells []string
	var text []byte
	for i := range r.batch.Rows {
		text = text[:0]
		cells = r.batch.Cells(cells[:0], i, &text)
		if err := r.addRow(cells); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) addRow(cells []string) error {
	r.rows++
	if err := r.table.AddRow(cells); err != nil {
		return fmt.Errorf("row %d: %w", r.rows, err)
	}
	return nil
}
