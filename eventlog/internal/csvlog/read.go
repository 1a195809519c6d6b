// Package csvlog reads and writes event logs as CSV. Most programs use it
// through package logfile, which also opens, decompresses and decodes files.
package csvlog

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// blockRows is about the most rows whose cells stay in the cache together.
const blockRows = 8192

// Read reads a table in UTF-8 whose cells are separated by commas, semicolons,
// tabs or bars. Cases come in the order of their first rows. It is quicker if r has a
// method Size, like that of a [bytes.Reader].
func Read(ctx context.Context, r io.Reader, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary, error) {
	return read(ctx, r, schema, chunks.BlockSize)
}

func read(ctx context.Context, r io.Reader, schema eventlog.Schema, blockSize int) (*eventlog.Log, eventlog.Summary, error) {
	buffered := bufio.NewReaderSize(r, sniffBytes)
	head, err := buffered.Peek(sniffBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, eventlog.Summary{}, err
	}
	d := sniff(string(head), err != nil, schema)
	p := &parser{dialect: d, schema: schema}
	rowBytes := float64(len(head)) / float64(1+bytes.Count(head, []byte{'\n'}))
	if sized, ok := r.(interface{ Size() int64 }); ok && len(head) > 0 {
		p.expected = int(1.1 * float64(sized.Size()) / rowBytes)
	}
	blockSize = min(blockSize, int(blockRows*max(rowBytes, 1)))
	if err := chunks.ParseLines(ctx, buffered, blockSize, p.split, p.useBlock); err != nil {
		return nil, eventlog.Summary{}, err
	}
	if p.table == nil {
		return nil, eventlog.Summary{}, errors.New("there are no cases: the file is empty")
	}
	log, summary, err := p.table.Log(ctx)
	if err == nil {
		summary.Doubts = append(summary.Doubts, records.SpoiltNumbers(log)...)
	}
	return log, summary, err
}

// A parser hands the rows below the header to a table.
type parser struct {
	dialect  dialect
	schema   eventlog.Schema
	expected int // rows, a few more than is likely

	seen       int // rows so far
	table      *records.Table
	hasHeader  atomic.Bool // the fields from table to quotesText are set for good
	header     []string
	bareHeader bool   // most of its names have no quotes
	quotesText []bool // for each column, that even a cell with a comma is quoted to mark text
	padded     []string
	// The shortest and the longest text in the last column.
	shortest, longest int
}

func (p *parser) use(found *rows) error {
	quoted := found.quoted
	for _, r := range found.rows {
		cells := found.cells[r.from:r.to]
		n := 0
		for ; n < len(quoted) && quoted[n] < r.to; n++ {
			quoted[n] -= r.from
		}
		if err := p.useRow(cells, quoted[:n], r); err != nil {
			return chunks.At(r.offset, err)
		}
		quoted = quoted[n:]
	}
	return nil
}

func (p *parser) useRow(cells []string, quoted []int, r row) (err error) {
	if p.table == nil {
		switch p.seen++; {
		case p.seen <= p.dialect.header:
			return nil
		case p.dialect.header >= 0:
			if p.bareHeader = 2*len(quoted) <= len(cells); !p.bareHeader && p.dialect.hasRowNames() {
				cells = append([]string{""}, cells...)
			}
			return p.useHeader(cells)
		}
		if err := p.useHeader([]string{"value"}); err != nil {
			return err
		}
	}
	if !slices.Contains(quoted[:min(len(quoted), 1)], 0) && p.table.SkipTotals(cells) {
		return nil
	}
	if r.manyLines && p.holdsRows(cells) {
		return errors.New(`a quote opens here and closes on a later line, so whole rows would vanish into one cell; remove it, or write the cell as """text"`)
	}
	if len(cells) != len(p.header) {
		if cells, err = p.fit(cells, r.unended); err != nil {
			return err
		}
	}
	if p.isHeader(cells) {
		return nil
	}
	if err := p.checkEnd(cells, r.unended); err != nil {
		return err
	}
	for _, i := range quoted {
		if i < len(cells) && p.marksText(i, cells[i]) {
			p.table.DeclareText(i, cells[i])
		}
	}
	return p.table.AddRow(cells)
}

// isHeader finds the header where files that were joined repeat it.
func (p *parser) isHeader(cells []string) bool {
	return strings.TrimPrefix(cells[0], "\uFEFF") == p.header[0] && slices.Equal(cells[1:], p.header[1:])
}

// marksText reports whether nothing else calls for the quotes around a cell. Our own writer relies on it.
func (p *parser) marksText(column int, cell string) bool {
	return p.bareHeader && cell != "" && (p.quotesText[column] || !strings.Contains(cell, ","))
}

// holdsRows reports whether a row's lines would be rows themselves but for its quotes.
func (p *parser) holdsRows(cells []string) bool {
	separator, found := string(p.dialect.separator), 0
	for line := range strings.FieldsFuncSeq(strings.Join(cells, separator), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if p.table.CouldBeRow(strings.Split(line, separator)) {
			found++
		}
	}
	return found > 1
}

func (p *parser) useHeader(cells []string) (err error) {
	for _, name := range cells {
		p.header = append(p.header, strings.Clone(name))
	}
	if p.table, err = records.NewTable(p.header, p.dialect.body(), p.schema); err != nil {
		return err
	}
	if p.dialect.separator != ',' {
		p.table.AllowDecimalCommas()
	}
	p.table.Expect(p.expected)
	p.table.NoteTitle(p.dialect.header)
	// In a table of our own, any other number in the column would show it by its quotes.
	p.quotesText, p.shortest = slices.Repeat([]bool{records.IsOwnHeader(p.header)}, len(p.header)), chunks.MaxToken
	for _, row := range p.dialect.body() {
		for i, cell := range row[:min(len(row), len(p.header))] {
			p.quotesText[i] = p.quotesText[i] && (strings.Contains(cell, ",") || !records.IsNumber(cell))
		}
	}
	p.hasHeader.Store(true)
	return nil
}

// fit gives a row the header's width, if only empty cells are extra or missing.
func (p *parser) fit(cells []string, unended bool) ([]string, error) {
	width := len(p.header)
	switch {
	case len(cells) > width && strings.Join(cells[width:], "") == "":
		return cells[:width], nil
	case len(cells) > width:
		return nil, fmt.Errorf("the row has %d cells and the header %d; put quotes around cells that hold %q", len(cells), width, p.dialect.separator)
	case len(cells) < p.table.Needs() || unended && p.header[width-1] != "":
		return nil, fmt.Errorf("the row has %d cells and the header %d; the file may be cut off; complete or remove the row", len(cells), width)
	}
	p.padded = append(append(p.padded[:0], cells...), make([]string, width-len(cells))...)
	return p.padded, nil
}

// checkEnd catches a file that is cut off inside its last time, where what is
// left may still be a time.
func (p *parser) checkEnd(cells []string, unended bool) error {
	last := cells[len(cells)-1]
	if unended && p.shortest == p.longest && len(last) < p.shortest && p.table.IsTime(len(cells)-1) {
		return fmt.Errorf("the file seems cut off in the time %q; if it is whole, end it with a line break", last)
	}
	p.shortest, p.longest = min(p.shortest, len(last)), max(p.longest, len(last))
	return nil
}
