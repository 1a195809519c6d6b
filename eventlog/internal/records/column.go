package records

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"strconv"
	"time"
	"unsafe"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

// A Column is one cell of each of some rows, as texts, times or numbers. Whichever
// it holds, it means what their text would.
type Column struct {
	Form Form

	// Cell i is Dictionary.Texts[Codes[i]].
	Codes      []int32
	Dictionary *Dictionary

	Times []eventlog.Time // NoTime where a cell is empty
	Nanos []int16         // past the microsecond; empty if all are 0
	Local bool            // the times have no offset

	Numbers []float64 // NaN where a cell is empty; the others are [IsPlain]

	clock TimeWriter
}

// A Form is the way in which a [Column] holds its cells.
type Form uint8

// The forms.
const (
	AsTexts Form = iota
	AsTimes
	AsNumbers
)

// A Dictionary holds the texts of one column, which may repeat, for any number of rows.
type Dictionary struct {
	Texts []string
	// known has what the table has made of each text, plus one, or 0.
	known []int32
}

func (d *Dictionary) memo() []int32 {
	d.known = append(d.known, make([]int32, len(d.Texts)-len(d.known))...)
	return d.known
}

// IsPlain reports whether a number is read back from its text as itself.
func IsPlain(number float64) bool {
	return math.Abs(number) < maxExact && math.Float64bits(number) != 1<<63 // minus zero
}

// Len returns the number of cells.
func (c *Column) Len() int { return [...]int{len(c.Codes), len(c.Times), len(c.Numbers)}[c.Form] }

// Cut removes the first cells, and returns them.
func (c *Column) Cut(cells int) Column {
	first := *c
	first.Codes, first.Times, first.Nanos, first.Numbers = cut(&c.Codes, cells), cut(&c.Times, cells), cut(&c.Nanos, cells), cut(&c.Numbers, cells)
	return first
}

func cut[T any](all *[]T, n int) (first []T) {
	n = min(n, len(*all))
	first, *all = (*all)[:n], (*all)[n:]
	return first
}

// text returns a cell as a CSV file would have it. It may append to the buffer, and point into it.
func (c *Column) text(i int, buffer *[]byte) string {
	text := *buffer
	switch {
	case c.Form == AsTexts:
		return c.Dictionary.Texts[c.Codes[i]]
	case c.Form == AsNumbers:
		text = AppendFloat(text, c.Numbers[i], 64)
	case len(c.Nanos) > 0 && c.Nanos[i] > 0:
		text = c.Times[i].UTC().Add(time.Duration(c.Nanos[i])).AppendFormat(text, "2006-01-02T15:04:05.000000000-07:00")
	default:
		text = c.clock.Append(text, c.Times[i])
	}
	cell := text[len(*buffer):]
	if *buffer = text; c.Form == AsTimes && c.Local {
		cell = bytes.TrimSuffix(cell, []byte("+00:00"))
	}
	return chunks.View(cell)
}

// AppendFloat leaves out NaN, and the fraction of whole numbers: pandas turns a
// column of ids into floats as soon as one is missing.
func AppendFloat(text []byte, value float64, bits int) []byte {
	switch {
	case math.IsNaN(value):
		return text
	case bits == 64 && IsPlain(value) && value == math.Trunc(value):
		return strconv.AppendInt(text, int64(value), 10)
	case math.Abs(value) < maxExact:
		return strconv.AppendFloat(text, value, 'f', -1, bits)
	}
	return strconv.AppendFloat(text, value, 'e', -1, bits)
}

// clear makes the column one of texts, with no cells and a dictionary of its own.
func (c *Column) clear() *Dictionary {
	if c.Dictionary == nil {
		c.Dictionary = new(Dictionary)
	}
	d := c.Dictionary
	c.Form, c.Codes, d.Texts, d.known = AsTexts, c.Codes[:0], d.Texts[:0], d.known[:0]
	return d
}

// recentBits is the size of a hash by which texts that were just seen are found again.
const recentBits = 10

