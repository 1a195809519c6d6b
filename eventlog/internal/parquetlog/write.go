package parquetlog

import (
	"encoding/binary"
	"io"
	"math"
	"runtime"

	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"
	"golang.org/x/sync/errgroup"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const (
	magic = "PAR1"
	// A row group ends at groupRows, or sooner if its values take groupBytes.
	groupRows  = 1 << 17
	groupBytes = 32 << 20
	heldRows   = 512
)

// A Writer writes a log with the rows and columns that it would have as CSV,
// typed, with times in UTC and nulls where a value is absent.
//
// A log's columns are already what Parquet stores, so it lays out the pages itself, with
// the library's encoders. Handing the library one value at a time takes five times as long.
type Writer struct {
	out     io.Writer
	written int64
	ids     records.UniqueIDs

	file    format.FileMetaData
	columns []*chunk
	// By row that is held: its case, and its event or -1 if the case has none.
	cases, events []int32
	names         []string // the ids of those cases
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Write implements [eventlog.Writer].
func (w *Writer) Write(batch *eventlog.Log) error {
	if w.columns == nil {
		if err := w.begin(batch); err != nil {
			return err
		}
	}
	for _, c := range w.columns {
		c.codeOf = c.codeOf[:0]
	}
	for c := range batch.Len() {
		id := w.ids.Next(batch.IDs[c])
		from, to := batch.Span(c)
		if from == to {
			from, to = -1, 0
		}
		for e := from; e < to; e++ {
			w.cases, w.events, w.names = append(w.cases, int32(c)), append(w.events, int32(e)), append(w.names, id)
			if len(w.cases) == heldRows {
				if err := w.addRows(batch); err != nil {
					return err
				}
			}
		}
	}
	return w.addRows(batch)
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	if w.columns == nil {
		if err := w.begin(&eventlog.Log{}); err != nil {
			return err
		}
	}
	if err := w.endGroup(); err != nil {
		return err
	}
	footer, err := thrift.Marshal(new(thrift.CompactProtocol), &w.file)
	if err != nil {
		return err
	}
	return w.put(append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), magic...))
}

func (w *Writer) begin(log *eventlog.Log) error {
	kinds := records.Kinds(log)
	w.file = format.FileMetaData{Version: 1, CreatedBy: "driftbench", Schema: []format.SchemaElement{{Name: "log", NumChildren: thrift.New(int32(len(kinds)))}}}
	for i, name := range records.Header(log) {
		c := newChunk(name, kinds[i])
		w.columns, w.file.Schema = append(w.columns, c), append(w.file.Schema, c.element)
		w.file.ColumnOrders = append(w.file.ColumnOrders, format.ColumnOrder{Value: new(format.TypeDefinedOrder)})
	}
	return w.put([]byte(magic))
}

// addRows moves the rows that are held into the columns.
func (w *Writer) addRows(log *eventlog.Log) error {
	w.columns[0].addIDs(w.names)
	addNames(w.columns[1], &log.Activities, log.Activity, w.events)
	addNames(w.columns[2], &log.Resources, log.Resource, w.events)
	w.columns[3].addTimes(log.Start, w.events)
	w.columns[4].addTimes(log.Complete, w.events)
	for i := range log.CaseAttributes {
		w.columns[5+i].addAttribute(&log.CaseAttributes[i], w.cases)
	}
	for i := range log.EventAttributes {
		w.columns[5+len(log.CaseAttributes)+i].addAttribute(&log.EventAttributes[i], w.events)
	}
	w.cases, w.events, w.names = w.cases[:0], w.events[:0], w.names[:0]
	size := 0
	for _, c := range w.columns {
		size += len(c.present) + len(c.plain) + 4*len(c.codes)
	}
	if len(w.columns[0].present) < groupRows && size < groupBytes {
		return nil
	}
	return w.endGroup()
}

func (w *Writer) endGroup() error {
	group := format.RowGroup{NumRows: int64(len(w.columns[0].present)), FileOffset: w.written, Ordinal: int16(min(len(w.file.RowGroups), math.MaxInt16))}
	if group.NumRows == 0 {
		return nil
	}
	var encoding errgroup.Group
	encoding.SetLimit(runtime.GOMAXPROCS(0))
	for _, c := range w.columns {
		encoding.Go(c.encode)
	}
	if err := encoding.Wait(); err != nil {
		return err
	}
	for _, c := range w.columns {
		if c.meta.DataPageOffset += w.written; c.kind == eventlog.Text {
			c.meta.DictionaryPageOffset = w.written
		}
		group.Columns = append(group.Columns, format.ColumnChunk{MetaData: c.meta})
		group.TotalByteSize += c.meta.TotalUncompressedSize
		group.TotalCompressedSize += c.meta.TotalCompressedSize
		if err := w.put(c.pages); err != nil {
			return err
		}
	}
	w.file.RowGroups, w.file.NumRows = append(w.file.RowGroups, group), w.file.NumRows+group.NumRows
	return nil
}

func (w *Writer) put(data []byte) error {
	n, err := w.out.Write(data)
	w.written += int64(n)
	return err
}
