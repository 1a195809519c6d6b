package csvlog

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/driftbench/driftbench/eventlog/internal/chunks"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// rows holds the rows of a stretch of text, apart from the empty ones.
type rows struct {
	cells  []string
	quoted []int // the indices of the cells that stood in quotes
	rows   []row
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
	c := cursor{text: text, separator: s.separator, nextCR: -1, nextLF: -1}
	for c.at < len(text) {
		r := row{from: len(into.cells), offset: c.at}
		quoted, lineEnd := len(into.quoted), c.lineEnd()
		filled, err := c.readRow(into, lineEnd)
		r.to, r.unended, r.manyLines = len(into.cells), c.at > len(text), c.at > lineEnd+1
		if !last && (r.unended || errors.Is(err, errOpenQuote)) {
			filled, c.at = false, len(text) // the row goes on in the next text
		} else if used = min(c.at, len(text)); err != nil {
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
	text           string
	separator      byte
	at             int
	nextCR, nextLF int
}

// lineEnd returns the index of the next line break, or the text's length.
func (c *cursor) lineEnd() int {
	if c.nextLF < c.at {
		c.nextLF = c.index('\n', len(c.text))
	}
	if c.nextCR < c.at {
		c.nextCR = c.index('\r', len(c.text))
	}
	return min(c.nextCR, c.nextLF)
}

// index returns where b next comes before end, or else end.
func (c *cursor) index(b byte, end int) int {
	if i := strings.IndexByte(c.text[c.at:end], b); i >= 0 {
		return c.at + i
	}
	return end
}

// readRow moves past the row whose first line ends at lineEnd, and reports whether a cell had text.
func (c *cursor) readRow(into *rows, lineEnd int) (filled bool, err error) {
	for range records.MaxColumns {
		end := c.index(c.separator, lineEnd)
		cell := c.text[c.at:end]
		if cell != "" && (cell[0] <= '"' || cell[len(cell)-1] <= ' ' || cell[0]|cell[len(cell)-1] >= utf8.RuneSelf) {
			if cell = strings.TrimSpace(cell); strings.HasPrefix(cell, `"`) {
				if cell, err = c.readQuoted(); err != nil {
					return false, err
				}
				lineEnd = c.lineEnd()
				end = c.index(c.separator, lineEnd)
				if strings.TrimSpace(c.text[c.at:end]) != "" {
					return false, errors.New(`text follows a closing quote; inside quotes, write " as ""`)
				}
				into.quoted = append(into.quoted, len(into.cells))
			}
		}
		into.cells = append(into.cells, cell)
		filled = filled || cell != ""
		if c.at = end + 1; end == lineEnd {
			return filled, nil
		}
	}
	return false, errTooWide
}

// readQuoted moves past the closing quote of the next quoted cell.
func (c *cursor) readQuoted() (string, error) {
	c.at = c.index('"', len(c.text)) + 1
	from, doubled := c.at, false
	for {
		quote := c.index('"', len(c.text))
		if quote == len(c.text) {
			return "", errOpenQuote
		}
		if c.at = quote + 1; c.at < len(c.text) && c.text[c.at] == '"' {
			c.at, doubled = c.at+1, true
		} else if doubled {
			return strings.ReplaceAll(c.text[from:quote], `""`, `"`), nil
		} else {
			return c.text[from:quote], nil
		}
	}
}