// spell makes the column the texts of another, which may be in any form.
func (c *Column) spell(from *Column, buffer *[]byte) {
	d := c.clear()
	var recent [1 << recentBits]struct {
		bits uint64
		code int32 // plus one
	}
	for i := range from.Len() {
		seen := &recent[0]
		if from.Form == AsNumbers {
			bits := math.Float64bits(from.Numbers[i])
			if seen = &recent[slot(bits)]; seen.bits == bits && seen.code > 0 {
				c.Codes = append(c.Codes, seen.code-1)
				continue
			}
			seen.bits = bits
		}
		c.Codes, d.Texts = append(c.Codes, int32(len(d.Texts))), append(d.Texts, from.text(i, buffer))
		seen.code = int32(len(d.Texts))
	}
}

func slot(bits uint64) uint64 { return (bits ^ bits>>29) * 0x9e3779b97f4a7c15 >> (64 - recentBits) }

// setTexts takes one cell in every few.
func (c *Column) setTexts(cells []string, every int) {
	d := c.clear()
	var recent [1 << recentBits]struct {
		head, tail uint64
		length     int32
		code       int32 // plus one
	}
	codes, texts := slices.Grow(c.Codes, len(cells)/every+1), d.Texts
	for i := 0; i < len(cells); i += every {
		cell := cells[i]
		head, tail := ends(cell)
		seen := &recent[slot(head*31+tail)]
		if seen.head != head || seen.tail != tail || int(seen.length) != len(cell) || seen.code == 0 || len(cell) > 16 && texts[seen.code-1] != cell {
			texts = append(texts, cell)
			seen.head, seen.tail, seen.length, seen.code = head, tail, int32(len(cell)), int32(len(texts))
		}
		codes = append(codes, seen.code-1)
	}
	c.Codes, d.Texts = codes, texts
}

// ends returns bytes from the start and the end of a text: all, if it has up to 16.
func ends(text string) (head, tail uint64) {
	switch n := len(text); {
	case n >= 8:
		return word(text), word(text[n-8:])
	case n >= 4:
		b := unsafe.Slice(unsafe.StringData(text), n)
		return uint64(binary.LittleEndian.Uint32(b)), uint64(binary.LittleEndian.Uint32(b[n-4:])) << 32
	case n > 0:
		return uint64(text[0]), uint64(text[n/2])<<8 | uint64(text[n-1])<<16
	}
	return 0, 0
}

// word returns the first eight bytes of s, with the first in the lowest place.
func word(s string) uint64 {
	return binary.LittleEndian.Uint64(unsafe.Slice(unsafe.StringData(s), len(s)))
}

// setTimes is setTexts for cells that are in ISO 8601 or missing, and all with or all
// without an offset. It reports whether they are.
func (c *Column) setTimes(cells []string, every int) bool {
	c.Form, c.Times, c.Nanos = AsTimes, c.Times[:0], c.Nanos[:0]
	var reader isoReader
	times, local, zoned := c.Times, false, false
	for i := 0; i < len(cells); i += every {
		s, ok := reader.read(cells[i])
		switch {
		case ok:
			local, zoned = local || s.local, zoned || !s.local
		case !IsMissing(cells[i]):
			return false
		default:
			s = stamp{time: eventlog.NoTime}
		}
		if s.nanos != 0 || len(c.Nanos) > 0 {
			c.Nanos = append(append(c.Nanos, make([]int16, len(times)-len(c.Nanos))...), s.nanos)
		}
		times = append(times, s.time)
	}
	c.Times, c.Local = times, local
	return !local || !zoned
}

// setNumbers is setTexts for cells that are plain numbers or missing. It reports whether they are,
// and are not all like 1.250, which a later cell may show to be a thousand times as much.
func (c *Column) setNumbers(cells []string, every int) bool {
	c.Form, c.Numbers = AsNumbers, c.Numbers[:0]
	mayGroup, hasFraction := false, false
	for i := 0; i < len(cells); i += every {
		cell := cells[i]
		number, ok := parseNumber(cell)
		switch {
		case !ok && IsMissing(cell):
			number = math.NaN()
		case !ok || !IsPlain(number):
			return false
		case len(cell) > 4 && cell[len(cell)-4] == '.' && cell[0] != '0':
			mayGroup = true
		default:
			hasFraction = hasFraction || number != math.Trunc(number)
		}
		c.Numbers = append(c.Numbers, number)
	}
	return hasFraction || !mayGroup
}
