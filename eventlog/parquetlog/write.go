package parquetlog

import (
	"io"
	"math"

	"github.com/parquet-go/parquet-go"

	"github.com/driftbench/driftbench/eventlog"
	"github.com/driftbench/driftbench/eventlog/internal/records"
)

const groupRows = 1 << 19

// A Writer writes a log with the rows and columns that it would have as CSV,
// typed, with times in UTC and nulls where a value is absent.
type Writer struct {
	out  io.Writer
	file *parquet.GenericWriter[any]
	ids  records.UniqueIDs

	rows    []row // that wait to be written
	values  []parquet.Value
	inGroup int
}

// A row is an event, or with an event of -1 a case that has none.
type row struct {
	id        string
	of, event int
}

// NewWriter returns a Writer to out.
func NewWriter(out io.Writer) *Writer { return &Writer{out: out} }

// Write implements [eventlog.Writer].
func (w *Writer) Write(batch *eventlog.Log) error {
	if w.file == nil {
		w.file = parquet.NewGenericWriter[any](w.out, schemaOf(batch), parquet.Compression(&parquet.Snappy))
	}
	for c := range batch.Len() {
		id := w.ids.Next(batch.IDs[c])
		from, to := batch.Span(c)
		if from == to {
			w.rows = append(w.rows, row{id, c, -1})
		}
		for e := from; e < to; e++ {
			w.rows = append(w.rows, row{id, c, e})
		}
		if len(w.rows) >= batchRows || c == batch.Len()-1 {
			if err := w.writeRows(batch); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close ends the file. It does not close the underlying writer.
func (w *Writer) Close() error {
	if err := w.Write(&eventlog.Log{}); err != nil {
		return err
	}
	return w.file.Close()
}

func (w *Writer) writeRows(log *eventlog.Log) error {
	for i, cell := range cellsOf(log) {
		w.values = w.values[:0]
		for _, r := range w.rows {
			if value := cell(r); value.IsNull() {
				w.values = append(w.values, value.Level(0, 0, i))
			} else {
				w.values = append(w.values, value.Level(0, 1, i))
			}
		}
		if _, err := w.file.ColumnWriters()[i].WriteRowValues(w.values); err != nil {
			return err
		}
	}
	if w.inGroup, w.rows = w.inGroup+len(w.rows), w.rows[:0]; w.inGroup < groupRows {
		return nil
	}
	w.inGroup = 0
	return w.file.Flush()
}

// cellsOf returns, for each column, what gives a row's value.
func cellsOf(log *eventlog.Log) []func(row) parquet.Value {
	ofEvent := func(value func(e int) parquet.Value) func(row) parquet.Value {
		return func(r row) parquet.Value {
			if r.event < 0 {
				return parquet.NullValue()
			}
			return value(r.event)
		}
	}
	cells := []func(row) parquet.Value{
		func(r row) parquet.Value { return textValue(r.id) },
		ofEvent(func(e int) parquet.Value { return textValue(log.Activities.Name(log.Activity[e])) }),
		ofEvent(func(e int) parquet.Value { return textValue(log.Resources.Name(log.Resource[e])) }),
		ofEvent(func(e int) parquet.Value { return timeValue(log.Start[e]) }),
		ofEvent(func(e int) parquet.Value { return timeValue(log.Complete[e]) }),
	}
	for i := range log.CaseAttributes {
		cells = append(cells, func(r row) parquet.Value { return attributeValue(&log.CaseAttributes[i], r.of) })
	}
	for i := range log.EventAttributes {
		cells = append(cells, ofEvent(func(e int) parquet.Value { return attributeValue(&log.EventAttributes[i], e) }))
	}
	return cells
}

func textValue(text string) parquet.Value {
	if text == "" {
		return parquet.NullValue()
	}
	return parquet.ValueOf(text)
}

func timeValue(t eventlog.Time) parquet.Value {
	if t == eventlog.NoTime {
		return parquet.NullValue()
	}
	return parquet.Int64Value(int64(t))
}

func attributeValue(a *eventlog.Attribute, i int) parquet.Value {
	switch value := a.Values[i]; {
	case math.IsNaN(value):
		return parquet.NullValue()
	case a.Kind == eventlog.Text:
		return textValue(a.Labels.Name(int32(value)))
	case a.Kind == eventlog.Number:
		return parquet.DoubleValue(value)
	case a.Kind == eventlog.Boolean:
		return parquet.BooleanValue(value != 0)
	default:
		return parquet.Int64Value(int64(value))
	}
}

func schemaOf(log *eventlog.Log) *parquet.Schema {
	types := [...]parquet.Node{
		eventlog.Text:    parquet.Encoded(parquet.String(), &parquet.RLEDictionary),
		eventlog.Number:  parquet.Leaf(parquet.DoubleType),
		eventlog.Integer: parquet.Int(64),
		eventlog.Boolean: parquet.Leaf(parquet.BooleanType),
		eventlog.Date:    parquet.Timestamp(parquet.Microsecond),
	}
	kinds := records.Kinds(log)
	columns := orderedGroup{Group: parquet.Group{}}
	for i, name := range records.Header(log) {
		columns.Group[name] = parquet.Optional(types[kinds[i]])
		columns.fields = append(columns.fields, parquet.Group{name: columns.Group[name]}.Fields()...)
	}
	return parquet.NewSchema("log", columns)
}

// An orderedGroup keeps its columns in order, where a Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g orderedGroup) Fields() []parquet.Field { return g.fields }
