package csvlog

import (
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
	"github.com/driftbench/driftbench/internal/simd"
)

// rows holds the rows of a stretch of text, apart from the empty ones.
type rows struct {
	cells  []string
	quoted []int // the indices of the cells that stood in quotes
	rows   []row
	stops  []uint64 // for the cursor
	most   int      // rows that are wanted, or 0 for all
}

// A row is a range of cells.
type row struct {
	from, to  int
	offset    int  // in the text
	unended   bool // the file ends without a line break
	manyLines bool // a cell holds a line break
}

// A splitter cuts text into rows and cells. Lines may end in LF, CR LF or CR.
// Spaces around a cell do not count, unless they are inside its quotes.
type splitter struct{ separator byte }

// split is a [chunks.Splitter].
func (s splitter) split(text string, last bool, into *rows) (used int, err error) {
	into.cells, into.quoted, into.rows = into.cells[:0], into.quoted[:0], into.rows[:0]
	into.stops = append(into.stops[:0], make([]uint64, len(text)/64+1)...)
	simd.Mark(text, [3]byte{s.separator, '\n', '\r'}, into.stops)
	into.stops[len(text)/64] |= 1 << (len(text) % 64)
	c := cursor{text: text, separator: s.separator, stops: into.stops}
	for c.at < len(text) && (into.most == 0 || len(into.rows) < into.most) {
		r, quoted := row{from: len(into.cells), offset: c.at}, len(into.quoted)
		filled, err := c.readRow(into, &r)
		r.to, r.unended = len(into.cells), c.at > len(text)
		if !last && (r.unended || errors.Is(err, errOpenQuote)) {
			filled, c.at = false, len(text) // the row goes on in the next text
		} else if used = min(c.at, len(text)); err != nil {
			into.cells, into.quoted = into.cells[:r.from], into.quoted[:quoted]
			return used, chunks.At(r.offset, err)
		}
		if filled {
			into.rows = append(into.rows, r)
		} else {
			into.cells, into.quoted = into.cells[:r.from], into.quoted[:quoted]
		}
	}
	return used, nil
}

var (
	errOpenQuote = errors.New(`a quote is never closed, so the file may be cut off; inside quotes, write " as ""`)
	errTooWide   = fmt.Errorf("a row has more than the limit of %d cells; check the file's line endings", records.MaxColumns)
)

type cursor struct {
	text      string
	separator byte
	at        int
	stops     []uint64 // a bit for each separator and line break, and for the text's end
}

// stop returns the index of the next of those.
func (c *cursor) stop() int {
	word := c.at >> 6
	stops := c.stops[word] & (math.MaxUint64 << (c.at & 63))
	for stops == 0 {
		word++
		stops = c.stops[word]
	}
	return word<<6 + bits.TrailingZeros64(stops)
}

// readRow moves past a row, and reports whether a cell had text.
func (c *cursor) readRow(into *rows, r *row) (filled bool, err error) {
	text, cells := c.text, into.cells
	// Taking the stops in turn, and not from c.at, lets the processor run ahead.
	at, word := c.at, c.at>>6
	stops := c.stops[word] & (math.MaxUint64 << (at & 63))
	for range records.MaxColumns {
		for stops == 0 {
			word++
			stops = c.stops[word]
		}
		end := word<<6 + bits.TrailingZeros64(stops)
		stops &= stops - 1
		cell := text[at:end]
		switch last := len(cell) - 1; {
		case last < 0 || cell[0]-'#' < utf8.RuneSelf-'#' && cell[last]-'!' < utf8.RuneSelf-'!':
		case cell[0] == '"' && last > 0 && strings.IndexByte(cell[1:], '"') == last-1:
			cell, into.quoted = cell[1:last], append(into.quoted, len(cells))
		default:
			if cell = strings.TrimSpace(cell); strings.HasPrefix(cell, `"`) {
				c.at = at
				if cell, err = c.readQuoted(); err != nil {
					return false, err
				}
				if end = c.stop(); strings.TrimSpace(text[c.at:end]) != "" {
					return false, errors.New(`text follows a closing quote; inside quotes, write " as ""`)
				}
				word, stops = end>>6, c.stops[end>>6]&((math.MaxUint64-1)<<(end&63))
				r.manyLines = r.manyLines || strings.Contains(cell, "\n") || strings.Contains(cell, "\r")
				into.quoted = append(into.quoted, len(cells))
			}
		}
		cells, filled = append(cells, cell), filled || cell != ""
		if at = end + 1; end == len(text) || text[end] != c.separator {
			c.at, into.cells = at, cells
			return filled, nil
		}
	}
	return false, errTooWide
}

// readQuoted moves past the closing quote of the next quoted cell.
func (c *cursor) readQuoted() (string, error) {
	c.at += strings.IndexByte(c.text[c.at:], '"') + 1
	from, doubled := c.at, false
	for {
		length := strings.IndexByte(c.text[c.at:], '"')
		if length < 0 {
			return "", errOpenQuote
		}
		quote := c.at + length
		if c.at = quote + 1; c.at < len(c.text) && c.text[c.at] == '"' {
			c.at, doubled = c.at+1, true
		} else if doubled {
			return strings.ReplaceAll(c.text[from:quote], `""`, `"`), nil
		} else {
			return c.text[from:quote], nil
		}
	}
}
