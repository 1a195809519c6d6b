package parquetlog

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"slices"

	"github.com/klauspost/compress/s2"
	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/driftbench/driftbench/eventlog"
)

// A chunk is one column of the row group that is being written: a page of values, and
// before it for text a page with their dictionary.
type chunk struct {
	kind    eventlog.Kind
	element format.SchemaElement

	present []byte // 1 or 0 for each row
	values  int    // in plain
	plain   []byte // the values, or the dictionary's, in the encoding PLAIN
	codes   []int32
	names   eventlog.Names // in the dictionary, unless they are ids
	codeOf  []int32        // by a name's code in the batch: its code here plus one, or 0
	lastID  string

	meta                format.ColumnMetaData // with offsets from the start of pages
	pages, page, packed []byte
}

func newChunk(name string, kind eventlog.Kind) *chunk {
	t := [...]parquet.Type{
		eventlog.Text:    parquet.String().Type(),
		eventlog.Number:  parquet.DoubleType,
		eventlog.Integer: parquet.Int(64).Type(),
		eventlog.Boolean: parquet.BooleanType,
		eventlog.Date:    parquet.Timestamp(parquet.Microsecond).Type(),
	}[kind]
	c := &chunk{kind: kind, element: format.SchemaElement{Name: name, Type: thrift.New(*t.PhysicalType()), RepetitionType: thrift.New(format.Optional)}}
	if t.LogicalType() != nil {
		c.element.LogicalType, c.element.ConvertedType = *t.LogicalType(), thrift.New(*t.ConvertedType())
	}
	return c
}

// more adds some rows that have no value yet, and returns their part of present.
func (c *chunk) more(rows int) []byte {
	c.present = append(c.present, make([]byte, rows)...)
	return c.present[len(c.present)-rows:]
}

func (c *chunk) addEntry(text string) {
	c.plain, c.values = append(binary.LittleEndian.AppendUint32(c.plain, uint32(len(text))), text...), c.values+1
}

// addIDs takes ids that are never empty, and come in one run each.
func (c *chunk) addIDs(ids []string) {
	present := c.more(len(ids))
	for i, id := range ids {
		if id != c.lastID {
			c.addEntry(id)
			c.lastID = id
		}
		c.codes, present[i] = append(c.codes, int32(c.values-1)), 1
	}
}

// addNames adds some rows of a column of codes. Here and below, row -1 is null.
func addNames[T int32 | float64](c *chunk, names *eventlog.Names, column []T, rows []int32) {
	c.codeOf = append(c.codeOf, make([]int32, names.Len()-len(c.codeOf))...)
	present, codes, all := c.more(len(rows)), c.codes, names.All()
	for i, row := range rows {
		if row < 0 || math.IsNaN(float64(column[row])) || column[row] < 0 || all[int(column[row])] == "" {
			continue
		}
		code := &c.codeOf[int(column[row])]
		if name := all[int(column[row])]; *code == 0 {
			if *code = 1 + c.names.Intern(name); int(*code) > c.values {
				c.addEntry(name)
			}
		}
		codes, present[i] = append(codes, *code-1), 1
	}
	c.codes = codes
}

func (c *chunk) addTimes(column []eventlog.Time, rows []int32) {
	present, plain := c.more(len(rows)), c.plain
	for i, row := range rows {
		if row >= 0 && column[row] != eventlog.NoTime {
			plain, present[i] = binary.LittleEndian.AppendUint64(plain, uint64(column[row])), 1
		}
	}
	c.plain, c.values = plain, len(plain)/8
}

func (c *chunk) addAttribute(a *eventlog.Attribute, rows []int32) {
	if c.kind == eventlog.Text {
		addNames(c, &a.Labels, a.Values, rows)
		return
	}
	present := c.more(len(rows))
	for i, row := range rows {
		if row < 0 || math.IsNaN(a.Values[row]) {
			continue
		}
		switch value := a.Values[row]; c.kind {
		case eventlog.Boolean:
			if c.values%8 == 0 {
				c.plain = append(c.plain, 0)
			}
			if value != 0 {
				c.plain[c.values/8] |= 1 << (c.values % 8)
			}
		case eventlog.Number:
			c.plain = binary.LittleEndian.AppendUint64(c.plain, math.Float64bits(value))
		default:
			c.plain = binary.LittleEndian.AppendUint64(c.plain, uint64(int64(value)))
		}
		c.values, present[i] = c.values+1, 1
	}
}

// encode turns the rows into pages and meta, and empties the chunk.
func (c *chunk) encode() (err error) {
	c.pages, c.meta = c.pages[:0], format.ColumnMetaData{
		Type: c.element.Type.V, PathInSchema: []string{c.element.Name}, Codec: format.Snappy, NumValues: int64(len(c.present)),
		Encoding: []format.Encoding{format.Plain, format.RLE}, Statistics: c.statistics(),
	}
	header := format.DataPageHeader{NumValues: int32(len(c.present)), Encoding: format.Plain, DefinitionLevelEncoding: format.RLE, RepetitionLevelEncoding: format.RLE}
	if c.kind == eventlog.Text {
		dictionary := format.DictionaryPageHeader{NumValues: int32(c.values), Encoding: format.Plain}
		if err := c.addPage(format.PageHeader{Type: format.DictionaryPage, DictionaryPageHeader: thrift.New(dictionary)}, c.plain); err != nil {
			return err
		}
		header.Encoding, c.meta.Encoding = format.RLEDictionary, append(c.meta.Encoding, format.RLEDictionary)
		if c.plain, err = parquet.RLEDictionary.EncodeInt32(c.plain, c.codes); err != nil {
			return err
		}
	}
	levels, err := (&rle.Encoding{BitWidth: 1}).EncodeLevels(nil, c.present)
	if err != nil {
		return err
	}
	c.page = append(append(binary.LittleEndian.AppendUint32(c.page[:0], uint32(len(levels))), levels...), c.plain...)
	c.meta.DataPageOffset = int64(len(c.pages))
	c.present, c.plain, c.codes, c.codeOf = c.present[:0], c.plain[:0], c.codes[:0], c.codeOf[:0]
	c.values, c.names, c.lastID = 0, eventlog.Names{}, ""
	return c.addPage(format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(header)}, c.page)
}

// statistics has the range of times and whole numbers, by which a query can skip a group.
func (c *chunk) statistics() format.Statistics {
	s := format.Statistics{NullCount: int64(len(c.present) - c.values)}
	if c.kind == eventlog.Text {
		s.NullCount = int64(len(c.present) - len(c.codes))
	} else if c.element.Type.V == format.Int64 && c.values > 0 {
		least, most := int64(math.MaxInt64), int64(math.MinInt64)
		for plain := range slices.Chunk(c.plain, 8) {
			value := int64(binary.LittleEndian.Uint64(plain))
			least, most = min(least, value), max(most, value)
		}
		s.MinValue, s.MaxValue = parquet.Int64Value(least).Bytes(), parquet.Int64Value(most).Bytes()
	}
	return s
}

func (c *chunk) addPage(header format.PageHeader, page []byte) error {
	c.packed = s2.EncodeSnappy(c.packed[:cap(c.packed)], page)
	header.UncompressedPageSize, header.CompressedPageSize, header.CRC = int32(len(page)), int32(len(c.packed)), int32(crc32.ChecksumIEEE(c.packed))
	head, err := thrift.Marshal(new(thrift.CompactProtocol), &header)
	c.pages = append(append(c.pages, head...), c.packed...)
	c.meta.TotalUncompressedSize += int64(len(head) + len(page))
	c.meta.TotalCompressedSize = int64(len(c.pages))
	return err
}
