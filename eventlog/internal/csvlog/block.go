package csvlog

import (
	"slices"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A block is the rows of a stretch of text and, if they are all ordinary, their batch.
type block struct {
	rows
	tried, ready bool // to make the batch
	batch        records.Batch
	texts        []string // by column: a cell whose quotes mark text, if there is one
	// The shortest and the longest text in the last column.
	shortest, longest int
}

// split is a [chunks.Splitter]. It does all that need not wait for the rows before.
func (p *parser) split(text string, last bool, b *block) (used int, err error) {
	used, err = splitter{p.dialect.separator}.split(text, last, &b.rows)
	b.tried = p.hasHeader.Load()
	b.ready = b.tried && p.prepare(b)
	return used, err
}

func (p *parser) prepare(b *block) bool {
	width, quoted := len(p.header), b.quoted
	b.texts, b.shortest, b.longest = append(b.texts[:0], make([]string, width)...), chunks.MaxToken, 0
	for _, r := range b.rows.rows {
		cells := b.cells[r.from:r.to]
		if len(cells) != width || r.unended || cells[width-1] == p.header[width-1] && p.isHeader(cells) {
			return false
		}
		b.shortest, b.longest = min(b.shortest, len(cells[width-1])), max(b.longest, len(cells[width-1]))
		for ; p.bareHeader && len(quoted) > 0 && quoted[0] < r.to; quoted = quoted[1:] {
			if i := quoted[0] - r.from; b.texts[i] == "" && p.marksText(i, cells[i]) && !records.IsMissing(cells[i]) {
				b.texts[i] = cells[i]
			}
		}
	}
	return p.table.Prepare(&b.batch, b.cells)
}

// useBlock does what [parser.use] does, but all at once if it can.
func (p *parser) useBlock(b *block) error {
	if !b.tried && p.table != nil {
		b.ready = p.prepare(b)
	}
	if !b.ready || !p.table.Takes(&b.batch) || slices.ContainsFunc(b.rows.rows, func(r row) bool { return r.manyLines && p.holdsRows(b.cells[r.from:r.to]) }) {
		return p.use(&b.rows)
	}
	p.shortest, p.longest = min(p.shortest, b.shortest), max(p.longest, b.longest)
	for i, text := range b.texts {
		if text != "" {
			p.table.DeclareText(i, text)
		}
	}
	if row, err := p.table.AddBatch(&b.batch); err != nil {
		return chunks.At(b.rows.rows[row].offset, err)
	}
	return nil
}
