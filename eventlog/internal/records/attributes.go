package records

import (
	"encoding/binary"
	"fmt"
	"math"
	"runtime"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

const (
	// maxAttributes is the most attributes of cases, and of events.
	maxAttributes = 2000
	// A log holds a cell for every attribute of every row. It may have more than
	// maxSparseCells only if at least one in sparsest holds a value.
	maxSparseCells = 25_000_000
	sparsest       = 10

	textBlock = 64 << 10
)

// An Attribute collects the values of one attribute as text, since its kind is
// known only once all have been seen. A nil Attribute discards them.
type Attribute struct {
	name    string
	least   eventlog.Kind // Integer, Number or Text: the narrowest kind that it may get
	blocks  [][]byte      // for each value: the step from the previous row, length, text
	lastRow int32
	count   int

	decimalComma bool // allows numbers such as 1,5
}

// Add gives a row a value, unless text is empty or the row has just had one.
func (a *Attribute) Add(row int32, text string) {
	if a == nil || text == "" || row < 0 || row == a.lastRow && a.count > 0 {
		return
	}
	if len(a.blocks) == 0 {
		a.blocks = [][]byte{nil}
	} else if len(a.blocks[len(a.blocks)-1]) > textBlock {
		a.blocks = append(a.blocks, make([]byte, 0, textBlock+textBlock/8))
	}
	block := &a.blocks[len(a.blocks)-1]
	*block = append(binary.AppendUvarint(binary.AppendVarint(*block, int64(row-a.lastRow)), uint64(len(text))), text...)
	a.lastRow = row
	a.count++
}

// Declare notes the kind that the file gives a value. Text stays text though it
// looks like a number, and a Number stays one though it is whole.
func (a *Attribute) Declare(kind eventlog.Kind) {
	if a != nil && (kind == eventlog.Text || kind == eventlog.Number && a.least != eventlog.Text) {
		a.least = kind
	}
}

func (a *Attribute) values(yield func(row int32, text string) bool) {
	var row int32
	for _, block := range a.blocks {
		for len(block) > 0 {
			step, n := binary.Varint(block)
			length, m := binary.Uvarint(block[n:])
			row, block = row+int32(step), block[n+m:]
			if !yield(row, chunks.View(block[:length])) {
				return
			}
			block = block[length:]
		}
	}
}

// A placer maps a row to its index in the log, or to -1, and says whether its
// value overrules one that is already there.
type placer func(row int32) (index int32, overrules bool)

// column returns the values as the narrowest kind that fits them all.
func (a *Attribute) column(options Options, size int, place placer) eventlog.Attribute {
	column := eventlog.Attribute{Name: a.name}
	for _, p := range a.parsers(options) {
		if values, ok := a.parse(p.parse, size, place); ok {
			column.Kind, column.Values = p.kind, values
			return column
		}
	}
	column.Values, _ = a.parse(func(text string) (float64, bool) { return float64(column.Labels.Intern(text)), true }, size, place)
	return column
}

// parse fails if a value does not parse, or if all are missing.
func (a *Attribute) parse(parse func(string) (float64, bool), size int, place placer) (values []float64, ok bool) {
	for row, text := range a.values {
		value, ok := parse(text)
		if !ok {
			if IsMissing(text) {
				continue
			}
			return nil, false
		}
		if values == nil {
			values = filled(size, math.NaN())
		}
		if i, overrules := place(row); i >= 0 && (overrules || math.IsNaN(values[i])) {
			values[i] = value
		}
	}
	return values, values != nil
}

// An attributeSet holds the attributes of the cases, or those of the events.
type attributeSet struct {
	all    []*Attribute
	byName map[string]*Attribute
}

// CaseAttribute returns the case attribute of that name, whose rows are cases.
func (b *Builder) CaseAttribute(name string) (*Attribute, error) {
	return b.ofCases.get(name, b.options)
}

// EventAttribute returns the event attribute of that name, whose rows come from
// [Builder.Add].
func (b *Builder) EventAttribute(name string) (*Attribute, error) {
	return b.ofEvents.get(name, b.options)
}

func (s *attributeSet) get(name string, options Options) (*Attribute, error) {
	if a := s.byName[name]; a != nil || options.NoAttributes || name == "" {
		return a, nil
	}
	if len(s.all) == maxAttributes {
		return nil, fmt.Errorf("there are more than the limit of %d attributes; add --no-attributes", maxAttributes)
	}
	if s.byName == nil {
		s.byName = map[string]*Attribute{}
	}
	a := &Attribute{name: strings.Clone(name), least: eventlog.Integer}
	s.all, s.byName[a.name] = append(s.all, a), a
	return a, nil
}

func (s *attributeSet) checkSize(rows int) error {
	cells, values := 0, 0
	for _, a := range s.all {
		cells += rows * min(a.count, 1)
		values += a.count
	}
	if cells > max(maxSparseCells, sparsest*values) {
		return fmt.Errorf("%d attributes make %d cells, of which only %d hold a value; the limit for such sparse attributes is %d cells; add --no-attributes",
			len(s.all), cells, values, maxSparseCells)
	}
	return nil
}

// columns returns the attributes that have a value.
func (s *attributeSet) columns(options Options, size int, place placer) []eventlog.Attribute {
	var used []*Attribute
	for _, a := range s.all {
		if a.count > 0 {
			used = append(used, a)
		}
	}
	columns := make([]eventlog.Attribute, len(used))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, a := range used {
		group.Go(func() error {
			columns[i], a.blocks = a.column(options, size, place), nil
			return nil
		})
	}
	_ = group.Wait() // none fails
	return columns
}
