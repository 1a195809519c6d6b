package parquetlog

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A page is the cells of one Parquet page, or what kept them from being read.
type page struct {
	records.Column
	bytes int // that the cells would take as text, or about
	err   error
}

// A decoder reads the pages of one column, on a goroutine of its own.
type decoder struct {
	*column
	full, empty chan *page

	source     parquet.Dictionary
	dictionary page // its cells
	dense      page // those of a page that are not null
	values     []parquet.Value
	text       []byte
}

// decode starts on a column's pages, and stops after the last, at an error, or when ctx ends.
func decode(ctx context.Context, c *column, groups []parquet.RowGroup) *decoder {
	const ahead = 3
	d := &decoder{column: c, full: make(chan *page, ahead+1), empty: make(chan *page, ahead)}
	for range ahead {
		d.empty <- new(page)
	}
	go func() {
		var err error
		defer func() { d.full <- &page{err: cmp.Or(asDamage(recover()), err, damaged(io.ErrUnexpectedEOF))} }()
		for i := 0; i < len(groups) && err == nil; i++ {
			err = d.readGroup(ctx, groups[i])
		}
	}()
	return d
}

func (d *decoder) readGroup(ctx context.Context, group parquet.RowGroup) error {
	pages := group.ColumnChunks()[d.index].Pages()
	defer pages.Close()
	for left := int(group.NumRows()); left > 0; {
		source, err := pages.ReadPage()
		if err != nil {
			return damaged(err)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case p := <-d.empty:
			rows := min(left, int(source.NumValues()))
			if err := d.readPage(p, source, rows); err != nil {
				return err
			}
			parquet.Release(source)
			left -= rows
			d.full <- p
		}
	}
	return nil
}

// readPage converts the values of a page, or once those of its dictionary, and deals them out to its rows.
func (d *decoder) readPage(p *page, source parquet.Page, rows int) error {
	from, index := &d.dense, []int32(nil)
	if dictionary := source.Dictionary(); dictionary == nil {
		if err := d.convert(from, source); err != nil {
			return err
		}
	} else {
		data := source.Data()
		if from, index = &d.dictionary, data.Int32(); dictionary != d.source {
			if err := d.convert(from, dictionary.Page()); err != nil {
				return err
			}
			d.source = dictionary
		}
	}
	r := rowsOf{rows: rows, index: index, level: d.level}
	if source.NumNulls() > 0 {
		r.levels = source.DefinitionLevels()[:rows]
	}
	p.Form, p.Local, p.Dictionary, p.Nanos = from.Form, from.Local, from.Dictionary, p.Nanos[:0]
	switch p.bytes = 0; p.Form {
	case records.AsNumbers:
		p.Numbers, p.bytes = deal(r, p.Numbers, from.Numbers, math.NaN()), rows
	case records.AsTimes:
		p.Times, p.bytes = deal(r, p.Times, from.Times, eventlog.NoTime), rows*len("2006-01-02T15:04:05.000")
		if len(from.Nanos) > 0 {
			p.Nanos = deal(r, p.Nanos, from.Nanos, 0)
		}
	case records.AsTexts:
		p.Codes = deal(r, p.Codes, from.Codes, 0)
		bytes, texts := 0, p.Dictionary.Texts
		for _, code := range p.Codes {
			bytes += len(texts[code])
		}
		p.bytes = bytes
	}
	return nil
}

// rowsOf says which value each row of a page has.
type rowsOf struct {
	rows   int
	levels []byte  // nil if no row is null
	level  byte    // of a row that is not
	index  []int32 // of each such row's value; nil if they come in turn
}

func deal[T any](r rowsOf, to, values []T, null T) []T {
	to = slices.Grow(to[:0], r.rows)[:r.rows]
	switch {
	case r.levels != nil:
		next := 0
		for i, level := range r.levels {
			if to[i] = null; level == r.level && r.index == nil {
				to[i], next = values[next], next+1
			} else if level == r.level {
				to[i], next = values[r.index[next]], next+1
			}
		}
	case r.index != nil:
		for i, at := range r.index[:len(to)] {
			to[i] = values[at]
		}
	default:
		copy(to, values[:r.rows:len(values)])
	}
	return to
}

// convert sets the cells of the values in a page that are not null.
func (d *decoder) convert(to *page, source parquet.Page) error {
	data := source.Data()
	switch {
	case d.moments != nil:
		to.Form, to.Local = records.AsTimes, !d.utc
		to.Times, to.Nanos = d.moments(to.Times[:0], to.Nanos[:0], data)
		return nil
	case d.numbers != nil:
		to.Form, to.Numbers = records.AsNumbers, d.numbers(to.Numbers[:0], data)
		if !slices.ContainsFunc(to.Numbers, func(n float64) bool { return !records.IsPlain(n) && !math.IsNaN(n) }) {
			return nil
		}
	}
	text, offsets, err := d.spell(source)
	if err != nil {
		return err
	}
	// The empty text comes first. Ids come in runs, which share a code.
	texts, last := []string{""}, ""
	to.Codes = slices.Grow(to.Codes[:0], len(offsets))
	for i := 1; i < len(offsets); i++ {
		if cell := text[offsets[i-1]:offsets[i]]; cell != last {
			texts, last = append(texts, cell), cell
			if cell != "" && !utf8.RuneStart(cell[0]) {
				return d.errNoText()
			}
		}
		to.Codes = append(to.Codes, int32(len(texts)-1))
	}
	if !utf8.ValidString(text) || strings.IndexByte(text, 0) >= 0 {
		return d.errNoText()
	}
	to.Form, to.Dictionary = records.AsTexts, &records.Dictionary{Texts: texts}
	return nil
}

func (c *column) errNoText() error {
	return fmt.Errorf("column %q holds bytes that are not text; drop it", c.name)
}

// spell returns the values of a page end to end, and where each begins and the last ends.
func (d *decoder) spell(source parquet.Page) (text string, offsets []uint32, err error) {
	if data := source.Data(); d.append == nil {
		text, offsets := data.ByteArray()
		return string(text), offsets, nil
	}
	d.text, d.values, offsets = d.text[:0], slices.Grow(d.values, sampleRows), []uint32{0}
	for values, left := source.Values(), source.NumValues(); left > 0; {
		n, err := values.ReadValues(d.values[:sampleRows])
		if n == 0 {
			return "", nil, damaged(cmp.Or(err, io.ErrUnexpectedEOF))
		}
		for _, value := range d.values[:n] {
			if !value.IsNull() {
				d.text = d.append(d.text, value)
				offsets = append(offsets, uint32(len(d.text)))
			}
		}
		if left -= int64(n); len(d.text) > 4*maxPageBytes {
			return "", nil, errBomb
		}
	}
	return string(d.text), offsets, nil
}
