package records

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/chunks"
)

const (
	textBlock = 64 << 10
	// mostCoded is the most distinct values that an attribute stores as codes.
	mostCoded = 1 << 14
)

// An Attribute collects the values of one attribute as text, since its kind is
// known only once all have been seen. A nil Attribute discards them.
type Attribute struct {
	name  string
	least eventlog.Kind // Integer, Number or Text: the narrowest kind that it may get

	decimalComma    bool // allows numbers such as 1,5
	dropIdentifiers bool // see [eventlog.Schema.NoIdentifiers]
	dropped         bool

	// For each value, blocks holds the step from the previous row. Then comes its
	// code in coded, or for all values after the first codedCount its length and text.
	blocks            [][]byte
	coded             eventlog.Names
	count, codedCount int
	lastRow           int32
	hasComma          bool
	// numbers are the values after those, where a reader has parsed them already.
	numbers []numberRun
}

// A numberRun is the values of consecutive rows, with NaN for none.
type numberRun struct {
	from   int32
	values []float64
}

// Add gives a row a value, unless text is empty or the row has just had one.
func (a *Attribute) Add(row int32, text string) { a.add(row, text, new(int32)) }

// add also notes the text's code plus one in known, or takes it from there.
func (a *Attribute) add(row int32, text string, known *int32) {
	if a == nil || a.dropped || text == "" || row < 0 || row == a.lastRow && a.blocks != nil {
		return
	}
	if a.numbers != nil {
		a.spellNumbers()
	}
	if len(a.blocks) == 0 {
		a.blocks = [][]byte{nil}
	} else if len(a.blocks[len(a.blocks)-1]) > textBlock {
		a.blocks = append(a.blocks, make([]byte, 0, textBlock+textBlock/8))
	}
	block := &a.blocks[len(a.blocks)-1]
	*block = binary.AppendVarint(*block, int64(row-a.lastRow))
	a.lastRow = row
	a.count++
	if *known == 0 {
		a.hasComma = a.hasComma || strings.IndexByte(text, ',') >= 0
	}
	if a.coded.Len() == mostCoded {
		*block = append(binary.AppendUvarint(*block, uint64(len(text))), text...)
		return
	}
	if *known == 0 {
		*known = 1 + a.coded.Intern(text)
	}
	*block = binary.AppendUvarint(*block, uint64(*known-1))
	a.codedCount++
	if a.coded.Len() == mostCoded && a.dropIdentifiers && a.holdsIdentifiers() {
		*a = Attribute{name: a.name, dropped: true}
	}
}

// addNumbers does what Add would with the text of each number, for the rows from one on.
func (a *Attribute) addNumbers(from int32, values []float64) {
	if a.dropped {
		return
	}
	a.numbers = append(a.numbers, numberRun{from, slices.Clone(values)})
	for _, value := range values {
		if !math.IsNaN(value) {
			a.count++
		}
	}
	if a.least == eventlog.Text || a.hasComma { // then they may not be read as they stand
		a.spellNumbers()
	}
}

// spellNumbers turns the numbers into text.
func (a *Attribute) spellNumbers() {
	runs := a.numbers
	a.numbers = nil
	var text []byte
	for _, run := range runs {
		for i, value := range run.values {
			if text = AppendFloat(text[:0], value, 64); len(text) > 0 {
				a.count--
				a.Add(run.from+int32(i), chunks.View(text))
			}
		}
	}
}

// holdsIdentifiers reports whether the values so far are texts that come about
// once each, or twice as in a start and a completion.
func (a *Attribute) holdsIdentifiers() bool {
	typed := len(slices.DeleteFunc(slices.Clone(a.coded.All()), func(text string) bool { return !LooksTyped(text) }))
	return a.count <= 2*a.coded.Len() && (a.least == eventlog.Text || 2*typed < a.coded.Len())
}

