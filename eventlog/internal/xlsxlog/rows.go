package xlsxlog

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/markup"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A place is a cell's column, from 0, and its row, from 1.
type place struct{ column, row int }

// placeOf reads a reference such as AB12.
func placeOf(reference string) (p place) {
	letters := 0
	for ; letters < min(len(reference), 4) && reference[letters] >= 'A' && reference[letters] <= 'Z'; letters++ {
		p.column = 26*p.column + int(reference[letters]-'A') + 1
	}
	p.column--
	p.row, _ = strconv.Atoi(reference[letters:])
	return p
}

// merges holds the last row of each cell that is merged with those below it.
type merges map[place]int

// A rowReader turns the tags of a sheet into rows of text.
type rowReader struct {
	*book
	use   func(row int, cells []string) error
	found merges
	err   error // from use, or about a limit

	at          place
	kind, value []byte // of the open cell
	format      format
	inline      richText
	times       records.TimeWriter
	cells       []string
	text        []byte // behind them
}

// rows calls use with each row of a sheet that has a value, up to its last one.
// The strings are valid only until it returns.
func (b *book) rows(ctx context.Context, s sheet, use func(row int, cells []string) error) (merges, error) {
	r := rowReader{book: b, use: use, found: merges{}}
	if err := b.scan(ctx, s.part, "worksheet", r.useTag); err != nil && r.err == nil && ctx.Err() == nil {
		return nil, damaged(err)
	}
	return r.found, errors.Join(r.err, ctx.Err())
}

func (r *rowReader) useTag(t *markup.Tag) error {
	switch t.Name {
	case "c":
		if t.Opens {
			r.beginCell(t)
		}
		if t.Closes {
			return r.endCell()
		}
	case "v":
		r.value = append(r.value[:0], t.Text...)
	case "row":
		if t.Opens {
			n, _ := strconv.Atoi(t.Field("r"))
			r.at, r.cells, r.text = place{-1, max(n, r.at.row+1)}, r.cells[:0], r.text[:0]
		} else if len(r.cells) > 0 {
			r.err = r.use(r.at.row, r.cells)
		}
	case "mergeCell":
		from, to, _ := strings.Cut(t.Field("ref"), ":")
		if first, last := placeOf(from), placeOf(to); last.row > first.row {
			r.found[first] = last.row
		}
	default:
		r.inline.use(t)
	}
	return r.err
}

func (r *rowReader) beginCell(t *markup.Tag) {
	r.at.column++
	r.kind, r.value, r.format = r.kind[:0], r.value[:0], number
	t.Fields(func(name, value string) {
		switch name {
		case "r":
			r.at.column = max(r.at.column, placeOf(value).column)
		case "t":
			r.kind = append(r.kind, value...)
		case "s":
			r.format, _ = numbered(r.formats, value)
		}
	})
}

func (r *rowReader) endCell() error {
	value, from := strings.TrimSpace(chunks.View(r.value)), len(r.text)
	var cell string
	switch kind := chunks.View(r.kind); {
	case kind == "inlineStr":
		r.text = append(r.text, r.inline.take()...)
	case value == "":
	case kind == "s":
		var ok bool
		if cell, ok = numbered(r.shared, value); !ok {
			return fmt.Errorf("row %d refers to a text that is not there", r.at.row)
		}
	case kind == "b":
		cell = strconv.FormatBool(value == "1" || value == "true")
	case kind == "" || kind == "n":
		r.text = r.appendNumber(r.text, value, r.format, &r.times)
	default: // a formula's text, an error, or a date in ISO 8601
		r.text = append(r.text, value...)
	}
	if len(r.text) > from {
		cell = chunks.View(r.text[from:])
	}
	switch {
	case cell == "":
	case r.at.column >= records.MaxColumns:
		r.err = fmt.Errorf("row %d has more than the limit of %d cells; keep the columns that you need", r.at.row, records.MaxColumns)
	default:
		r.cells = append(widen(r.cells, r.at.column), cell)
	}
	return r.err
}

// widen adds empty cells until there are at least width.
func widen(cells []string, width int) []string {
	return append(cells, make([]string, max(width-len(cells), 0))...)
}
