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
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const batchRows = 512

// Read reads the Parquet file in data. Cases come in the order of their first
// rows. Lists, maps and structs are left out.
func Read(ctx context.Context, data []byte, schema eventlog.Schema) (log *eventlog.Log, summary eventlog.Summary, err error) {
	defer func() {
		if cause := recover(); cause != nil { // the decoders trust the sizes and indices in a page
			err = damaged(fmt.Errorf("%v", cause))
		}
	}()
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)),
		parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true), parquet.FileCompressionCodecs(boundedCodecs...))
	if err != nil {
		return nil, summary, damaged(err)
	}
	if err := checkPages(file.Metadata(), data); err != nil {
		return nil, summary, err
	}
	r, err := newReader(file, schema)
	if err != nil {
		return nil, summary, err
	}
	for _, group := range file.RowGroups() {
		if err := r.readGroup(ctx, group); err != nil {
			return nil, summary, err
		}
	}
	if r.table == nil {
		return nil, summary, errors.New("there are no cases: the table has no rows")
	}
	if len(r.nested) > 0 {
		r.table.Notef("nested columns left out: %s", strings.Join(r.nested, ", "))
	}
	return r.table.Log(ctx)
}

func damaged(cause error) error {
	return fmt.Errorf("the Parquet data is cut off or damaged (%w); get the whole file", cause)
}

// A reader hands rows to a table as text, just as a CSV file would.
type reader struct {
	schema  eventlog.Schema
	columns []*column
	nested  []string
	table   *records.Table
	rows    int
	budget  int // the bytes of text that the file may still unpack to
	values  []parquet.Value
	cells   [][]string // of a batch, by row
}

// A column is a flat column of the file.
type column struct {
	name  string
	index int
	cellFormat
	source parquet.ColumnChunkValueReader
	text   []byte // behind the cells of a batch
}

func newReader(file *parquet.File, schema eventlog.Schema) (*reader, error) {
	r := &reader{schema: schema, budget: unpackLimit(int(file.Size())), values: make([]parquet.Value, batchRows)}
	for _, c := range file.Root().Columns() {
		if !c.Leaf() || c.Repeated() {
			r.nested = append(r.nested, c.Name())
		} else {
			r.columns = append(r.columns, &column{name: c.Name(), index: c.Index(), cellFormat: formatOf(c.Type())})
		}
	}
	if len(r.columns) == 0 || len(r.columns) > records.MaxColumns {
		return nil, fmt.Errorf("the table has %d flat columns; a log needs 1 to %d", len(r.columns), records.MaxColumns)
	}
	r.cells = slices.Collect(slices.Chunk(make([]string, batchRows*len(r.columns)), len(r.columns)))
	return r, nil
}

func (r *reader) readGroup(ctx context.Context, group parquet.RowGroup) error {
	for _, c := range r.columns {
		c.source = parquet.NewColumnChunkValueReader(group.ColumnChunks()[c.index])
		defer c.source.Close()
	}
	for left := group.NumRows(); left > 0; left -= batchRows {
		batch := r.cells[:min(left, batchRows)]
		r.budget -= rowCost * len(batch)
		for i := range r.columns {
			if err := r.readColumn(i, batch); err != nil {
				return err
			}
		}
		if err := cmp.Or(ctx.Err(), r.addRows(batch)); err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) readColumn(i int, batch [][]string) error {
	c := r.columns[i]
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
			batch[row][i] = chunks.View(c.text[from:])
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
		var names []string
		for _, c := range r.columns {
			names = append(names, c.name)
		}
		if r.table, err = records.NewTable(names, batch, r.schema); err != nil {
			return err
		}
		for i, c := range r.columns {
			r.table.Declare(i, c.kind)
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