// Declare notes the kind that the file gives a value. Text stays text though it
// looks like a number, and a Number stays one though it is whole.
func (a *Attribute) Declare(kind eventlog.Kind) {
	if a != nil && (kind == eventlog.Text || kind == eventlog.Number && a.least != eventlog.Text) {
		a.least = kind
	}
}

// DeclareValue is [Attribute.Declare] for a file that types each value. There a
// mark such as "-" for an absent number has to be text, and says nothing.
func (a *Attribute) DeclareValue(kind eventlog.Kind, text string) {
	if a != nil && a.least != kind && (kind != eventlog.Text || !IsMissing(text)) {
		a.Declare(kind)
	}
}

// values yields those that are kept as text.
func (a *Attribute) values(yield func(row int32, text string) bool) {
	a.each(func(row, _ int32, text string) bool { return yield(row, text) })
}

// each is values with each text's code, or -1.
func (a *Attribute) each(yield func(row, code int32, text string) bool) {
	row, codesLeft, coded := int32(0), a.codedCount, a.coded.All()
	for _, block := range a.blocks {
		for len(block) > 0 {
			step, n := binary.Varint(block)
			number, m := binary.Uvarint(block[n:])
			row, block = row+int32(step), block[n+m:]
			code, text := int32(-1), ""
			if codesLeft > 0 {
				code, text, codesLeft = int32(number), coded[number], codesLeft-1
			} else {
				text, block = chunks.View(block[:number]), block[number:]
			}
			if !yield(row, code, text) {
				return
			}
		}
	}
}

// A placer maps a row to its index in the log, or to -1, and says whether its
// value overrules one that is already there.
type placer func(row int32) (index int32, overrules bool)

// columns returns the values as the narrowest kind that fits them all, and
// then any that were overruled by another.
func (a *Attribute) columns(zone *time.Location, file marks, size int, place placer) []eventlog.Attribute {
	column := eventlog.Attribute{Name: a.name}
	var overruled []float64
	for _, p := range a.parsers(zone, file) {
		if p.kind != eventlog.Integer && p.kind != eventlog.Number {
			a.spellNumbers()
		}
		if column.Values, overruled = a.parse(p.parse, size, place); column.Values != nil {
			column.Kind = p.kind
			break
		}
	}
	if column.Values == nil {
		a.spellNumbers()
		column.Values, overruled = a.parse(func(text string) (float64, bool) { return float64(column.Labels.Intern(text)), true }, size, place)
	}
	if overruled == nil {
		return []eventlog.Attribute{column}
	}
	return []eventlog.Attribute{column, {Name: startPrefix + a.name, Kind: column.Kind, Values: overruled, Labels: column.Labels}}
}

// parse returns nil if a value does not parse, or if all are missing. It takes numbers as they are.
func (a *Attribute) parse(parse func(string) (float64, bool), size int, place placer) (values, overruled []float64) {
	set := func(row int32, value float64) {
		if values == nil {
			values = filled(size, math.NaN())
		}
		switch i, overrules := place(row); {
		case i < 0 || values[i] == value:
		case math.IsNaN(values[i]):
			values[i] = value
		default:
			if overruled == nil {
				overruled = filled(size, math.NaN())
			}
			if overruled[i] = value; overrules {
				values[i], overruled[i] = value, values[i]
			}
		}
	}
	parsed, fits := filled(1+a.coded.Len(), math.NaN()), true // by code plus one
	a.each(func(row, code int32, text string) bool {
		value := &parsed[code+1]
		if code < 0 || math.IsNaN(*value) {
			if *value, fits = parse(text); !fits {
				*value, fits = math.NaN(), IsMissing(text)
				return fits
			}
		}
		set(row, *value)
		return true
	})
	if !fits {
		return nil, nil
	}
	for _, run := range a.numbers {
		for i, value := range run.values {
			if !math.IsNaN(value) {
				set(run.from+int32(i), value)
			}
		}
	}
	return values, overruled
}
