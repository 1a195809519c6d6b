// Package xlsxlog reads event logs from workbooks in Office Open XML (.xlsx).
// Most programs use it through package logfile.
package xlsxlog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// Read reads the workbook whose unpacked parts are in files. Its rows may hold up
// to limit bytes of text, where every cell counts for one more. Cases come in the
// order of their first rows. A formula gives the value that was saved with it.
func Read(ctx context.Context, files fs.FS, limit int64, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary, error) {
	b, err := openBook(ctx, files)
	if err != nil {
		return nil, eventlog.Summary{}, cmp.Or(ctx.Err(), damaged(err))
	}
	h, others, err := b.choose(ctx, schema)
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	log, summary, err := b.read(ctx, h, limit, schema)
	if err != nil {
		return nil, summary, fmt.Errorf("sheet %q: %w", h.name, err)
	}
	summary.Doubts = append(summary.Doubts, records.SpoiltNumbers(log)...)
	if others != nil {
		summary.Notes = append(summary.Notes, fmt.Sprintf("the sheet %q is read; sheets left out: %s", h.name, records.Some(others)))
	}
	return log, summary, nil
}

func (b *book) read(ctx context.Context, h head, limit int64, schema eventlog.Schema) (*eventlog.Log, eventlog.Summary, error) {
	var p *parser
	pass := func(merged merges) (merges, error) {
		table, err := h.newTable(schema)
		if err != nil {
			return nil, err
		}
		table.CountDaysFrom(b.dayZero)
		p = &parser{head: h, table: table, budget: limit, merged: merged, above: map[int]mergedCell{}}
		return b.rows(ctx, h.sheet, p.use)
	}
	merged, err := pass(nil)
	if err == nil && len(merged) > 0 { // a sheet tells of them after its rows
		_, err = pass(merged)
	}
	if err != nil {
		return nil, eventlog.Summary{}, err
	}
	if p.beside > 0 {
		p.table.Notef("rows with cells beside the table, which are left out: %d", p.beside)
	}
	return p.table.Log(ctx)
}

// A parser hands the rows below the header to a table.
type parser struct {
	head
	table  *records.Table
	budget int64
	merged merges
	above  map[int]mergedCell // by column
	seen   int                // rows so far
	beside int
	cells  []string
}

// A mergedCell is a value that reaches down to a later row.
type mergedCell struct {
	text    string
	lastRow int
}

var errBomb = errors.New("the cells hold far more text than the file's size allows for; if it is a real log, save it as CSV")

func (p *parser) use(row int, cells []string) error {
	if p.seen++; p.seen <= p.header+1 {
		return nil
	}
	width := len(p.names)
	if len(cells) > p.margin+width || slices.ContainsFunc(cells[:min(p.margin, len(cells))], isFilled) {
		p.beside++
	}
	p.cells = widen(append(p.cells[:0], cells...), p.margin+width)
	cells = p.cells[p.margin : p.margin+width]
	for i := range cells {
		if len(p.merged) > 0 {
			cells[i] = p.unmerge(place{p.margin + i, row}, cells[i])
		}
		p.budget -= 1 + int64(len(cells[i]))
	}
	if p.budget -= int64(len(p.cells) - width); p.budget < 0 {
		return errBomb
	}
	if !slices.ContainsFunc(cells, isFilled) || slices.Equal(cells, p.names) || p.table.SkipTotals(cells) {
		return nil
	}
	if err := p.table.AddRow(cells); err != nil {
		return fmt.Errorf("row %d: %w", row, err)
	}
	return nil
}

// unmerge gives each row of a merged cell its value.
func (p *parser) unmerge(at place, text string) string {
	if lastRow, begins := p.merged[at]; begins {
		p.above[at.column] = mergedCell{strings.Clone(text), lastRow}
	} else if above := p.above[at.column]; text == "" && at.row <= above.lastRow {
		return above.text
	}
	return text
}

func isFilled(cell string) bool { return cell != "" }
