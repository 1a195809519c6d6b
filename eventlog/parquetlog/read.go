// Package parquetlog reads and writes event logs as Parquet, the format that
// pandas, Polars and R's arrow load fastest. The table has the columns of a CSV
// log. Most programs use this package through package logfile.
package parquetlog

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const batchRows = 512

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
		if cause := recover(); cause != nil { // the decoders trust the sizes and indices in a page
			err = current.blame(damaged(fmt.Errorf("%v", cause)))
		}
	}()
	r := &reader{schema: schema, layout: layout{places: map[string]int{}}, values: make([]parquet.Value, batchRows)}
	size := 0
	for _, current = range parts {
		s, err := r.open(current)
		if err != nil {
			return nil, summary, current.blame(err)
		}
		r.sources, size = append(r.sources, s), size+len(current.Data)
	}
	r.budget = unpackLimit(size)
	r.cells = slices.Collect(slices.Chunk(make([]string, batchRows*len(r.names)), max(len(r.names), 1)))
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

// A reader hands rows to a table as text, just as a CSV file would.
type reader struct {
	schema eventlog.Schema
	layout
	sources []source
	table   *records.Table
	rows    int // so far, in the part being read
	budget  int // the bytes of text that the table may still unpack to
	values  []parquet.Value
	cells   [][]string // of a batch, by row
}

func (r *reader) readPart(ctx context.Context, s source) error {
	r.rows = 0
	for _, row := range r.cells {
		clear(row)
		for place, value := range s.keys {
			row[place] = value
		}
	}
	for _, group := range s.file.RowGroups() {
		if err := r.readGroup(ctx, s.columns, group); err != nil {
			return err
		}
	}
	for _, c := range s.columns {
		c.source, c.text = nil, nil
	}
	return nil
}

func (r *reader) readGroup(ctx context.Context, columns []*column, group parquet.RowGroup) error {
	for _, c := range columns {
		c.source = parquet.NewColumnChunkValueReader(group.ColumnChunks()[c.index])
		defer c.source.Close()
	}
	for left := group.NumRows(); left > 0; left -= batchRows {
		batch := r.cells[:min(left, batchRows)]
		r.budget -= (rowCost + len(r.names) - len(columns)) * len(batch)
		for _, c := range columns {
			if err := r.readColumn(c, batch); err != nil {
				return err
			}
		}
		if err := cmp.Or(ctx.Err(), r.addRows(batch)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readColumn(c *column, batch [][]string) error {
	c.text = c.text[:0]
	for len(batch) > 0 {
		n, err := c.source.ReadValues(r.values[:len(batch)])
		if n == 0 {
			return damaged(cmp.Or(err, io.ErrUnexpectedEOF))
		}
		for row, value := range r.values[:n] {
			from := len(c.text)
			if !value.IsNull() {
				c.text = c.append(c.text, value)
			}
			batch[row][c.place] = chunks.View(c.text[from:])
			if r.budget -= 1 + len(c.text) - from; r.budget < 0 {
				return errBomb
			}
		}
		batch = batch[n:]
	}
	if !utf8.Valid(c.text) || bytes.IndexByte(c.text, 0) >= 0 {
		return fmt.Errorf("column %q holds bytes that are not text; drop it", c.name)
	}
	return nil
}

func (r *reader) addRows(batch [][]string) (err error) {
	if r.table == nil {
		if r.table, err = records.NewTable(r.names, batch, r.schema); err != nil {
			return err
		}
		for _, s := range r.sources {
			for _, c := range s.columns {
				r.table.Declare(c.place, c.kind)
			}
		}
	}
	for _, row := range batch {
		r.rows++
		if err := r.table.AddRow(row); err != nil {
			return fmt.Errorf("row %d: %w", r.rows, err)
		}
	}
	return nil
}
