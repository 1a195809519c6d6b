// Package arrowlog writes a log as an Arrow IPC stream, with the rows and
// columns that it has as Parquet. Nothing is encoded or compressed, so it is the
// quickest way to hand a log to pandas or R. python/tests reads it back with pyarrow.
package arrowlog

import (
	"encoding/binary"
	"io"
	"math"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

// A Writer makes a record batch of each batch of cases.
type Writer struct {
	out     io.Writer
	ids     records.UniqueIDs
	started bool
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Write implements [eventlog.Writer].
func (w *Writer) Write(log *eventlog.Log) error {
	if err := w.start(log); err != nil {
		return err
	}
	// A row is an event, or with an event of -1 a case that has none.
	ids, cases, events := make([]string, log.Len()), make([]int, 0, log.Events()), make([]int, 0, log.Events())
	for c := range ids {
		ids[c] = w.ids.Next(log.IDs[c])
		from, to := log.Span(c)
		if from == to {
			from, to = -1, 0
		}
		for e := from; e < to; e++ {
			cases, events = append(cases, c), append(events, e)
		}
	}
	b := batch{rows: len(cases)}
	b.texts(cases, func(c int) string { return ids[c] })
	b.texts(events, func(e int) string { return log.Activities.Name(log.Activity[e]) })
	b.texts(events, func(e int) string { return log.Resources.Name(log.Resource[e]) })
	for _, times := range [][]eventlog.Time{log.Start, log.Complete} {
		b.words(events, func(e int) (uint64, bool) { return uint64(times[e]), times[e] != eventlog.NoTime })
	}
	for i := range log.CaseAttributes {
		b.attribute(cases, &log.CaseAttributes[i])
	}
	for i := range log.EventAttributes {
		b.attribute(events, &log.EventAttributes[i])
	}
	return b.write(w.out)
}

// Close ends the stream. It does not close the underlying writer.
func (w *Writer) Close() error {
	if err := w.start(&eventlog.Log{}); err != nil {
		return err
	}
	return writeFramed(w.out, nil)
}

func (w *Writer) start(log *eventlog.Log) error {
	if w.started {
		return nil
	}
	w.started = true
	return writeSchema(w.out, records.Header(log), records.Kinds(log))
}

// A batch gathers columns in Arrow's layout. Each method takes, for every row,
// an index into the log's column, or -1 for a null.
type batch struct {
	rows    int
	nulls   []int // of each column
	buffers [][]byte
}

// add adds a column, whose first buffer marks the rows that have a value.
func (b *batch) add(valid bitmap, buffers ...[]byte) {
	b.nulls = append(b.nulls, b.rows-valid.count)
	b.buffers = append(append(b.buffers, valid.bits), buffers...)
}

// texts adds a column in which the empty text is null.
func (b *batch) texts(indices []int, text func(int) string) {
	valid, offsets, data := newBitmap(b.rows), make([]byte, 8, 8*b.rows+8), make([]byte, 0, 16*b.rows)
	for row, i := range indices {
		if before := len(data); i >= 0 {
			data = append(data, text(i)...)
			valid.set(row, len(data) > before)
		}
		offsets = binary.LittleEndian.AppendUint64(offsets, uint64(len(data)))
	}
	b.add(valid, offsets, data)
}

// words adds a column of 64-bit values.
func (b *batch) words(indices []int, word func(int) (value uint64, present bool)) {
	valid, data := newBitmap(b.rows), make([]byte, 8*b.rows)
	for row, i := range indices {
		if i >= 0 {
			value, present := word(i)
			binary.LittleEndian.PutUint64(data[8*row:], value)
			valid.set(row, present)
		}
	}
	b.add(valid, data)
}

func (b *batch) attribute(indices []int, a *eventlog.Attribute) {
	present := func(i int) bool { return i >= 0 && !math.IsNaN(a.Values[i]) }
	switch a.Kind {
	case eventlog.Text:
		b.texts(indices, func(i int) string {
			if !present(i) {
				return ""
			}
			return a.Labels.Name(int32(a.Values[i]))
		})
	case eventlog.Number:
		b.words(indices, func(i int) (uint64, bool) { return math.Float64bits(a.Values[i]), present(i) })
	case eventlog.Boolean:
		valid, truths := newBitmap(b.rows), newBitmap(b.rows)
		for row, i := range indices {
			valid.set(row, present(i))
			truths.set(row, present(i) && a.Values[i] != 0)
		}
		b.add(valid, truths.bits)
	default:
		b.words(indices, func(i int) (uint64, bool) { return uint64(int64(a.Values[i])), present(i) })
	}
}

// A bitmap has a bit for each row, and counts those that are set.
type bitmap struct {
	bits  []byte
	count int
}

func newBitmap(rows int) bitmap { return bitmap{bits: make([]byte, (rows+7)/8)} }

func (m *bitmap) set(row int, on bool) {
	if on {
		m.bits[row>>3] |= 1 << (row & 7)
		m.count++
	}
}
